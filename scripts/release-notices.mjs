import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** For what a package ships without a licence file of its own. */
const REMARKS = {
  "@cdktf/hcl2json": `Copyright (c) HashiCorp, Inc. Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
It is bundled unchanged. Its source is at https://github.com/hashicorp/terraform-cdk, in packages/@cdktf/hcl2json.
main.wasm.gz belongs to it, and is compiled from Go modules that its go.mod lists, among them HashiCorp's HCL (MPL-2.0)
and the Go runtime (Copyright The Go Authors, BSD-3-Clause: https://go.dev/LICENSE).`,
};

/** The licence of each package that has a file among `sources`, which are relative to `root`. */
export function noticesFor(root, sources) {
  const folders = sources.flatMap((source) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source) ?? []);
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(root, folder))).sort();
  return `${["The bundle in this folder contains the following packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (REMARKS[name]) texts.push(REMARKS[name]);
  if (texts.length === 0) throw new Error(`${name} has no licence file: add it to REMARKS in release-notices.mjs`);
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}
