import { append } from "../../group-by.ts";
import { LIMITS } from "../../limits.ts";
import { isResource } from "../../objects/object.ts";
import { isDocumentFile } from "../../objects/plain-yaml.ts";
import type { Root } from "../../objects/root.ts";
import { filesReadBy } from "../../objects/root.ts";
import { SourceFile } from "../../source/file.ts";
import { ancestorsOf } from "../../source/snapshot.ts";
import { loadUnits, type Sides, terraformUnits, type Unit, yamlUnits } from "../load/units.ts";
import { Ledger } from "../report/ledger.ts";
import type { ReviewRequest } from "../request.ts";
import type { Review } from "../review.ts";
import type { Scope } from "../scope/scope.ts";
import { type Examination, examine } from "./examine.ts";

/** Examines every unit in scope, and keeps only those in which something was found. */
export class Survey {
  readonly examinations: Examination[] = [];
  readonly ledger: Ledger;
  /** The units that read each head file. */
  readonly readers = new Map<string, Unit[]>();
  readonly #reached = { base: new Set<string>(), head: new Set<string>() };
  readonly #loadedByManifests = new Set<string>();
  #done = 0;
  #total = 0;

  constructor(
    private readonly review: Review,
    private readonly onProgress: ReviewRequest["onProgress"],
  ) {
    this.ledger = new Ledger(review);
  }

  async run({ roots, gone, touchedModules, unsearched }: Scope, paths: readonly string[]): Promise<void> {
    const { review } = this;
    for (const problem of unsearched) this.ledger.note("unknown", problem);
    const units = await terraformUnits(review, roots, gone);
    const yamlPaths = await this.#worthParsing(paths.filter(isDocumentFile));
    const touchedFolders = new Set(paths.flatMap(ancestorsOf));
    const isAffected = (root: Root | undefined): boolean =>
      root?.run !== undefined &&
      ([...root.run.modules.keys()].some((it) => touchedModules.has(it)) ||
        [...root.run.reads].some((it) => review.touched.has(it)) ||
        [...root.run.listings].some((it) => touchedFolders.has(it)));
    this.#total = units.length + yamlPaths.length;
    await this.#visit(
      units.filter((it) => it.head !== undefined),
      ({ unit, base, head }) => touchedModules.has(unit.head ?? "") || [base, head].some(isAffected),
    );

    // A call that is commented out, or a cycle of calls, leaves a module that no root has reached.
    const missed = [...touchedModules].filter((it) => !gone.includes(it) && !this.#reached.head.has(it));
    await this.#visit(await terraformUnits(review, missed, []), ({ unit }) => !this.#reached.head.has(unit.head ?? ""));
    await this.#visitDeleted(units.filter((it) => it.head === undefined));
    await this.#visit(
      await yamlUnits(
        review,
        yamlPaths.filter((it) => !this.#loadedByManifests.has(it)),
      ),
    );
  }

  /** Parsing is most of a large audit, and for the other files it could only turn up syntax errors. */
  async #worthParsing(paths: string[]): Promise<string[]> {
    const { base, head, checks } = this.review;
    if (base || paths.length <= LIMITS.yamlFilesParsedInFull) return paths;
    const telltales = checks.filter(({ forms }) => forms.includes("yaml")).map(({ telltale }) => telltale);
    await head.load(paths);
    return paths.filter((path) => {
      const file = head.get(path);
      return !(file instanceof SourceFile) || telltales.some((it) => it?.test(file.text) ?? true);
    });
  }

  /** A module that is gone was a root only if nothing called it. */
  async #visitDeleted(units: readonly Unit[]): Promise<void> {
    for await (const { unit, base } of loadUnits(this.review, units)) {
      for (const directory of base?.run?.modules.keys() ?? [])
        if (directory !== unit.base) this.#reached.base.add(directory);
    }
    await this.#visit(units.filter((unit) => !this.#reached.base.has(unit.base ?? "")));
  }

  async #visit(units: readonly Unit[], accepts: (sides: Sides) => boolean = () => true): Promise<void> {
    for await (const sides of loadUnits(this.review, units)) {
      this.#done += 1;
      this.onProgress?.(this.#done, Math.max(this.#done, this.#total));
      if (!accepts(sides)) continue;
      const examination = examine(this.review, sides);
      this.ledger.record(examination);
      if (examination.sightings.length > 0) this.examinations.push(examination);
      this.#remember(sides);
    }
  }

  #remember(sides: Sides): void {
    for (const side of ["base", "head"] as const) {
      for (const directory of sides[side]?.run?.modules.keys() ?? []) this.#reached[side].add(directory);
    }
    const { head, unit } = sides;
    if (!head?.objects.length) return;
    for (const path of filesReadBy(head)) {
      append(this.readers, path, unit);
    }
    for (const object of head.objects) {
      const kind = isResource(object) ? object.body.field("kind").span : undefined;
      if (kind) this.#loadedByManifests.add(kind.file.path);
    }
  }
}
