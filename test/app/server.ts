// Starts the built App as an operator does, and delivers signed webhooks to it as GitHub does.
import { spawn } from "node:child_process";
import { createHmac, generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../action/runner.ts";
import type { StandIn } from "../github/stand-in/index.ts";

export const CLI = join(ROOT, "dist/cli.mjs");
export const SECRET = "the-webhook-secret";
export const { publicKey, privateKey } = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs1", format: "pem" },
});

export function appEnv(github: StandIn) {
  github.appKey = publicKey;
  return { APP_ID: "7", PRIVATE_KEY: privateKey, WEBHOOK_SECRET: SECRET, PORT: "0", ...github.env };
}

export function webhook(event: string, fields: object, { installation = 1, secret = SECRET } = {}) {
  const repository = { name: "infra", owner: { login: "acme" } };
  return signed(event, JSON.stringify({ installation: { id: installation }, repository, ...fields }), secret);
}

export function signed(event: string, body: string, secret = SECRET) {
  const headers = {
    "content-type": "application/json",
    "x-github-event": event,
    "x-github-delivery": randomUUID(),
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  return { method: "POST", headers, body };
}

export function pullWebhook({ number }: { number: number }, action = "opened", options = {}) {
  return webhook("pull_request", { action, pull_request: { number } }, options);
}

export async function startApp(github: StandIn, env = {}) {
  const child = spawn(process.execPath, [CLI, "serve"], { env: { ...appEnv(github), ...env } });
  const exited = once(child, "close");
  const logs = [];
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const port = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      logs.push(JSON.parse(line));
      if (logs.at(-1).msg === "listening") resolve(logs.at(-1).port);
    });
    exited.then(() => reject(new Error(stderr)));
  });
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    logs,
    logged: (message: string) => logs.filter(({ msg }) => msg === message),
    deliver: async (request: RequestInit) => (await fetch(`${url}/api/github/webhooks`, request)).status,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
