import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { onTestFinished } from "vitest";
import type { StandIn } from "./stand-in/index.ts";

/** A tunnelling proxy on loopback that leads only to the stand-in, and notes each request that passes. */
export async function proxyTo(github: StandIn) {
  const passed: string[] = [];
  const server = createServer().on("connect", (_, client) => {
    const upstream = connect(Number(new URL(github.apiUrl).port), "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.on("data", (chunk) => passed.push(...(String(chunk).match(/^[A-Z]+ \S+(?= HTTP)/gm) ?? [])));
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) socket.on("error", () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, passed };
}
