// Reviews the demo with the command line's bundle, and saves the bytecode of all that ran.
import { writeFileSync } from "node:fs";
import { loadBundle } from "../src/cli/bundle.ts";
import type { Installation } from "../src/cli/program.ts";

const [bundle] = process.argv.slice(2);
const { main, script } = loadBundle(`${bundle}.cjs`);
await main(
  ["check", "--base-dir", "fixtures/demo/base", "fixtures/demo/head", "--fail-on", "never"],
  {} as Installation,
);
writeFileSync(`${bundle}.bin`, script.createCachedData());
