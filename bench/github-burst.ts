import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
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

const FEW = 20;
/** Reads each body and answers, with no other work: what Node and the machine take by themselves. */
const EMPTY_SERVER = `const server = require("node:http")
  .createServer((request, response) => request.resume().on("end", () => response.end()))
  .listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

/** Each webhook has a connection of its own, and each server has just started. */
export async function benchBurst(): Promise<string[]> {
  const github = await StandIn.start();
  const pulls = Array.from({ length: PULLS }, (_, index) => github.open({ "main.tf": cronJob(`job${index}`, ZONED) }));
  const requests = pulls.map(({ number }) => {
    const payload = { action: "opened", pull_request: { number, ...BALLAST } };
    return onTheWire(webhook("pull_request", payload, { installation: 1 + (number % INSTALLATIONS) }));
  });
  const burst = async (inFlight: number, drain: boolean): Promise<string> => {
    const app = await startApp(github);
    try {
      return await send(app.url, requests, inFlight);
    } finally {
      await app.stop(drain ? "SIGTERM" : "SIGKILL");
    }
  };
  try {
    const floor = await sendToEmptyServer(requests);
    const started = performance.now();
    const atOnce = await burst(PULLS, true);
    const seconds = ((performance.now() - started) / 1000).toFixed(0);
    const checkRuns = (head: string): number => github.checkRuns.filter(({ head_sha }) => head_sha === head).length;
    const lost = pulls.filter(({ reviews, head }) => reviews.length === 0 || checkRuns(head) === 0).length;
    const twice = pulls.filter(({ reviews, head }) => reviews.length > 1 || checkRuns(head) > 1).length;
    return [
      `Burst of ${PULLS} pull requests, all at once: acknowledgement ${atOnce} (target: p99 under 100 ms)`,
      `  ${lost} lost, ${twice} reviewed twice; all done in ${seconds} s`,
      `  the same burst at a Node server that does nothing: ${floor}`,
      `Burst of ${PULLS} pull requests, ${FEW} in flight: acknowledgement ${await burst(FEW, false)}`,
    ];
  } finally {
    github.stop();
  }
}

async function sendToEmptyServer(requests: readonly Buffer[]): Promise<string> {
  const server = spawn(process.execPath, ["--eval", EMPTY_SERVER]);
  try {
    const [url] = await once(server.stdout, "data");
    return await send(String(url).trim(), requests, requests.length);
  } finally {
    server.kill();
  }
}

async function send(url: string, requests: readonly Buffer[], inFlight: number): Promise<string> {
  const times: number[] = [];
  const unsent = requests.values();
  const sender = async (): Promise<void> => {
    for (const request of unsent) times.push(await acknowledged(Number(new URL(url).port), request));
  };
  await Promise.all(Array.from({ length: inFlight }, sender));
  times.sort((a, b) => a - b);
  return [50, 99]
    .map((share) => `p${share} ${times[Math.ceil((share / 100) * times.length) - 1].toFixed(0)} ms`)
    .join(", ");
}

/** Prepared beforehand, so that an HTTP client's own work is not counted against the App. */
function onTheWire({ headers, body }: ReturnType<typeof webhook>): Buffer {
  const fields = { ...headers, host: "127.0.0.1", connection: "close", "content-length": Buffer.byteLength(body) };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST /api/github/webhooks HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
}

/** From the moment the request is written, which includes the server's accepting the connection, to the answer. */
async function acknowledged(port: number, request: Buffer): Promise<number> {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  const started = performance.now();
  socket.write(request);
  const [answer] = await once(socket, "data");
  if (!String(answer).startsWith("HTTP/1.1 200")) throw new Error(`A webhook was refused: ${answer}`);
  return performance.now() - started;
}
