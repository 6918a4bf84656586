import { copyFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

// What the bundled CommonJS packages expect to find.
const PRELUDE = `import { createRequire as __createRequire } from "node:module";
import { fileURLToPath as __fileURLToPath } from "node:url";
const require = __createRequire(import.meta.url);
const __dirname = __fileURLToPath(new URL(".", import.meta.url));`;

/** Writes `action/index.mjs` and `main.wasm.gz` under `outDir`. Returns the bundle's sources, from the project's root. */
export async function buildAction(outDir) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["src/action.ts"],
    outfile: resolve(outDir, "action/index.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    banner: { js: PRELUDE },
    // hcl2json asks for this module only on versions of Node that have no global of that name.
    external: ["performance"],
    loader: { ".md": "text" },
    metafile: true,
    logLevel: "error",
  });
  // hcl2json looks for its WebAssembly one folder above its code.
  await copyFile(join(root, "node_modules/@cdktf/hcl2json/main.wasm.gz"), resolve(outDir, "main.wasm.gz"));
  return Object.keys(metafile.inputs);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAction(join(root, "dist"));
