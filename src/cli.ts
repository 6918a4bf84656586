#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { loadBundle } from "./cli/bundle.ts";

/** Set by the build. It holds the bundle's hash, so that bytecode is never paired with other source. */
declare const BUNDLE_NAME: string;

const bundle = `${import.meta.dirname}/${BUNDLE_NAME}`;
const { main } = loadBundle(`${bundle}.cjs`, `${bundle}.bin`);

void main(process.argv.slice(2), {
  rulePages: new URL("../docs/rules/", import.meta.url),
  loadApp: () => import(new URL("serve.mjs", import.meta.url).href),
});

// On a large machine V8 lets garbage grow to several times what is in use. Bytecode is refused once a flag has changed.
setFlagsFromString("--heap-growing-percent=30");
