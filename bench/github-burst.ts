import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { startApp, webhook } from "../test/app/server.ts";
import { cronJob, ZONED } from "../test/github/samples.ts";
import { StandIn } from "../test/github/stand-in/index.ts";

const PULLS = 200;
const INSTALLATIONS = 20;
/** Brings a payload to about 25 kB, for the users and repositories that GitHub embeds in each. */
const BALLAST = Object.fromEntries(
  Array.from({ length: 330 }, (_, index) => [
    `link_${index}`,
    `https://api.example.test/repos/acme/infra/some/route/number/${index}`,
  ]),
);

/** Sends every webhook at the same moment, each on a new connection, to an App that has just started. */
export async function benchBurst(): Promise<string> {
  const github = await StandIn.start();
  const pulls = Array.from({ length: PULLS }, (_, index) => github.open({ "main.tf": cronJob(`job${index}`, ZONED) }));
  const requests = pulls.map(({ number }) => {
    const payload = { action: "opened", pull_request: { number, ...BALLAST } };
    return onTheWire(webhook("pull_request", payload, { installation: 1 + (number % INSTALLATIONS) }));
  });
  const app = await startApp(github);
  try {
    const started = performance.now();
    const times = (await Promise.all(requests.map((request) => acknowledged(app.url, request)))).sort((a, b) => a - b);
    await app.stop();
    const seconds = (performance.now() - started) / 1000;
    const checkRuns = (head: string): number => github.checkRuns.filter(({ head_sha }) => head_sha === head).length;
    const lost = pulls.filter(({ reviews, head }) => reviews.length === 0 || checkRuns(head) === 0).length;
    const twice = pulls.filter(({ reviews, head }) => reviews.length > 1 || checkRuns(head) > 1).length;
    const [p50, p99] = [0.5, 0.99].map((share) => times[Math.ceil(share * PULLS) - 1].toFixed(0));
    return `Burst of ${PULLS} pull requests: acknowledgement p50 ${p50} ms, p99 ${p99} ms (target: under 100); ${lost} lost, ${twice} reviewed twice; all done in ${seconds.toFixed(0)} s`;
  } finally {
    await app.stop("SIGKILL");
    github.stop();
  }
}

/** Prepared beforehand, so that an HTTP client's own work is not counted against the App. */
function onTheWire({ headers, body }: ReturnType<typeof webhook>): Buffer {
  const fields = { ...headers, host: "127.0.0.1", connection: "close", "content-length": Buffer.byteLength(body) };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST /api/github/webhooks HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
}

async function acknowledged(url: string, request: Buffer): Promise<number> {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  const started = performance.now();
  socket.write(request);
  const answer = await text(socket);
  if (!answer.startsWith("HTTP/1.1 20")) throw new Error(`A webhook was refused: ${answer}`);
  return performance.now() - started;
}
