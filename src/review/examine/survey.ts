import { append } from "../../group-by.ts";
import { isResource } from "../../objects/object.ts";
import { isDocumentFile } from "../../objects/plain-yaml.ts";
import type { Root } from "../../objects/root.ts";
import { filesReadBy } from "../../objects/root.ts";
import { ancestorsOf } from "../../source/snapshot.ts";
import { EnvironmentFilter } from "../environments/filter.ts";
import { commonToHeirs } from "../environments/heirs.ts";
import { NamedValues } from "../environments/named-values.ts";
import { EnvironmentPlan } from "../environments/plan.ts";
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
  readonly #namedValues = new NamedValues();
  readonly #filter: EnvironmentFilter;
  #plan: EnvironmentPlan | undefined;
  #done = 0;
  #total = 0;

  constructor(
    private readonly review: Review,
    private readonly onProgress: ReviewRequest["onProgress"],
  ) {
    this.ledger = new Ledger(review);
    this.#filter = new EnvironmentFilter(review);
  }

  /** How many root modules or Terragrunt units get values from a file. */
  readonly ownersOf = (path: string): number => this.#plan?.ownersOf(path) ?? 0;

  async run(scope: Scope, paths: readonly string[]): Promise<void> {
    const { review, ledger } = this;
    const { roots, gone, touchedModules, unsearched } = scope;
    for (const problem of unsearched) ledger.note("unknown", problem);
    const plan = await EnvironmentPlan.open(review, scope);
    this.#plan = plan;
    const folders = await terraformUnits(review, roots, gone);
    const units = await plan.units(folders.filter((it) => it.head !== undefined));
    const yamlPaths = paths.filter(isDocumentFile);
    const touchedFolders = new Set(paths.flatMap(ancestorsOf));
    const isAffected = (root: Root | undefined): boolean =>
      root?.run !== undefined &&
      ([...root.run.modules.keys()].some((it) => touchedModules.has(it)) ||
        [...root.run.reads].some((it) => review.touched.has(it)) ||
        [...root.run.listings].some((it) => touchedFolders.has(it)));
    this.#total = units.length + yamlPaths.length;
    await this.#visit(
      units,
      ({ unit, base, head }) => touchedModules.has(unit.head ?? "") || [base, head].some(isAffected),
    );

    // A call that is commented out, or a cycle of calls, leaves a module that no root has reached.
    const missed = [...touchedModules].filter((it) => !gone.includes(it) && !this.#reached.head.has(it));
    for (const directory of review.settings.environment === undefined ? missed : []) {
      if (this.#reached.head.has(directory) || plan.terragrunt.modules.has(directory)) continue;
      await this.#visit(plan.admit(await plan.expand(await terraformUnits(review, [directory], []))));
    }
    await this.#visitDeleted(folders.filter((it) => it.head === undefined));
    for (const { kind, ...problem } of [...plan.gaps, ...this.#namedValues.gaps]) ledger.note(kind, problem);
    for (const call of plan.terragrunt.remoteCalls) ledger.noteRemote(call);
    this.#filter.assertKnown();
    await this.#visit(
      await yamlUnits(
        review,
        yamlPaths.filter((it) => !this.#loadedByManifests.has(it)),
      ),
    );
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
    const varied: Unit[] = [];
    for await (const sides of loadUnits(this.review, units)) {
      this.#done += 1;
      this.onProgress?.(this.#done, Math.max(this.#done, this.#total));
      // A named value may read files that the unit did not read without it.
      const isAccepted = accepts(sides);
      const { units: more, isUnreal } = this.#namedValues.vary(sides);
      varied.push(...more);
      if (!isAccepted) continue;
      const { unit, head } = sides;
      if (head?.run) this.review.selection.offer(unit.environment?.terragrunt ?? head.path, () => filesReadBy(head));
      if (!isUnreal && this.#filter.wants(sides.unit, more)) {
        const examination = await commonToHeirs(this.review, await examine(this.review, sides));
        this.ledger.record(examination);
        if (examination.sightings.length > 0) this.examinations.push(examination);
      }
      this.#remember(sides, isUnreal);
    }
    if (varied.length > 0) await this.#visit(this.#plan?.admit(varied) ?? [], accepts);
  }

  #remember(sides: Sides, isUnreal: boolean): void {
    for (const side of ["base", "head"] as const) {
      for (const directory of sides[side]?.run?.modules.keys() ?? []) this.#reached[side].add(directory);
    }
    const { head, unit } = sides;
    if (!head?.objects.length || isUnreal) return;
    for (const path of filesReadBy(head)) {
      append(this.readers, path, unit);
    }
    for (const object of head.objects) {
      const kind = isResource(object) ? object.body.field("kind").span : undefined;
      if (kind) this.#loadedByManifests.add(kind.file.path);
    }
  }
}
