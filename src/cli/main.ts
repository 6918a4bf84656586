import { debuglog } from "node:util";
import { CommanderError } from "commander";
import { InputError, messageOf } from "../errors.ts";
import { createProgram, type Installation } from "./program.ts";
import { note } from "./terminal.ts";

const COULD_NOT_RUN = 2;

export function main(argv: readonly string[], installation: Installation): Promise<unknown> {
  // A reader that has seen enough, such as `head`, changes nothing about the verdict.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(new InputError(`cannot write the output: ${error.message}`));
  });
  process.stderr.on("error", () => {});
  // The process ends by itself, since `process.exit` would cut piped output short.
  return createProgram(installation).parseAsync(argv, { from: "user" }).catch(fail);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  process.exitCode = COULD_NOT_RUN;
  // By name, since the App is another bundle with its own copy of the class.
  note(
    error instanceof Error && error.name === "InputError"
      ? error.message
      : `internal error: ${messageOf(error)} (NODE_DEBUG=kubesnag shows where)`,
  );
  debuglog("kubesnag")("%O", error);
}
