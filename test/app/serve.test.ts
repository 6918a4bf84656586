import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { readSettings } from "../../src/app/settings.ts";
import { proxyTo } from "../github/proxy.ts";
import { standIn } from "../github/support.ts";
import { CLI, privateKey, pullWebhook, signed, webhook } from "./server.ts";
import { app, TRAP } from "./support.ts";

test.each([
  [{ WEBHOOK_SECRET: "" }, /without WEBHOOK_SECRET$/m],
  [{ APP_ID: "kubesnag" }, /APP_ID must be a whole number/],
  [{ PRIVATE_KEY: "hunter2" }, /PRIVATE_KEY does not hold a private key/],
  [{ PRIVATE_KEY: "", PRIVATE_KEY_PATH: "missing.pem" }, /PRIVATE_KEY_PATH cannot be read.*missing.pem/],
  [{ KUBESNAG_REDIS_URL: "hunter2" }, /KUBESNAG_REDIS_URL must be a URL/],
])("refuses the settings %j, and quotes no secret", (change, cause) => {
  const read = () => readSettings({ APP_ID: "7", PRIVATE_KEY: privateKey, WEBHOOK_SECRET: "s", ...change });
  expect(read).toThrow(cause);
  expect(read).not.toThrow("hunter2");
});

test("refuses to start without its settings, in one line that names them", () => {
  const { status, stderr } = spawnSync(process.execPath, [CLI, "serve"], { env: {}, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^.*APP_ID, PRIVATE_KEY .* and WEBHOOK_SECRET\n$/)]);
});

test("refuses to start on a port that is taken", async () => {
  const github = await standIn();
  await expect(app(github, { PORT: new URL(github.apiUrl).port })).rejects.toThrow(/cannot listen.*EADDRINUSE/);
});

test("answers its health check, and refuses what is not a signed webhook of a sane size", async () => {
  const github = await standIn();
  const server = await app(github);
  const pull = github.open(TRAP);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect((await fetch(`${server.url}/probot`)).status).toBe(404);
  expect(await server.deliver(pullWebhook(pull, "opened", { secret: "development" }))).toBe(400);
  expect(await server.deliver({ ...pullWebhook(pull), headers: {} })).toBe(400);
  expect(await server.deliver(webhook("ping", { padding: "x".repeat(6_000_000) }))).toBe(413);
  expect(await server.deliver(signed("pull_request", "payload=%7B%7D"))).toBe(400);
  expect(await server.deliver(webhook("ping", {}))).toBe(200);
  expect(await server.stop()).toBe(0);
  expect(github.requests).toEqual([]);
});

test("SIGTERM lets the accepted work finish, here with a key from a file and an Enterprise URL", async () => {
  const dir = mkdtempSync(join(tmpdir(), "kubesnag-key-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, "app.pem"), privateKey);
  const github = await standIn({}, { enterprise: true });
  const server = await app(github, { PRIVATE_KEY: "", PRIVATE_KEY_PATH: join(dir, "app.pem") });
  const pulls = [1, 2, 3].map(() => github.open(TRAP));
  for (const pull of pulls) await server.deliver(pullWebhook(pull));
  expect(await server.stop()).toBe(0);
  expect(pulls.map(({ reviews }) => reviews.length)).toEqual([1, 1, 1]);
});

test("the set-up link in the docs asks for what app.yml lists", () => {
  const manifest = parse(readFileSync("app.yml", "utf8"));
  const { searchParams } = new URL(
    /https:\S+\/settings\/apps\/new\?[^\s)]+/.exec(readFileSync("docs/app.md", "utf8"))[0],
  );
  expect(searchParams.getAll("events[]")).toEqual(manifest.default_events);
  const permissions = [...searchParams].filter(([, level]) => level === "read" || level === "write");
  expect(Object.fromEntries(permissions)).toEqual(manifest.default_permissions);
});

test("SIGTERM ends the App although clients hold a silent and a half-sent connection", async () => {
  const server = await app(await standIn());
  const halfSent = "POST /api/github/webhooks HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{";
  for (const text of ["", "GET /hea", halfSent]) {
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    socket.write(text);
  }
  await fetch(`${server.url}/healthz`);
  expect(await server.stop()).toBe(0);
});

test("the App and its workers use the proxy", async () => {
  const github = await standIn();
  const proxy = await proxyTo(github);
  const server = await app(github, { HTTP_PROXY: proxy.url });
  await server.deliver(pullWebhook(github.open(TRAP)));
  await server.stop();
  expect(github.checkRuns).toHaveLength(1);
  expect(proxy.passed).toHaveLength(github.requests.length);
});

test("the check goes to the pushed commit although the API lags", async () => {
  const github = await standIn();
  const server = await app(github);
  const pull = github.open({ "note.txt": "" });
  pull.staleHeads.push(pull.head);
  pull.push(TRAP);
  const pull_request = { number: pull.number, head: { sha: pull.head } };
  await server.deliver(webhook("pull_request", { action: "synchronize", pull_request }));
  await server.stop();
  expect(github.checkRuns).toMatchObject([{ head_sha: pull.head, conclusion: "failure" }]);
});
