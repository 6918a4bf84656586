import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Probot } from "probot";
import { InputError, messageOf } from "../errors.ts";
import { useProxyFromEnvironment } from "../github/proxy.ts";
import { webhookServer } from "./http.ts";
import { keyOf } from "./job.ts";
import { MemoryQueue } from "./memory-queue.ts";
import { openProbot } from "./probot.ts";
import type { Handler, Queue } from "./queue.ts";
import { Reviewer } from "./reviewer.ts";
import { type AppSettings, readSettings } from "./settings.ts";
import { Workers } from "./workers.ts";

/** A job spends most of its time waiting for GitHub, outside any worker. */
const JOBS_PER_WORKER = 4;
/** How long a webhook that is on its way may still take after the signal. */
const LAST_REQUESTS_MS = 5000;

/** Runs the GitHub App until SIGTERM or SIGINT, and then until the accepted work is safe. */
export async function serve(env: NodeJS.ProcessEnv): Promise<void> {
  const settings = readSettings(env);
  const { host, port } = settings;
  useProxyFromEnvironment();
  const probot = await openProbot(settings);
  const workers = new Workers(new URL("./review-worker.mjs", import.meta.url), settings.limits);
  const reviewer = new Reviewer(probot, workers, settings, (job) => queue.add(job));
  const queue: Queue = await openQueue(settings, (job, lastTry) => reviewer.handle(job, lastTry), probot);

  const server = webhookServer(probot, queue);
  try {
    await once(server.listen(port, host), "listening").catch((error) => {
      throw new InputError(`cannot listen on HOST and PORT: ${messageOf(error)}`);
    });
    const stopping = nextSignal();
    const address = server.address() as AddressInfo;
    probot.log.info({ host, port: address.port, queue: settings.redisUrl ? "redis" : "memory" }, "listening");
    probot.log.info({ signal: await stopping }, "draining");
    // Node stops timing requests once a server closes, so a silent client would hold it open for ever.
    const cutOff = setTimeout(() => server.closeAllConnections(), LAST_REQUESTS_MS);
    await once(server.close(), "close");
    clearTimeout(cutOff);
  } finally {
    await queue.close();
    workers.close();
  }
  probot.log.info("stopped");
}

async function openQueue({ redisUrl, limits }: AppSettings, handler: Handler, { log }: Probot): Promise<Queue> {
  const options = { concurrency: limits.workers * JOBS_PER_WORKER, tries: 4, backoffMs: 5000, settleMs: 500 };
  if (!redisUrl) return new MemoryQueue(handler, options, (job) => log.warn({ job: keyOf(job) }, "dropped"));
  const { redisQueue } = await import("./redis-queue.ts");
  return redisQueue(redisUrl, handler, options, (message) => log.error(message));
}

/** Listens once, so that a second signal ends the process at once. */
function nextSignal(): Promise<string> {
  return new Promise((resolve) => {
    const stop = (signal: string): void => {
      process.off("SIGTERM", stop).off("SIGINT", stop);
      resolve(signal);
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
  });
}
