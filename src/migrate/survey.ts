import { groupBy } from "../group-by.ts";
import { LIMITS } from "../limits.ts";
import { isResource } from "../objects/object.ts";
import type { Root } from "../objects/root.ts";
import { KUBERNETES_PROVIDER } from "../providers/kubernetes/releases.ts";
import { nearestBuild, schemaOfType } from "../providers/kubernetes/schema.ts";
import { environmentName } from "../review/environments/environment.ts";
import { EnvironmentPlan } from "../review/environments/plan.ts";
import type { Unit } from "../review/load/units.ts";
import { loadUnits, terraformUnits } from "../review/load/units.ts";
import type { Review } from "../review/review.ts";
import { ModuleIndex } from "../review/scope/module-index.ts";
import { isDemonstration } from "../review/scope/samples.ts";
import { findScope } from "../review/scope/scope.ts";
import { positionOf, SourceFile } from "../source/file.ts";
import type { Problem } from "../source/problem.ts";
import { problemAt } from "../source/problem.ts";
import { joinInside } from "../source/snapshot.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import { isConfigurationFile, moduleFiles } from "../terraform/files.ts";
import type { Module } from "../terraform/module.ts";
import { argumentOf, moduleOfText, spanOf } from "../terraform/module.ts";
import type { Caller } from "../terraform/module-instance.ts";
import { anyCallOf, type ModuleInstance } from "../terraform/module-instance.ts";
import { chooseProvider } from "../terraform/requirements.ts";
import { UNIT_FILE } from "../terragrunt/file.ts";
import { code } from "../text/markdown.ts";
import type { Candidate, Top } from "./candidate.ts";
import { Catalogue } from "./catalogue.ts";
import { judgeInstance } from "./kinds.ts";
import { deprecatedIn, prepareModule } from "./modules.ts";
import { leaveMentioned, renameInTests } from "./test-files.ts";
import { topOf } from "./tops.ts";
import { recordUse } from "./uses.ts";

/** Every deprecated block that the folder holds or reaches, with all that its migration would take. */
export class MigrationSurvey {
  readonly catalogue = new Catalogue();
  readonly tops = new Map<string, Top>();
  /** The root modules that reach each module by a call. */
  readonly callers = new Map<string, Set<Top>>();
  /** Files that failed to load, and calls that leave the tree. They may hide deprecated blocks. */
  readonly unread = new Map<string, Problem>();
  readonly #prepared = new Set<string>();
  readonly #brokenIn = new Map<string, string>();
  readonly #reached = new Set<string>();

  private constructor(private readonly review: Review) {}

  static async of(review: Review, onProgress: (done: number, total: number) => void): Promise<MigrationSurvey> {
    const survey = new MigrationSurvey(review);
    const scope = await findScope(
      review,
      [...review.touched].filter((it) => isConfigurationFile(it) && review.isWanted(it)),
    );
    const plan = await EnvironmentPlan.open(review, scope);
    const units = await plan.units(await terraformUnits(review, scope.roots, []));
    let done = 0;
    for await (const { unit, head } of loadUnits(review, units)) {
      if (head) await survey.#visit(head, unit);
      onProgress(++done, units.length);
    }
    // A call that is commented out leaves a module that no root has reached.
    const missed = await terraformUnits(
      review,
      [...scope.touchedModules].filter((it) => !survey.#reached.has(it) && !plan.terragrunt.modules.has(it)),
      [],
    );
    for await (const { unit, head } of loadUnits(review, missed)) if (head) await survey.#visit(head, unit);

    for (const helper of await renameInTests(review.head, survey.catalogue, review.parse)) {
      const top = survey.tops.get(helper);
      if (top && !top.keepsState && isDemonstration(helper)) top.role = "sample";
    }
    await survey.#leaveBelowBroken();
    return survey;
  }

  async #visit(root: Root, unit: Unit): Promise<void> {
    const instances = root.modules.slice(0, 1);
    for (const instance of instances) {
      if (instances.length <= LIMITS.moduleInstances) instances.push(...this.#callsOf(instance));
      else
        this.#noteBroken(root.path, {
          file: root.path || ".",
          reason: `has more than ${LIMITS.moduleInstances} module calls`,
        });
    }
    const modules = [...new Set(instances.map(({ module }) => module))];
    for (const { directory, problems } of modules) {
      this.#reached.add(directory);
      for (const problem of problems) this.#noteBroken(directory, problem);
    }
    if (!modules.some((it) => deprecatedIn(it).length > 0)) return;

