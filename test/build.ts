import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Tests run the built files, as users do. KUBESNAG_SKIP_BUILD=1 says that the build is fresh. */
export function setup() {
  if (process.env.KUBESNAG_SKIP_BUILD) return;
  execFileSync(process.execPath, [fileURLToPath(new URL("../scripts/build.mjs", import.meta.url))], {
    stdio: "inherit",
  });
}
