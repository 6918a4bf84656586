// Builds the package when npm installs it from git.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// In a global install, which is what pre-commit does, npm puts none of the build's dependencies here.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --no-global --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: ["ignore", 2, 2],
  });
}

await import("./build.mjs");
