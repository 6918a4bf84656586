import { messageOf } from "../errors.ts";

interface RequestFailure {
  readonly status?: number;
  readonly request?: { readonly method?: string; readonly url?: string };
  readonly response?: { readonly headers?: Readonly<Record<string, string | undefined>> };
}

const DEFAULT_LIMIT_SECONDS = 60;

export function statusOf(error: unknown): number | undefined {
  return (error as RequestFailure | undefined)?.status;
}

export function headersOf(error: unknown): Readonly<Record<string, string | undefined>> {
  return (error as RequestFailure | undefined)?.response?.headers ?? {};
}

/** How many seconds GitHub wants us to stay away, or undefined if the error is no rate limit. */
export function rateLimitSeconds(error: unknown): number | undefined {
  const status = statusOf(error);
  if (status !== 403 && status !== 429) return undefined;
  const headers = headersOf(error);
  if (Number(headers["retry-after"]) > 0) return Number(headers["retry-after"]);
  if (headers["x-ratelimit-remaining"] === "0") {
    return Math.max(1, Math.ceil(Number(headers["x-ratelimit-reset"] ?? 0) - Date.now() / 1000) + 1);
  }
  return status === 429 || /rate limit/i.test(messageOf(error)) ? DEFAULT_LIMIT_SECONDS : undefined;
}

/** The token may not do this, as on a pull request from a fork or from Dependabot. */
export function isForbidden(error: unknown): boolean {
  const status = statusOf(error);
  return (status === 403 || status === 404) && rateLimitSeconds(error) === undefined;
}

/** One line that names the request and GitHub's answer, and never the token. */
export function describeFailure(error: unknown): string {
  const message = messageOf(error).replace(/\s+/g, " ").slice(0, 400);
  const { status, request, response } = (error ?? {}) as RequestFailure;
  if (status === undefined || request?.url === undefined) return message;
  const route = `${request.method} ${request.url.replace(/\?.*/, "")}`;
  return response ? `GitHub answered ${status} to ${route}: ${message}` : `No answer to ${route}: ${message}`;
}
