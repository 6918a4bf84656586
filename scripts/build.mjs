import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildAction } from "./build-action.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
// Built aside and moved in, so that a run of the old build never meets a missing or half-written file.
const staging = join(dist, `.staging-${process.pid}`);

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  outdir: staging,
  outExtension: { ".js": ".mjs" },
  logLevel: "error",
};

const ON_DEMAND = ["cron-parser", "picomatch", "re2js", "yaml"];
const REQUIRE =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

/** What src/libraries.cjs requires gets a file of its own, which is not even read until it is needed. */
const librariesApart = {
  name: "libraries-apart",
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^(${ON_DEMAND.join("|")})$`) }, ({ path }) => ({
      path: `./lib-${path}.cjs`,
      external: true,
    }));
  },
};

function buildLibraries() {
  const entryPoints = Object.fromEntries(ON_DEMAND.map((name) => [`lib-${name}`, name]));
  // The Node build of yaml reads an environment variable for each token, which is slow, and prints if it is set.
  const alias = { yaml: join(root, "node_modules/yaml/browser/index.js") };
  return build({ ...common, entryPoints, alias, format: "cjs", outExtension: { ".js": ".cjs" }, minify: true });
}

/** The entry is apart from its bundle, since it must switch on Node's compile cache before the bundle is compiled. */
function buildCli() {
  const define = {
    BUNDLE: JSON.stringify("cli-main.cjs"),
    LIBRARIES: JSON.stringify(ON_DEMAND.map((name) => `lib-${name}.cjs`)),
  };
  return Promise.all([
    build({ ...common, entryPoints: ["src/cli.ts"], define }),
    build({
      ...common,
      entryPoints: { "cli-main": "src/cli/main.ts" },
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      minify: true,
      external: ["@cdktf/hcl2json"],
      supported: { "dynamic-import": false },
      plugins: [librariesApart],
    }),
    buildLibraries(),
  ]);
}

function buildLibraryAndApp() {
  return build({
    ...common,
    entryPoints: { index: "src/index.ts", serve: "src/app/serve.ts", "review-worker": "src/app/review-worker.ts" },
    packages: "external",
    banner: { js: REQUIRE },
  });
}

function emitTypes() {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const args = ["--project", join(root, "scripts/tsconfig.types.json"), "--outDir", join(staging, "types")];
  execFileSync(process.execPath, [tsc, ...args], { stdio: "inherit" });
}

function publish() {
  const files = readdirSync(staging, { recursive: true }).filter((file) => statSync(join(staging, file)).isFile());
  // The entry goes last, when its bundle is in place.
  for (const file of files.sort((a, b) => (a === "cli.mjs") - (b === "cli.mjs"))) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    renameSync(join(staging, file), join(dist, file));
  }
}

try {
  await Promise.all([buildCli(), buildLibraryAndApp(), buildAction(staging)]);
  emitTypes();
  publish();
} catch (error) {
  // esbuild has printed its own errors.
  if (!error.errors) throw error;
  process.exitCode = 1;
} finally {
  rmSync(staging, { recursive: true, force: true });
}
