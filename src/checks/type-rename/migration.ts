import { cached } from "../../cached.ts";
import type { Pair } from "../../changes/change.ts";
import { groupBy } from "../../group-by.ts";
import { blockKey } from "../../objects/identity.ts";
import { isResource, type Resource } from "../../objects/object.ts";
import { liveResources } from "../../objects/root.ts";
import { attributeOf } from "../../syntax/hcl/query.ts";
import { Address } from "../../terraform/address.ts";
import type { Import } from "../../terraform/imports.ts";
import { blocksNamed } from "../../terraform/module.ts";
import { repetitionsDownTo } from "../../terraform/module-instance.ts";
import { afterMoves, type Refactoring, refactorings } from "../../terraform/refactoring.ts";
import type { Context } from "../support/check.ts";

/** How far the head's `moved`, `removed` and `import` blocks take one instance to its new address. */
export interface Migration extends Pair {
  /** The old address, after the moves that work. */
  readonly from: Address;
  readonly released: boolean;
  readonly imported: boolean;
  /** A `moved` block between the two types, which the provider refuses. */
  readonly move: Refactoring | undefined;
  /** A `removed` block for the old address, whether or not it destroys. */
  readonly removal: Refactoring | undefined;
  /** An `import` block in a child module, which Terraform refuses or ignores. */
  readonly misplacedImport: Import | undefined;
}

/** The instances of one block of the head, in all calls of its module. They share their text, and so their fix. */
export interface Group {
  readonly migrations: readonly Migration[];
  /** The block has no instances but these. */
  readonly isComplete: boolean;
  /** The head still declares the old address, so no block may name it. */
  readonly isOldDeclared: boolean;
}

const groupsIn = cached(gather);

/** For the head of a change that gives an object a new address. */
export function migrationOf(head: Resource, context: Context): readonly [Migration, Group] {
  return groupsIn(context).get(head) as [Migration, Group];
}

const changesType = ({ from, to }: Refactoring): boolean => from.resource?.type !== to?.resource?.type;

/** `dormant` does not tell: a block that a default switches off is also judged as if it were on. */
const hasNoInstances = ({ module, repetition }: Resource): boolean =>
  repetitionsDownTo(module, repetition).some(({ instances }) => instances.length === 0);

function gather({ root, changes }: Context): Map<Resource, readonly [Migration, Group]> {
  const moved = refactorings(root.modules, "moved");
  const moves = moved.filter((it) => !changesType(it));
  const typeMoves = groupBy(moved.filter(changesType), ({ from }) => String(from.block));
  const removals = refactorings(root.modules, "removed");
  const imports = groupBy(root.imports, ({ to }) => String(to.block));
  // A block that has no instances with these inputs has an import that has none either.
  const targets = new Set(
    root.modules
      .slice(0, 1)
      .flatMap(({ module }) => blocksNamed(module, "import"))
      .map(({ node }) => String(Address.ROOT.resolve(attributeOf(node.body, "to")?.value)?.block)),
  );
  const migrations = changes.flatMap(({ base, head, isReaddressed, cause }): Migration[] => {
    if (!isReaddressed || !head || !isResource(base) || !isResource(head)) return [];
    const from = afterMoves(base.instance, moves);
    const own = imports.get(head.blockAddress)?.filter(({ to }) => to.mayBe(head.instance)) ?? [];
    return [
      {
        base,
        head,
        from,
        released: cause?.by !== "address",
        imported: hasNoInstances(head) ? targets.has(head.blockAddress) : own.some(({ module }) => !module.caller),
        move: typeMoves.get(String(from.block))?.[0],
        removal: removals.find((it) => it.from.block.covers(from.block)),
        misplacedImport: own.find(({ module }) => module.caller),
      },
    ];
  });
  const instances = groupBy(liveResources(root), blockKey);
  const declared = new Set(root.objects.map(({ blockAddress }) => blockAddress));
  return new Map(
    [...groupBy(migrations, ({ head }) => blockKey(head))].flatMap(([block, members]) => {
      const group = {
        migrations: members,
        isComplete: instances.get(block)?.length === members.length,
        isOldDeclared: members.some(({ from }) => declared.has(String(from.block))),
      };
      return members.map((migration) => [migration.head, [migration, group]] as const);
    }),
  );
}
