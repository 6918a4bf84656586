#!/usr/bin/env node
import { debuglog } from "node:util";
import { CommanderError } from "commander";
import { createProgram } from "./cli/program.ts";
import { note } from "./cli/terminal.ts";
import { InputError, messageOf } from "./errors.ts";

const COULD_NOT_RUN = 2;

// A reader that has seen enough, such as `head`, changes nothing about the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(new InputError(`cannot write the output: ${error.message}`));
});
process.stderr.on("error", () => {});

// The process ends by itself, since `process.exit` would cut piped output short.
createProgram(new URL("../docs/rules/", import.meta.url))
  .parseAsync()
  .catch(fail);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  process.exitCode = COULD_NOT_RUN;
  note(
    error instanceof InputError
      ? error.message
      : `internal error: ${messageOf(error)} (NODE_DEBUG=kubesnag shows where)`,
  );
  debuglog("kubesnag")("%O", error);
}
