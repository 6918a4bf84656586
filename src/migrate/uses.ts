import { Obstacle } from "../edit/intent.ts";
import type { Target } from "../hand-over/computed-import.ts";
import { computedImport } from "../hand-over/computed-import.ts";
import { nameOf, namespaceOf } from "../objects/identity.ts";
import type { Resource } from "../objects/object.ts";
import { isUnset } from "../objects/object.ts";
import { IMPORTABLE } from "../providers/kubernetes/renamed-types.ts";
import { kindOfType } from "../providers/kubernetes/spelling.ts";
import { locate } from "../source/file.ts";
import type { Declaration, Module } from "../terraform/module.ts";
import { spanOf } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import { code } from "../text/markdown.ts";
import { isSensitive } from "../value/cursor.ts";
import type { Candidate, KnownInstance, Top, Use } from "./candidate.ts";
import { alreadyImported } from "./earlier-blocks.ts";
import { blocksFileFor } from "./modules.ts";

/** Records how one environment of a root reaches a resource block, and the import that it needs there. */
export function recordUse(candidate: Candidate, { top, environment, module, declaration, objects }: Reach): void {
  const prefix = module.callers.map(({ name }) => `module.${name}.`).join("");
  const key = `${top.directory} ${prefix}`;
  const known = candidate.uses.get(key);
  const mayLackNamespace = known?.mayLackNamespace || objects.some((it) => isUnset(namespaceOf(it)));
  const kind = kindOfType(candidate.type);
  const target = { module, declaration, type: candidate.successor, label: candidate.label, kind, mayLackNamespace };
  const [first] = module.callers;
  const root = first?.parent ?? module;
  const forCallers = (): string | undefined => {
    const block = computedImport(target, { calledAs: "module.NAME" });
    return block instanceof Obstacle ? undefined : block.text;
  };
  const use: Use = known ?? {
    top,
    prefix,
    file: blocksFileFor(root, (first?.declaration ?? declaration)[0]),
    imports: [],
    forCallers: top.keepsState ? undefined : forCallers(),
    mayLackNamespace,
    instances: new Map(),
  };
  if (known?.mayLackNamespace !== mayLackNamespace) use.imports = importsFor(target, candidate, root.module, prefix);
  use.mayLackNamespace = mayLackNamespace;
  use.instances.set(environment, instancesOf(objects, kind));
  candidate.uses.set(key, use);
}

export interface Reach {
  readonly top: Top;
  readonly environment: string;
  /** It stands for any instance of its call. */
  readonly module: ModuleInstance;
  readonly declaration: Declaration;
  /** What the block comes to in this environment. */
  readonly objects: readonly Resource[];
}

function importsFor(target: Target, candidate: Candidate, root: Module, prefix: string): Use["imports"] {
  const blocks = [...target.module.callers.map((it) => it.declaration), target.declaration];
  const except = alreadyImported(root, prefix + candidate.address, blocks);
  if (except === "all") return [];
  if (!Array.isArray(except)) {
    const { file, line } = locate(spanOf(except));
    candidate.leave(
      `The \`import\` at ${code(`${file}:${line}`)} may overlap with the one that this needs. Delete it once it is applied everywhere, and run this again.`,
    );
    return [];
  }
  const block = computedImport(target, { except });
  return block instanceof Obstacle ? block : [block.text];
}

function instancesOf(objects: readonly Resource[], kind: string): KnownInstance[] | undefined {
  const live = objects.filter(({ dormant }) => !dormant);
  if (objects.length === 0 || live.some(({ instance }) => instance.standsForAny)) return undefined;
  return live.map((object) => {
    const namespace = isUnset(namespaceOf(object)) ? "default" : namespaceOf(object).string;
    const parts = [...(IMPORTABLE.get(kind)?.clusterWide ? [] : [namespace]), nameOf(object).string];
    const isShown = !parts.includes(undefined) && ![nameOf(object), namespaceOf(object)].some(isSensitive);
    return { address: object.instance, id: isShown ? parts.join("/") : undefined };
  });
}
