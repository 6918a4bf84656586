import { setTimeout } from "node:timers/promises";

/** Tries until `attempt` stops throwing; past the deadline, its last error stands. */
export async function eventually<Result>(seconds: number, attempt: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(400);
    }
  }
}
