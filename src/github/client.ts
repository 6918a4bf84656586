import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import { headersOf, statusOf } from "./failures.ts";

/** Everything needed to reach one repository. Plain data, so that it can be sent to another process. */
export interface Access {
  readonly baseUrl: string;
  readonly token: string;
  readonly owner: string;
  readonly repo: string;
  /** A rate limit that lasts longer than this fails the request. */
  readonly maxWaitSeconds: number;
  /** Clients with the same account share one pace of writes. */
  readonly account?: string;
}

export interface Repository {
  readonly name: { readonly owner: string; readonly repo: string };
  /** Retries 404 too: a pull request can be missing for a moment after its event. */
  readonly reader: Octokit;
  /** For GraphQL reads. It gives up early, since each has a fallback. */
  readonly query: Octokit["graphql"];
  /** Leaves a second between requests, as GitHub asks. */
  readonly writer: Octokit;
  warn(message: string): void;
}

const Client = Octokit.plugin(limitsByHeader, throttling, retry);
const FINAL_STATUSES = [400, 401, 403, 410, 422, 429, 451];
const RATE_LIMIT_RETRIES = 3;

/** Stands in for one of the throttling plugin's limiters, which would also space GraphQL reads a second apart. */
const unpaced = { key: () => ({ schedule: async () => {} }) } as never;
const silent = { debug() {}, info() {}, warn() {}, error() {} };

export function connect(access: Access, warn: (message: string) => void): Repository {
  const waitOut = (seconds: number, _request: unknown, _client: unknown, retries: number): boolean => {
    if (seconds > access.maxWaitSeconds || retries >= RATE_LIMIT_RETRIES) return false;
    warn(`GitHub's rate limit was reached; waiting ${seconds} s.`);
    return true;
  };
  const throttle = { id: access.account, notifications: unpaced, onRateLimit: waitOut, onSecondaryRateLimit: waitOut };
  const common = {
    auth: access.token,
    baseUrl: access.baseUrl.replace(/\/+$/, ""),
    userAgent: "kubesnag",
    log: silent,
  };
  const reading = { ...common, throttle: { ...throttle, write: unpaced } };
  const notFoundIsFinal = { doNotRetry: [...FINAL_STATUSES, 404] };
  return {
    name: { owner: access.owner, repo: access.repo },
    reader: new Client({ ...reading, retry: { doNotRetry: FINAL_STATUSES, retries: 4, retryAfterBaseValue: 400 } }),
    query: new Client({ ...reading, retry: { ...notFoundIsFinal, retries: 1 } }).graphql,
    writer: new Client({ ...common, throttle, retry: notFoundIsFinal }),
    warn,
  };
}

/** The throttling plugin knows a secondary limit only by its wording, which varies. The status and header do not. */
function limitsByHeader(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.error("request", (error) => {
    const headers = headersOf(error);
    const limited = headers["retry-after"] ? statusOf(error) === 403 || statusOf(error) === 429 : false;
    if (limited || (statusOf(error) === 429 && headers["x-ratelimit-remaining"] !== "0")) {
      error.message += " (secondary rate limit)";
    }
    throw error;
  });
}
