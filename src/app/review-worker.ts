// A child process of the App: it reads and analyses one change at a time, and can be killed at any point.

import { InputError } from "../errors.ts";
import { type Access, connect } from "../github/client.ts";
import { describeFailure, rateLimitSeconds } from "../github/failures.ts";
import { type Commits, type Inspection, inspect } from "../github/inspect.ts";
import { useProxyFromEnvironment } from "../github/proxy.ts";

export interface Task {
  readonly access: Access;
  readonly commits: Commits;
}

export type Answer =
  | { readonly inspection: Inspection }
  | { readonly failure: string; readonly final: boolean; readonly limitSeconds: number | undefined };

async function answer({ access, commits }: Task): Promise<Answer> {
  try {
    const repository = connect(access, () => {});
    return { inspection: await inspect(repository, commits) };
  } catch (error) {
    return {
      failure: describeFailure(error),
      final: error instanceof InputError,
      limitSeconds: rateLimitSeconds(error),
    };
  }
}

useProxyFromEnvironment();
process.on("message", async (task: Task) => process.send?.(await answer(task)));
process.on("disconnect", () => process.exit());
// Signals often go to the whole process group, and the App needs its workers to drain.
for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => {});
