import { cached } from "../../cached.ts";
import { groupBy } from "../../group-by.ts";
import type { Pair } from "../../kubernetes/fields.ts";
import { blockKey, type Resource } from "../../kubernetes/object.ts";
import { liveResources, withoutKeys } from "../../kubernetes/root.ts";
import { afterMoves, covers, mayBeSameInstance, type Refactoring, refactorings } from "../../terraform/refactoring.ts";
import type { Context } from "../check.ts";

/** How far the head's `moved`, `removed` and `import` blocks take one instance to its new address. */
export interface Migration extends Pair {
  /** The old address, after the moves that work. */
  readonly from: string;
  readonly released: boolean;
  readonly imported: boolean;
  /** A `moved` block between the two types, which the provider refuses. */
  readonly move: Refactoring | undefined;
  /** A `removed` block for the old address, whether or not it destroys. */
  readonly removal: Refactoring | undefined;
  /** An `import` block in a child module, which Terraform refuses or ignores. */
  readonly misplacedImport: Refactoring | undefined;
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

const typeIn = (address: string | undefined): string | undefined =>
  /(?:^|\.)(?<!\bmodule\.)(kubernetes_\w+)\.[\w-]+$/.exec(withoutKeys(address ?? ""))?.[1];

function gather({ root, changes }: Context): Map<Resource, readonly [Migration, Group]> {
  const moved = refactorings(root.modules, "moved");
  const moves = moved.filter(({ from, to }) => typeIn(from) === typeIn(to));
  const typeMoves = groupBy(
    moved.filter(({ from, to }) => typeIn(from) !== typeIn(to)),
    ({ from = "" }) => withoutKeys(from),
  );
  const removals = refactorings(root.modules, "removed");
  const [imports, misplaced] = [false, true].map((inChild) => {
    const modules = root.modules.filter(({ caller }) => (caller !== undefined) === inChild);
    return groupBy(refactorings(modules, "import"), ({ to = "" }) => withoutKeys(to));
  });
  const migrations = changes.flatMap((change): Migration[] => {
    if (change.action !== "readdress") return [];
    const { base, head, released } = change;
    const from = afterMoves(base.address, moves);
    const importIn = (blocks: typeof imports): Refactoring | undefined =>
      blocks?.get(withoutKeys(head.address))?.find(({ to = "" }) => mayBeSameInstance(to, head.address));
    return [
      {
        base,
        head,
        from,
        released,
        imported: importIn(imports) !== undefined,
        move: typeMoves.get(withoutKeys(from))?.[0],
        removal: removals.find((it) => covers(it.from && withoutKeys(it.from), withoutKeys(from))),
        misplacedImport: importIn(misplaced),
      },
    ];
  });
  const instances = groupBy(liveResources(root), blockKey);
  const declared = new Set(root.objects.map(({ address }) => withoutKeys(address)));
  return new Map(
    [...groupBy(migrations, ({ head }) => blockKey(head))].flatMap(([block, members]) => {
      const group = {
        migrations: members,
        isComplete: instances.get(block)?.length === members.length,
        isOldDeclared: members.some(({ from }) => declared.has(withoutKeys(from))),
      };
      return members.map((migration) => [migration.head, [migration, group]] as const);
    }),
  );
}
