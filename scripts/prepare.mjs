// Builds the package when npm installs it from git.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// In a global install, which is what pre-commit does, npm puts none of the build's dependencies here.
if (!existsSync("node_modules/esbuild")) {
  const { npm_config_global: global, npm_config_install_links: installLinks } = process.env;
  if (global === "true" && installLinks !== "true") {
    console.error("kubesnag: add --install-links, or npm links to a temporary folder that it then deletes");
    process.exit(1);
  }
  execSync("npm ci --no-global --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: ["ignore", 2, 2],
  });
}

await import("./build.mjs");
