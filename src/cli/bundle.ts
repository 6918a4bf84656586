import { createRequire } from "node:module";
import type { Script } from "node:vm";
import type { main } from "./main.ts";

// Importing these would read all their exports, and so load parts of Node that a run never needs.
const require = createRequire(import.meta.url);
const { readFileSync }: typeof import("node:fs") = require("node:fs");
const vm: typeof import("node:vm") = require("node:vm");

/**
 * Loads main.ts's bundle. Compiling is a third of a small run, so the build saves V8's bytecode after a sample review.
 * V8 passes over bytecode of another version, and compiles as usual.
 */
export function loadBundle(path: string, bytecode?: string): { main: typeof main; script: Script } {
  const script = new vm.Script(`(function (module, require, __filename) {${readFileSync(path, "utf8")}\n})`, {
    filename: path,
    ...(bytecode && { cachedData: readFileSync(bytecode) }),
  });
  const module = { exports: {} as { main: typeof main } };
  script.runInThisContext()(module, createRequire(path), path);
  return { main: module.exports.main, script };
}
