import { createVerify } from "node:crypto";
import type { Reply, Request, StandIn } from "./index.ts";
import { checkedBody, newComment, Refusal } from "./pull.ts";

type Route = (github: StandIn, request: Request, ...parameters: string[]) => Reply;

const REPO = "/repos/acme/infra";
const ok = (body: unknown): Reply => ({ status: 200, body });
const created = (body: unknown): Reply => ({ status: 201, body });

const ROUTES: Record<string, Route> = {
  [`GET ${REPO}/pulls/(\\d+)`]: (github, _, number) => {
    const pull = github.pull(number);
    return ok({ state: pull.state, base: { ref: "main", sha: pull.base }, head: { sha: pull.shownHead() } });
  },
  [`GET ${REPO}/git/ref/heads/main`]: ({ main }) => ok({ object: { sha: main } }),
  [`GET ${REPO}/git/commits/(\\w+)`]: ({ git }, _, sha) => ok({ sha, tree: { sha: git.treeOf(sha) } }),
  [`GET ${REPO}/pulls/(\\d+)/files`]: (github, request, number) => page(request, github.pull(number).files()),
  [`GET ${REPO}/compare/(\\w+)\\.\\.\\.(\\w+)`]: ({ git, slowDiffs }, { url }, base, head) => {
    if (slowDiffs && (url.searchParams.get("page") ?? "1") === "1")
      throw new Refusal(422, "Server Error: Sorry, this diff is taking too long to generate.");
    return ok({ merge_base_commit: { sha: git.mergeBase(base, head) } });
  },
  [`GET ${REPO}/git/trees/(\\w+)`]: ({ git, maxTreeRows }, { url }, sha) => {
    const recursive = url.searchParams.has("recursive");
    const rows = git.tree(sha, recursive);
    if (rows.length === 0) throw new Refusal(404, "Not Found");
    const truncated = recursive && rows.length > maxTreeRows;
    return ok({ sha, truncated, tree: truncated ? rows.slice(0, maxTreeRows) : rows });
  },
  [`GET ${REPO}/git/blobs/(\\w+)`]: ({ git }, _, sha) =>
    ok({
      sha,
      encoding: "base64",
      content: found(git.blobs([sha])[0])
        .toString("base64")
        .replace(/.{60}/g, "$&\n"),
    }),

  [`GET ${REPO}/pulls/(\\d+)/comments`]: (github, request, number) =>
    page(
      request,
      github.pull(number).comments.map(({ resolved, ...shown }) => shown),
    ),
  [`POST ${REPO}/pulls/(\\d+)/reviews`]: (github, { login, body }, number) =>
    ok(github.pull(number).addReview(login, body)),
  [`POST ${REPO}/pulls/(\\d+)/comments`]: (github, { login, body }, number) =>
    created(github.pull(number).addComment(login, body)),
  [`PATCH ${REPO}/pulls/comments/(\\d+)`]: (github, request, id) =>
    edit(
      github.pulls.flatMap((pull) => pull.comments),
      request,
      id,
    ),

  [`GET ${REPO}/issues/(\\d+)/comments`]: (github, request, number) => page(request, github.pull(number).issueComments),
  [`POST ${REPO}/issues/(\\d+)/comments`]: (github, { login, body }, number) => {
    const comment = newComment(login, { body: body.body });
    github.pull(number).issueComments.push(comment);
    return created(comment);
  },
  [`PATCH ${REPO}/issues/comments/(\\d+)`]: (github, request, id) =>
    edit(
      github.pulls.flatMap((pull) => pull.issueComments),
      request,
      id,
    ),

  [`POST ${REPO}/check-runs`]: ({ checkRuns }, { body }) => {
    const { summary, annotations = [] } = body.output;
    if (summary.length > 65_535 || annotations.length > 50 || annotations.some(({ title }) => title.length > 255)) {
      throw new Refusal(422, "The check run's output is too large");
    }
    checkRuns.push(body);
    return created({ id: checkRuns.length });
  },
  [`GET ${REPO}/commits/(\\w+)/check-runs`]: ({ checkRuns }, _, sha) =>
    ok({
      check_runs: checkRuns
        .filter((run) => run.head_sha === sha)
        .map(({ output: { annotations: _, ...output } = {}, ...run }) => ({ ...run, output })),
    }),

  "GET /user": () => ({ status: 403, body: { message: "Resource not accessible by integration" } }),
  "GET /app": () => ok({ slug: "kubesnag" }),
  "POST /app/installations/(\\d+)/access_tokens": ({ appKey }, { token }, id) => {
    const [header, claims, signature] = token.split(".");
    if (!createVerify("RSA-SHA256").update(`${header}.${claims}`).verify(appKey, signature, "base64url")) {
      throw new Refusal(401, "A JSON web token could not be decoded");
    }
    return created({ token: `ghs_installation_${id}`, expires_at: new Date(Date.now() + 3_600_000).toISOString() });
  },
  "POST /graphql": (github, request) => ok(graphql(github, request)),
};

export function route(github: StandIn, request: Request): Reply {
  for (const [pattern, handle] of Object.entries(ROUTES)) {
    const match = new RegExp(`^${pattern}$`).exec(request.line);
    if (match) return handle(github, request, ...match.slice(1));
  }
  throw new Refusal(404, "Not Found");
}

export function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

function edit(comments, { login, body }: Request, id: string): Reply {
  const comment = found(comments.find((candidate) => candidate.id === Number(id)));
  if (comment.user.login !== login) throw new Refusal(403, "This comment is someone else's");
  const { resolved, ...shown } = Object.assign(comment, checkedBody(body.body));
  return ok(shown);
}

function page({ url }: Request, items: unknown[]): Reply {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = items.length > number * size ? { link: `<${next}>; rel="next"` } : {};
  return { status: 200, headers, body: items.slice((number - 1) * size, number * size) };
}

function graphql(github: StandIn, { login, body: { query, variables } }: Request) {
  if (query.includes("viewer")) return { data: { viewer: { login } } };
  if (query.includes("resolveReviewThread")) {
    if (!github.contentsWrite) {
      const error = { type: "FORBIDDEN", message: "Resource not accessible by integration" };
      return { data: { resolveReviewThread: null }, errors: [error] };
    }
    found(github.pulls.flatMap((pull) => pull.comments).find(({ id }) => `T${id}` === variables.id)).resolved = true;
    return { data: { resolveReviewThread: { thread: { id: variables.id } } } };
  }
  if (query.includes("reviewThreads")) {
    const threads = github.pull(variables.number).comments.filter((comment) => !comment.in_reply_to_id);
    const start = Number(variables.cursor ?? 0);
    const nodes = threads.slice(start, start + 100).map(({ id, resolved = false }) => ({
      id: `T${id}`,
      isResolved: resolved,
      comments: { nodes: [{ fullDatabaseId: String(id) }] },
    }));
    const pageInfo = { hasNextPage: threads.length > start + 100, endCursor: String(start + 100) };
    return { data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } } };
  }
  const fields = [...query.matchAll(/(\w+): object\(oid: "(\w+)"\)/g)];
  const blobs = github.git.blobs(fields.map(([, , id]) => id));
  const answer = (blob?: Buffer) =>
    blob ? { text: blob.includes(0) ? null : blob.subarray(0, 512_000).toString() } : null;
  return { data: { repository: Object.fromEntries(fields.map(([, alias], index) => [alias, answer(blobs[index])])) } };
}
