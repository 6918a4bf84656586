import { textOf } from "../source/file.ts";
import { ancestorsOf, joinInside, type Snapshot } from "../source/snapshot.ts";
import { blocksOf } from "../syntax/hcl/query.ts";
import { isLockFile } from "./files.ts";
import type { Module } from "./module.ts";
import { blocksNamed, lifecycleArgument, spanOf } from "./module.ts";

/** Whether the files show that OpenTofu runs the root module, and not Terraform. */
export function usesOpenTofu(root: Module, { entries }: Snapshot): boolean {
  const settings = blocksNamed(root, "terraform");
  const folders = [root.directory, ...ancestorsOf(root.directory)];
  return (
    root.files.some(({ path, text }) =>
      isLockFile(path) ? text.includes("registry.opentofu.org/") : /\.tofu(\.json)?$/.test(path),
    ) ||
    settings.some(
      (it) => blocksOf(it.node.body, "encryption").length > 0 || /["/]opentofu\//.test(textOf(spanOf(it))),
    ) ||
    [...root.resources.values(), ...root.calls.values()].some((it) => lifecycleArgument(it, "enabled")) ||
    folders.some((folder) => entries.has(joinInside(folder, ".opentofu-version") ?? ""))
  );
}
