// A loopback stand-in for GitHub: one repository, acme/infra, backed by real git and as strict as the real service
// is known to be.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { type Files, GitRepository } from "./git.ts";
import { Pull, Refusal } from "./pull.ts";
import { found, route } from "./routes.ts";

export interface Request {
  /** The method and the decoded path, without the host's prefix. */
  line: string;
  url: URL;
  token: string;
  login: string;
  // biome-ignore lint/suspicious/noExplicitAny: JSON of any route
  body: any;
  /** What the stand-in itself answered, whatever a fault made of it. */
  reply?: Reply;
}

export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Answers in GitHub's place. `proceed` does what GitHub would have done. */
type Fault = (proceed: () => Reply, request: Request) => Reply | Promise<Reply>;

export const WORKFLOW_TOKEN = "ghs_workflow";

export class StandIn {
  readonly git = new GitRepository();
  readonly pulls: Pull[] = [];
  readonly checkRuns = [];
  readonly requests: Request[] = [];
  apiUrl = "";
  /** The tip of the target branch. */
  main: string;
  /** The App's public key. */
  appKey = "";
  readOnly = false;
  contentsWrite = false;
  maxTreeRows = 100_000;
  /** The diff on a comparison's first page takes too long. */
  slowDiffs = false;
  readonly #faults: { pattern: RegExp; fault: Fault; times: number }[] = [];
  readonly #prefixes: { rest: string; graphql: string };
  readonly #server = createServer(async (request, response) => {
    const { status, headers, body = { message: "Server Error" } } = await this.#answer(request);
    response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
    response.end(JSON.stringify(body));
  });

  private constructor(files: Files, enterprise: boolean) {
    this.main = this.git.commit(undefined, { "README.md": "Infrastructure\n", ...files });
    this.#prefixes = enterprise ? { rest: "/api/v3", graphql: "/api/graphql" } : { rest: "", graphql: "/graphql" };
  }

  static async start(files: Files = {}, { enterprise = false } = {}): Promise<StandIn> {
    const github = new StandIn(files, enterprise);
    await once(github.#server.listen(0, "127.0.0.1"), "listening");
    github.apiUrl = `http://127.0.0.1:${(github.#server.address() as { port: number }).port}${github.#prefixes.rest}`;
    return github;
  }

  /** What points a child process here, and nowhere else. */
  get env() {
    return {
      GITHUB_API_URL: this.apiUrl,
      NODE_OPTIONS: `--import=${new URL("../loopback-only.mjs", import.meta.url)}`,
    };
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
    this.git.remove();
  }

  commitToMain(files: Files): string {
    this.main = this.git.commit(this.main, files);
    return this.main;
  }

  /** The target branch moves on meanwhile, so `base.sha` is never the merge base. */
  open(change: Files, meanwhile: Files = { "CHANGELOG.md": `${this.pulls.length}\n` }): Pull {
    const head = this.git.commit(this.main, change);
    const pull = new Pull(this.git, this.pulls.length + 1, this.commitToMain(meanwhile), head);
    this.pulls.push(pull);
    return pull;
  }

  pull(number: string | number): Pull {
    return found(this.pulls[Number(number) - 1]);
  }

  /** `pattern` is matched against the request's line, followed by its query if it is GraphQL. */
  intercept(pattern: RegExp, fault: Fault, times = 1) {
    this.#faults.push({ pattern, fault, times });
  }

  sent(pattern: RegExp): Request[] {
    return this.requests.filter((request) => pattern.test(describe(request)));
  }

  get writes(): Request[] {
    return this.requests.filter(isWrite);
  }

  async #answer(incoming: IncomingMessage): Promise<Reply> {
    try {
      const request = await this.#read(incoming);
      this.requests.push(request);
      const proceed = (): Reply => {
        if (this.readOnly && isWrite(request)) throw new Refusal(403, "Resource not accessible by integration");
        request.reply = structuredClone(route(this, request));
        return request.reply;
      };
      const armed = this.#faults.find(({ pattern, times }) => times > 0 && pattern.test(describe(request)));
      if (!armed) return proceed();
      armed.times--;
      return await armed.fault(proceed, request);
    } catch (error) {
      // 400 is final, so a mistake in the stand-in is not retried out of sight.
      return { status: error instanceof Refusal ? error.status : 400, body: { message: error.message } };
    }
  }

  async #read(incoming: IncomingMessage): Promise<Request> {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    const { rest, graphql } = this.#prefixes;
    if (url.pathname !== graphql && !new RegExp(`^${rest}/(?!graphql)`).test(url.pathname)) found(undefined);
    const path = url.pathname === graphql ? "/graphql" : decodeURIComponent(url.pathname.slice(rest.length));
    const token = incoming.headers.authorization?.split(" ")[1] ?? "";
    if (!token.startsWith("ghs_") && !path.startsWith("/app")) throw new Refusal(401, "Bad credentials");
    const login = token === WORKFLOW_TOKEN ? "github-actions[bot]" : "kubesnag[bot]";
    return { line: `${incoming.method} ${path}`, url, token, login, body: JSON.parse((await text(incoming)) || "{}") };
  }
}

function describe({ line, body }: Request): string {
  return body.query ? `${line} ${body.query}` : line;
}

function isWrite(request: Request): boolean {
  return /^(POST|PATCH) \/repos|^POST \/graphql mutation/.test(describe(request));
}
