import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";

/** A redis-server from the PATH, on a free loopback port, that lasts as long as the test. */
export async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
  const exited = once(server, "exit");
  await new Promise((resolve, reject) => {
    createInterface(server.stdout).on("line", (line) => line.includes("Ready to accept") && resolve(line));
    exited.then(() => reject(new Error("redis-server ended")), reject);
  });
  const stop = async () => {
    server.kill();
    await exited;
  };
  onTestFinished(stop);
  return { env: { KUBESNAG_REDIS_URL: `redis://127.0.0.1:${port}` }, stop };
}
