import { posix } from "node:path";
import { joinInside, type Snapshot } from "../../source/snapshot.ts";
import type { Expression } from "../../syntax/hcl/ast.ts";
import type { Module } from "../../terraform/module.ts";
import type { Site } from "../../terraform/references.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { Run } from "../../terraform/run.ts";

const READS_FILE = /^(file|filebase64|templatefile)$/;
const HASHES_FILE = /^file(base64)?(md5|sha\d+)$/;
const HOLE = "\0";

/** The expressions of a module that read a data file, or that give its path to something that may. */
export function sitesNaming(path: string, module: Module, run: Run): Site[] {
  const folders = [run.directory, module.directory];
  return referencesIn(module).sites.filter((site) => {
    const { node, parent, holder } = site;
    if (node.kind === "call") {
      const read = run.filesReadAt(holder.file.span(node));
      if (read || !(READS_FILE.test(node.name) || HASHES_FILE.test(node.name))) return read?.has(path);
      const name = withHoles(node.args[0]);
      // A path of which nothing is known is more often a key or a script, unless it goes into a checksum.
      return (/\w/.test(name) || HASHES_FILE.test(node.name)) && mayName(name, path, folders, run.snapshot);
    }
    const isArgument = parent?.node.kind === "call" && /^(file|templatefile$)/.test(parent.node.name);
    return node.kind === "template" && !isArgument && mentions(withHoles(node), path, folders, run.snapshot);
  });
}

/** Whether some text holds a path that may lead to the file, from one of these folders. */
export function mentions(text: string, path: string, folders: readonly string[], snapshot: Snapshot): boolean {
  const name = posix.basename(path);
  if (!text.includes(name)) return false;
  const words = text.replace(/\$\{[^{}]*\}|\$\w+/g, HOLE).split(/[\s"'`=(),;:[\]]+/);
  return words.some((word) => word.endsWith(name) && mayName(word, path, folders, snapshot));
}

function withHoles(node: Expression | undefined): string {
  return node?.kind === "template"
    ? node.parts.map((part) => (part.kind === "text" ? part.value : HOLE)).join("")
    : HOLE;
}

function mayName(written: string, path: string, folders: readonly string[], { entries }: Snapshot): boolean {
  // A hole at the start is most often `path.module`.
  const relative = written.replace(/^\0\//, "");
  const found = relative.includes(HOLE)
    ? []
    : folders.flatMap((it) => joinInside(it, relative) ?? []).filter((it) => entries.has(it));
  if (found.length > 0) return found.includes(path);
  const pieces = written.split(HOLE).map((piece) => piece.replace(/^(.*\/)?\.\.?\//, "/"));
  const whole = `/${path}`;
  const last = pieces.length > 1 ? (pieces.at(-1) as string) : posix.join("/", pieces[0] as string);
  return whole.endsWith(last) && pieces.every((piece) => whole.includes(piece));
}
