// What the runner starts. Release tags carry the bundle; any other ref builds it first. Plain JavaScript with no
// dependencies, because nothing is installed yet.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const BUNDLE = "dist/action/index.mjs";
const root = fileURLToPath(new URL("../..", import.meta.url));

/** Builds in a copy, since the Action's own folder may be read-only or someone's working tree. */
function buildCopy() {
  console.log(
    "This ref of kubesnag has no bundle, so it is being built from package-lock.json. A release tag skips this.",
  );
  const copy = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), "kubesnag-"));
  process.on("exit", () => rmSync(copy, { recursive: true, force: true }));
  const filter = (path) => !["node_modules", ".git"].includes(relative(root, path));
  cpSync(root, copy, { recursive: true, filter });

  // The inputs hold the token, which the build has no use for.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("INPUT_")));
  // The runner starts its own Node by an absolute path, and may have no npm on the PATH but the one beside it.
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  env[pathName] = [env[pathName], dirname(process.execPath)].filter(Boolean).join(delimiter);
  const options = { cwd: copy, env, stdio: "inherit" };
  try {
    execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", options);
    execFileSync(process.execPath, ["scripts/build-action.mjs"], options);
  } catch {
    console.log("::error::kubesnag could not be built. That needs npm and its registry; a release tag needs neither.");
    process.exit(1);
  }
  return copy;
}

const folder = existsSync(join(root, BUNDLE)) ? root : buildCopy();
await import(pathToFileURL(join(folder, BUNDLE)).href);
