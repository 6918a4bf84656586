import { onTestFinished } from "vitest";
import { cronJob, ZONED } from "../github/samples.ts";
import type { StandIn } from "../github/stand-in/index.ts";
import { startApp } from "./server.ts";

export const TRAP = { "report.tf": cronJob("report", ZONED) };

export async function app(github: StandIn, env = {}) {
  const started = await startApp(github, env);
  onTestFinished(() => started.stop("SIGKILL"));
  return started;
}

/** Holds the next matching request until `release`. With `stored`, GitHub has done its part and only the answer waits. */
export function hold(github: StandIn, pattern: RegExp, { stored = false } = {}) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const reached = new Promise<void>((resolve) => {
    github.intercept(pattern, async (proceed) => {
      const reply = stored ? proceed() : undefined;
      resolve();
      await released;
      return reply ?? proceed();
    });
  });
  return { reached, release };
}