    const top = await topOf(root, unit, modules, this.tops.get(root.path));
    this.tops.set(root.path, top);
    for (const instance of instances.toReversed()) await this.#prepare(instance);
    for (const text of root.run?.setup.wrapper?.generated ?? [])
      leaveMentioned(this.catalogue.in(root.path), { path: `${unit.environment?.terragrunt}/${UNIT_FILE}`, text });

    const version = this.review.settings.providerVersion ?? providerVersionOf(root, modules);
    const objects = groupBy(root.objects.filter(isResource), ({ blockAddress }) => blockAddress);
    const environment = environmentName(unit.environment) ?? "";
    for (const module of instances) {
      const { directory } = module.module;
      if (module.caller) this.callers.set(directory, (this.callers.get(directory) ?? new Set<Top>()).add(top));
      for (const declaration of deprecatedIn(module.module)) {
        const candidate = this.catalogue.declare(directory, declaration[0]);
        const own = objects.get(module.prefix + candidate.address) ?? [];
        leaveIfProviderLacks(candidate, version, top);
        for (const object of own) judgeInstance(object, candidate);
        if (!candidate.isData) recordUse(candidate, { top, environment, module, declaration, objects: own });
        if (module.callers.some(hasComputedCall))
          candidate.leave(
            "The source of a module on the way to it is computed, so other inputs may choose another module.",
            "blocks",
          );
      }
    }
  }

  #callsOf(parent: ModuleInstance): ModuleInstance[] {
    const { directory, calls } = parent.module;
    return [...calls].flatMap(([name, declaration]) => {
      const child = anyCallOf(parent, name);
      const source = String(constantOf(argumentOf(declaration, "source")?.node.value));
      if (child) this.catalogue.link(directory, name, child.module.directory);
      else if (source.startsWith("../") && joinInside(directory, source) === undefined) {
        const at = spanOf(declaration[0]);
        this.unread.set(
          positionOf(at),
          problemAt(at, `module.${name} lies outside the folder; run this on one that holds both`),
        );
      }
      return child ?? [];
    });
  }

  async #prepare(instance: ModuleInstance): Promise<void> {
    const { directory, files } = instance.module;
    const key = files.map(({ path }) => path).join("\n") + directory;
    if (this.#prepared.has(key)) return;
    this.#prepared.add(key);
    prepareModule(instance, this.catalogue);

    // OpenTofu reads x.tofu in place of x.tf, which Terraform still reads.
    const { head } = this.review;
    const all = head.directories.get(directory)?.filter(isConfigurationFile) ?? [];
    const read = new Set(moduleFiles(all));
    const hidden = all.filter((it) => !read.has(it));
    await head.load(hidden);
    for (const file of hidden.map((it) => head.get(it)))
      if (file instanceof SourceFile) leaveMentioned(this.catalogue.in(directory), file);
  }

  #noteBroken(directory: string, problem: Problem): void {
    this.#brokenIn.set(directory, problem.file);
    if (this.review.isWanted(problem.file)) this.unread.set(problem.file, problem);
  }

  /** A file that failed to load may name any block of its module, and may call other modules. */
  async #leaveBelowBroken(): Promise<void> {
    const index = new ModuleIndex(this.review);
    await index.read(this.#brokenIn.keys());
    for (const [directory, file] of this.#brokenIn) {
      const called = [...this.#reached].filter((it) => index.callersOf(it).includes(directory));
      for (const candidate of [directory, ...called].flatMap((it) => this.catalogue.below(it)))
        candidate.leave(`${code(file)} cannot be read, and may use it. Mend that file, and run this again.`);
    }
  }
}

function hasComputedCall({ declaration }: Caller): boolean {
  return constantOf(argumentOf(declaration, "source")?.node.value) === undefined;
}

function providerVersionOf({ run }: Root, modules: readonly Module[]): string {
  const generated = run?.setup.wrapper?.generated.map((it) => moduleOfText(it, run.parse)) ?? [];
  return chooseProvider(KUBERNETES_PROVIDER, modules[0] as Module, [...modules, ...generated]).version;
}

function leaveIfProviderLacks(candidate: Candidate, version: string, { directory }: Top): void {
  const since = schemaOfType(candidate.successor, nearestBuild(version))?.addedIn;
  if (since)
    candidate.leave(
      `${code(directory || ".")} has provider ${version}, and ${code(candidate.successor)} needs ${since}. Upgrade to 2.38, and run this again.`,
    );
}
