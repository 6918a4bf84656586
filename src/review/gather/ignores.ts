import { SourceFile } from "../../source/file.ts";
import type { Problem } from "../../source/problem.ts";
import { problemAt } from "../../source/problem.ts";
import { directoryOf, type Snapshot } from "../../source/snapshot.ts";
import type { Sighting } from "../examine/sighting.ts";
import type { AddedIgnore } from "../result.ts";
import type { Review } from "../review.ts";
import type { Ignore } from "./ignore-comments.ts";
import { ignoresIn, ignoresOf, mistakesIn } from "./ignore-comments.ts";

/** The ignore comments of one change: which it adds, which count, and which are misspelt. */
export class Ignores {
  private constructor(
    private readonly added: ReadonlySet<Ignore>,
    readonly hints: readonly Problem[],
  ) {}

  static async find({ base, head, touched, isWanted, changedLines, ruleIds }: Review): Promise<Ignores> {
    const paths = [...touched].filter((path) => isWanted(path));
    const filesOf = async (side: Snapshot): Promise<SourceFile[]> => {
      await side.load(paths);
      return paths.map((path) => side.get(path)).filter((file) => file instanceof SourceFile);
    };
    const files = await filesOf(head);
    const hints = files
      .flatMap((file) => mistakesIn(file, ruleIds))
      .flatMap(({ span, hint }) => (changedLines.touches(span) ? problemAt(span, hint) : []));
    const after = base ? files.flatMap(ignoresIn) : [];
    const before = base && after.length > 0 ? (await filesOf(base)).flatMap(ignoresIn) : [];

    // A comment that only moves is not added. Among equal ones, those on untouched lines are the old ones.
    const isOld = (ignore: Ignore, anywhere: boolean): boolean => {
      const index = before.findIndex((it) => isAlike(it, ignore) && (anywhere || it.file === ignore.file));
      return index >= 0 && before.splice(index, 1).length > 0;
    };
    const added = after
      .toSorted((a, b) => Number(changedLines.touches(a.span)) - Number(changedLines.touches(b.span)))
      .filter((it) => !isOld(it, false))
      .filter((it) => !isOld(it, true));
    return new Ignores(new Set(added), hints);
  }

  get list(): AddedIgnore[] {
    return Array.from(this.added, ({ file, line, rule, reason }) => ({ file, line, rule, reason }));
  }

  isAdded(ignore: Ignore): boolean {
    return this.added.has(ignore);
  }

  /** The comment that hides a sighting, for choice one that the change adds. */
  hiding(sighting: Sighting): Ignore | undefined {
    const covering = ignoresOf(sighting);
    return (
      covering.find((it) => this.added.has(it)) ?? this.#besideDeletion(sighting) ?? covering.find((it) => !it.isOnce)
    );
  }

  /** A deleted resource has no block left, so a new comment that stands by itself in its module counts for it. */
  #besideDeletion({ check, at: { file } }: Sighting): Ignore | undefined {
    if (file.side !== "base") return undefined;
    return [...this.added].find(
      (it) => it.rule === check.id && it.target === undefined && directoryOf(it.file) === directoryOf(file.path),
    );
  }
}

function isAlike(a: Ignore, b: Ignore): boolean {
  return a.rule === b.rule && a.reason === b.reason && a.isOnce === b.isOnce;
}
