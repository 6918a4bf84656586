import type { Pair } from "../../changes/change.ts";
import type { Intent } from "../../edit/intent.ts";
import { rewrite } from "../../edit/intent.ts";
import { indentOf } from "../../edit/layout.ts";
import { textOf } from "../../source/file.ts";
import { attributeOf, blocksOf, constantOf } from "../../syntax/hcl/query.ts";
import type { Declaration } from "../../terraform/module.ts";
import { argumentOf } from "../../terraform/module.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { Cursor } from "../../value/cursor.ts";

/** `NAME = {}` in the module call, for a map that is a variable which the call no longer sets. */
export function emptyInCall({ base, head }: Pair, map: Cursor): Intent | undefined {
  const { module, caller } = head.module;
  const [, name] = /^var\.([\w-]+)$/.exec(map.written ?? "") ?? [];
  const variable = name === undefined ? undefined : module.variables.get(name);
  if (!name || !variable || caller?.declaration.length !== 1 || !takesEmptyMap(variable)) return undefined;
  // Any other reader may tell null from an empty map.
  if (referencesIn(module).to(`var.${name}`).length !== 1) return undefined;

  const [{ file, node }] = caller.declaration;
  const argument = attributeOf(node.body, name);
  if (argument)
    return constantOf(argument.value) === null ? rewrite(file.span(argument), `${name} = {}`, map) : undefined;

  // Where the argument stood, the diff has room for a suggestion.
  const before = attributeNames(base.module.caller?.declaration);
  const above = [...before.slice(0, Math.max(0, before.indexOf(name))).reverse(), "source"]
    .map((it) => attributeOf(node.body, it))
    .find(Boolean);
  const next = above && file.text.indexOf("\n", above.end) + 1;
  if (!above || !next || next >= node.end) return undefined;
  return rewrite(file.span({ start: next, end: next }), `${indentOf(file.span(above))}${name} = {}\n`, map);
}

function takesEmptyMap(variable: Declaration): boolean {
  const type = argumentOf(variable, "type");
  const isValidated = variable.some(({ node }) => blocksOf(node.body, "validation").length > 0);
  return !isValidated && (!type || /^(any$|map\b)/.test(textOf(type.file.span(type.node.value))));
}

function attributeNames(declaration: Declaration | undefined): string[] {
  return declaration?.[0].node.body.items.flatMap((it) => (it.kind === "attribute" ? it.name : [])) ?? [];
}
