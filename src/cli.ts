#!/usr/bin/env node
import nodeModule from "node:module";
import type { main } from "./cli/main.ts";

/** Set by the build: the bundle of main.ts, and the libraries that it loads on demand. */
declare const BUNDLE: string;
declare const LIBRARIES: readonly string[];

// Importing Node's modules would read all their exports, and so load parts of Node that a run never needs.
const require = nodeModule.createRequire(import.meta.url);
const { existsSync }: typeof import("node:fs") = require("node:fs");

/** Ends a broken installation with status 2. Node's own status would be 1, which means findings. */
function refuse(cause: string): never {
  process.stderr.write(`kubesnag: the installation is broken: ${cause}. Install kubesnag again.\n`);
  process.exit(2);
}

function expectFiles(names: readonly string[]): void {
  const missing = names.find((name) => !existsSync(new URL(name, import.meta.url)));
  if (missing) refuse(`dist/${missing} is missing`);
}

function loadBundle(): { main: typeof main } {
  // A library that is first missed during a review would pass for a fault of the file being read.
  expectFiles([BUNDLE, ...LIBRARIES]);
  try {
    const bundle = require(`./${BUNDLE}`);
    return typeof bundle.main === "function" ? bundle : refuse(`dist/${BUNDLE} is incomplete`);
  } catch (error) {
    return refuse(`dist/${BUNDLE} cannot be loaded (${String(error).split("\n")[0]})`);
  }
}

// The compile cache covers only what is loaded after this call. Node 20 has none.
(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();

void loadBundle().main(process.argv.slice(2), {
  rulePages: new URL("../docs/rules/", import.meta.url),
  loadApp() {
    expectFiles(["serve.mjs", "review-worker.mjs"]);
    return import(new URL("serve.mjs", import.meta.url).href);
  },
});

// On a large machine V8 lets garbage grow to several times what is in use. The flag comes last, since V8 refuses the
// cached code of Node's own modules once a flag has changed.
(require("node:v8") as typeof import("node:v8")).setFlagsFromString("--heap-growing-percent=30");
