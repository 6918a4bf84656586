import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Probot } from "probot";
import { messageOf } from "../errors.ts";
import { jobsFor } from "./events.ts";
import type { Queue } from "./queue.ts";

/** Several times the largest event that the App subscribes to. */
const MAX_WEBHOOK_BYTES = 5_000_000;
const REQUEST_TIMEOUT_MS = 30_000;

/**
 * Probot's own server reads a body of any size, and logs the whole of one that is badly signed. Its dispatcher builds an
 * API client for each event, which takes several times as long as all the rest of an acknowledgement.
 */
export function webhookServer(probot: Probot, queue: Queue): Server {
  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.replace(/\/*(\?.*)?$/, "");
    if (path === "/healthz") return queue.healthy() ? answer(response, 200, "ok") : answer(response, 503, "no queue");
    if (path !== probot.webhookPath || request.method !== "POST") return answer(response, 404, "not found");

    const body = await readBody(request);
    const signature = request.headers["x-hub-signature-256"];
    if (body === undefined) return refuse(response, 413, "the body is too large");
    if (!body || typeof signature !== "string" || !(await probot.webhooks.verify(body, signature))) {
      return refuse(response, 400, "the signature does not match WEBHOOK_SECRET");
    }
    const jobs = jobsFor(String(request.headers["x-github-event"]), JSON.parse(body));
    try {
      for (const job of jobs) await queue.add(job);
    } catch (error) {
      probot.log.error({ reason: messageOf(error) }, "not queued");
      return answer(response, 500, "the job could not be queued");
    }
    answer(response, 200, "ok");
  }

  function refuse(response: ServerResponse, status: number, reason: string): void {
    probot.log.warn({ status, reason }, "webhook refused");
    answer(response, status, reason);
  }

  return createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (request, response) => {
    // The parser's own message would quote the body.
    route(request, response).catch(() => refuse(response, 400, "the body is incomplete, or is not JSON"));
  });
}

/** Undefined when it is too large. The excess is read and dropped, so that the sender gets to see the answer. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_WEBHOOK_BYTES) chunks.push(chunk);
    });
    request.on("end", () => resolve(size > MAX_WEBHOOK_BYTES ? undefined : Buffer.concat(chunks).toString()));
    request.on("error", reject);
  });
}

function answer(response: ServerResponse, status: number, text: string): void {
  if (!response.headersSent) response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);
}
