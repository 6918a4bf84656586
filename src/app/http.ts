import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Probot } from "probot";
import { messageOf } from "../errors.ts";

/** Several times the largest event that the App subscribes to. */
const MAX_WEBHOOK_BYTES = 5_000_000;
const REQUEST_TIMEOUT_MS = 30_000;

/** Probot's own server reads a body of any size, and logs the whole of one that is badly signed. */
export async function webhookServer(probot: Probot, healthy: () => boolean): Promise<Server> {
  const deliver = await probot.getNodeMiddleware();

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.replace(/\/*(\?.*)?$/, "");
    if (path === "/healthz") return healthy() ? answer(response, 200, "ok") : answer(response, 503, "no queue");
    if (path !== probot.webhookPath || request.method !== "POST") return answer(response, 404, "not found");

    const body = await readBody(request);
    const signature = request.headers["x-hub-signature-256"];
    if (body === undefined) return refuse(response, 413, "the body is too large");
    if (!body || typeof signature !== "string" || !(await probot.webhooks.verify(body, signature))) {
      return refuse(response, 400, "the signature does not match WEBHOOK_SECRET");
    }
    if (!(await deliver(Object.assign(request, { body }), response))) answer(response, 404, "not found");
  }

  function refuse(response: ServerResponse, status: number, reason: string): void {
    probot.log.warn({ status, reason }, "webhook refused");
    answer(response, status, reason);
  }

  return createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (request, response) => {
    route(request, response).catch((error) => refuse(response, 400, messageOf(error)));
  });
}

/** Undefined when it is too large. The excess is read and dropped, so that the sender gets to see the answer. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_WEBHOOK_BYTES) chunks.push(chunk);
  }
  return size > MAX_WEBHOOK_BYTES ? undefined : Buffer.concat(chunks).toString();
}

function answer(response: ServerResponse, status: number, text: string): void {
  if (!response.headersSent) response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);
}
