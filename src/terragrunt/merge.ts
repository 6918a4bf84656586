import type { Block, Body } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf } from "../syntax/hcl/query.ts";
import type { Call, TerraformFunction } from "../terraform/functions/arguments.ts";
import { functionNamed } from "../terraform/functions/index.ts";
import type { Field, Value } from "../value/value.ts";
import { list, map } from "../value/value.ts";
import type { TerragruntFile } from "./file.ts";

/** The files whose settings make up a configuration, from the weakest to the strongest. */
function chainOf(config: TerragruntFile): TerragruntFile[] {
  return [...config.includes.filter(({ strategy }) => strategy !== "no_merge").map((it) => it.config), config];
}

export function sourceOf(config: TerragruntFile): Value | undefined {
  const sources = chainOf(config).flatMap((it) => blocksOf(it.body, "terraform").map(({ body }) => ({ it, body })));
  const last = sources.findLast(({ body }) => attributeOf(body, "source"));
  return last?.it.argument(last.body, "source");
}

/** A file's own inputs are merged over each include's, from the last include to the first. */
export function inputsOf(config: TerragruntFile): Value {
  const at = config.file.span(config.body);
  const own = (it: TerragruntFile): Value => it.argument(it.body, "inputs") ?? map([], at);
  return config.includes
    .filter(({ strategy }) => strategy !== "no_merge")
    .reduceRight(
      (child, { config: parent, strategy }) =>
        merged(own(parent), child, strategy === "deep", { at, scope: config.scope }),
      own(config),
    );
}

function merged(parent: Value, child: Value, isDeep: boolean, call: Call): Value {
  if (parent.kind === "list" && child.kind === "list") return list([...parent.items, ...child.items], child.at);
  if (![parent, child].every(({ kind }) => kind === "map" || kind === "unknown")) return child;
  const shallow = (functionNamed("merge") as TerraformFunction)([parent, child], call);
  if (!isDeep || shallow.kind !== "map" || parent.kind !== "map" || child.kind !== "map") return shallow;
  const fields = Array.from(shallow.fields, ([key, field]): [string, Field] => {
    const [ours, theirs] = [child, parent].map((it) => it.fields.get(key)?.value);
    const isMergeable = ours && theirs && (ours.kind !== "unknown" || theirs.kind === "map");
    return [key, isMergeable ? { ...field, value: merged(theirs, ours, true, call) } : field];
  });
  return { ...shallow, fields: new Map(fields) };
}

/** The labelled blocks at a path such as `terraform.extra_arguments`. A child's block replaces one of the same label. */
export function labelledBlocks(
  config: TerragruntFile,
  path: readonly string[],
): { config: TerragruntFile; body: Body }[] {
  const found = chainOf(config).flatMap((it) =>
    path
      .reduce<readonly Pick<Block, "body" | "labels">[]>(
        (outer, name) => outer.flatMap(({ body }) => blocksOf(body, name)),
        [{ body: it.body, labels: [] }],
      )
      .map(({ labels, body }) => [labels[0]?.value, { config: it, body }] as const),
  );
  return [...new Map(found).values()];
}
