import { posix } from "node:path";
import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import { DEPRECATED_TYPES } from "../providers/kubernetes/deprecated-types.ts";
import { directoryOf } from "../source/snapshot.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf } from "../syntax/hcl/query.ts";
import type { Declaration, Located, Module } from "../terraform/module.ts";
import { blocksNamed, dataBlock } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import { code } from "../text/markdown.ts";
import type { Catalogue } from "./catalogue.ts";
import { renameImports, renameMoves } from "./earlier-blocks.ts";
import { adapt } from "./kinds.ts";
import { blockAddressOf, renameIn } from "./references.ts";

/** The file of a folder that gets the blocks. */
export const BLOCKS_FILE = "migrations.tf";
/** Terragrunt copies a unit's files over those of its module, so this one needs another name. */
const UNIT_BLOCKS_FILE = "migrations_unit.tf";

/** Where the blocks go that belong to a block of this module. */
export function blocksFileFor({ module, run }: ModuleInstance, { file }: Located<Block>): string {
  const unit = run.setup.wrapper?.directory;
  const isOfUnit =
    unit !== undefined &&
    unit !== module.directory &&
    module.directory === run.directory &&
    directoryOf(file.path) === unit;
  return isOfUnit ? posix.join(unit, UNIT_BLOCKS_FILE) : posix.join(module.directory, BLOCKS_FILE);
}

/** The deprecated resources and data sources of a module, each with its override blocks. */
export const deprecatedIn = cached((module: Module): Declaration[] => {
  const inChecks = blocksNamed(module, "check").flatMap(({ file, node }) =>
    blocksOf(node.body, "data").map((it) => ({ file, node: it })),
  );
  const data = groupBy([...blocksNamed(module, "data"), ...inChecks], ({ node }) =>
    node.labels.map(({ value }) => value).join("."),
  );
  return [...module.resources.values(), ...data.values()].filter(([{ node }]) =>
    DEPRECATED_TYPES[node.name === "data" ? "data" : "resource"].has(node.labels[0]?.value ?? ""),
  );
});

/** Works out the edits in one module's own text. The modules that it calls must be in the catalogue. */
export function prepareModule(instance: ModuleInstance, catalogue: Catalogue): void {
  const { module } = instance;
  for (const declaration of deprecatedIn(module)) {
    const candidate = catalogue.declare(module.directory, declaration[0]);
    const { address, type, isData } = candidate;
    adapt(module, declaration, candidate);
    renameIn(module, declaration, candidate);
    if (!isData) candidate.forget(blocksFileFor(instance, declaration[0]), address);
    const next = address.replace(type, candidate.successor);
    if (module.resources.has(next) || dataBlock(module, next) || formerAddresses(module).has(next))
      candidate.leave(
        `The address ${code(next)} is taken. Give this block another label${isData ? "" : " with a `moved` block"}, and run this again.`,
      );
  }
  renameMoves(module, catalogue, (block) => blocksFileFor(instance, block));
  renameImports(module, catalogue);
}

const formerAddresses = cached(
  (module: Module) =>
    new Set(
      [...blocksNamed(module, "moved"), ...blocksNamed(module, "removed")].map(({ node }) =>
        blockAddressOf(attributeOf(node.body, "from")?.value),
      ),
    ),
);
