import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import type { Span } from "../source/file.ts";
import { type SourceFile, textOf } from "../source/file.ts";
import type { Expression, Label } from "../syntax/hcl/ast.ts";
import { constantOf, stepsOf } from "../syntax/hcl/query.ts";
import type { Declaration, Module } from "../terraform/module.ts";
import { moduleOfText } from "../terraform/module.ts";
import type { ParseCache } from "../terraform/parse-cache.ts";
import { referencesIn } from "../terraform/references.ts";
import type { Candidate } from "./candidate.ts";

/** The address that an expression such as `module.app["eu"].kubernetes_secret.db[0]` names, without its keys. */
export function blockAddressOf(node: Expression | undefined): string {
  return ((node && stepsOf(node)) ?? []).filter((it) => typeof it === "string").join(".");
}

/** Where the type stands in an expression that is a resource's address. */
export function typeIn(file: SourceFile, node: Expression, type: string): Span {
  if (node.kind === "index") return typeIn(file, node.target, type);
  const { end } = node.kind === "member" ? node.target : node;
  return file.span({ start: end - type.length, end });
}

/** Renames the block, and every expression of the module that reads it. */
export function renameIn(module: Module, declaration: Declaration, candidate: Candidate): void {
  const { address, type, successor } = candidate;
  for (const { file, node } of declaration) {
    const label = file.span(node.labels[0] as Label);
    candidate.edit(label, textOf(label).replace(type, successor));
  }
  for (const { site } of referencesIn(module).to(address))
    candidate.edit(typeIn(site.holder.file, site.node, type), successor);
  for (const { file, node } of quotedDependencies(module).get(address) ?? [])
    candidate.edit(file.span(node), textOf(file.span(node)).replace(type, successor));
}

/** Terraform still takes `depends_on = ["TYPE.NAME"]`, with a warning. */
const quotedDependencies = cached((module: Module) =>
  groupBy(
    referencesIn(module).sites.flatMap(({ node, holder: { file, names } }) =>
      names.join() === "depends_on" ? { file, node } : [],
    ),
    ({ node }) => constantOf(node),
  ),
);

/** Generated blocks are written with the old types, since it is not yet known which resources will be left. */
export function withNewTypes(
  block: string,
  successorOf: (address: string) => Candidate | undefined,
  parse: ParseCache,
): string {
  if (!/\b(for_each|id) += .*\bkubernetes_/s.test(block)) return block;
  const module = moduleOfText(block, parse);
  const [file] = module.blocks.map((it) => it.file) as [SourceFile];
  const references = referencesIn(module).within(file.span({ start: 0, end: block.length }));
  return references.reduceRight((text, { target, site }) => {
    const candidate = successorOf(target);
    if (!candidate) return text;
    const { start, end } = typeIn(file, site.node, candidate.type);
    return text.slice(0, start) + candidate.successor + text.slice(end);
  }, block);
}
