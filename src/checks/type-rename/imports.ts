import type { Pair } from "../../changes/change.ts";
import { isUnset } from "../../changes/slots.ts";
import { hclString } from "../../edit/write-value.ts";
import { groupBy } from "../../group-by.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { IMPORTABLE } from "../../providers/kubernetes/renamed-types.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import type { Repetition } from "../../terraform/repetition.ts";
import { atRoot, metadataArgument } from "../../terraform/root-expression.ts";
import type { Cursor } from "../../value/cursor.ts";
import { outermost } from "../../value/input.ts";

const MOST_APART = 5;

/** A module call or the resource itself, on the way from the root. */
interface Level {
  readonly name: string;
  readonly module: ModuleInstance;
  readonly repetition: Repetition | undefined;
}

/**
 * The `import` blocks for instances of one resource block, or undefined if their ids cannot be written in the root.
 * `isComplete` says that the block has no other instances, so that one import may repeat as it does.
 */
export function importBlocks(pairs: readonly Pair[], isComplete: boolean): string[] | undefined {
  const blocks = [...groupBy(pairs, ({ head }) => head.blockAddress).values()].flatMap((group) => {
    const heads = group.map(({ head }) => head);
    const apart = heads.every(isSettled) ? heads.map(literalImport) : undefined;
    if (apart && apart.length <= MOST_APART) return apart;
    return (isComplete ? computedImport(heads[0] as Resource) : undefined) ?? apart ?? [undefined];
  });
  return blocks.every((it) => it !== undefined) ? blocks : undefined;
}

function levelsOf({ type, label, module, repetition }: Resource): Level[] {
  const calls = module.callers.map(({ parent, name }) => ({
    name: `module.${name}`,
    module: parent,
    repetition: parent.children(name)?.repetition,
  }));
  return [...calls, { name: `${type}.${label}`, module, repetition }];
}

/** The places that make up the id, each with what stands for it when it is left out. */
function idParts(head: Resource): { place: Cursor; fallback: string | undefined }[] {
  const name = { place: nameOf(head), fallback: head.kind === "DefaultServiceAccount" ? "default" : undefined };
  return IMPORTABLE.get(head.kind ?? "")?.clusterWide
    ? [name]
    : [{ place: namespaceOf(head), fallback: "default" }, name];
}

/** Whether no run can give the instance another key or id, as one that sets a variable of the root could. */
function isSettled(head: Resource): boolean {
  const places = idParts(head).map(({ place }) => place);
  const inputs = [...levelsOf(head).map(({ repetition }) => repetition), ...places].map((it) => it?.variesWith);
  return !head.instance.standsForAny && !places.some((it) => it.unknown) && outermost(inputs)?.depth !== 0;
}

function literalImport(head: Resource): string | undefined {
  const parts = idParts(head).map(({ place, fallback }) => place.string || fallback);
  return parts.includes(undefined)
    ? undefined
    : importBlock(head.address.replace(/([$%])\{/g, "$1$1{"), hclString(parts.join("/")));
}

function computedImport(head: Resource): string | undefined {
  const levels = levelsOf(head).map((level) => ({ ...level, by: level.repetition?.by }));
  const [repeated, ...others] = levels.filter(({ by }) => by);
  const collection = repeated && atRoot(repeated.module, repeated.repetition?.argument);
  const parts = idParts(head).map(({ place, fallback }) => {
    if (!place.hasKey && !place.unknown) return fallback && hclString(fallback);
    const expression = atRoot(head.module, metadataArgument(head.declaration, String(place.step)));
    return expression && fallback && isUnset(place) ? `coalesce(${expression}, "${fallback}")` : expression;
  });
  if (
    others.length > 0 ||
    repeated?.by === "enabled" ||
    (repeated && !collection) ||
    parts.some((it) => !it || it.includes("\n"))
  )
    return undefined;
  const to = levels
    .map(({ name, by }) => name + (by ? (by === "count" ? "[each.value]" : "[each.key]") : ""))
    .join(".");
  const forEach = repeated?.by === "count" ? `range(${collection})` : collection;
  return importBlock(to, joined(parts as string[]), forEach);
}

/** One template, in which a part that is a simple quoted string stands without its quotes. */
function joined(parts: readonly string[]): string {
  if (parts.length === 1) return parts[0] as string;
  return `"${parts.map((part) => /^"([^"]*)"$/.exec(part)?.[1] ?? `\${${part}}`).join("/")}"`;
}

function importBlock(to: string, id: string, forEach?: string): string {
  return `import {\n${forEach ? `  for_each = ${forEach}\n\n` : ""}  to = ${to}\n  id = ${id}\n}`;
}
