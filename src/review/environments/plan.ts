import { LIMITS } from "../../limits.ts";
import { isAutoVarFile, isConfigurationFile } from "../../terraform/files.ts";
import type { Unit } from "../load/units.ts";
import { terraformUnits } from "../load/units.ts";
import type { Gap } from "../result.ts";
import type { Review } from "../review.ts";
import { linkTargets } from "../scope/links.ts";
import { ModuleIndex } from "../scope/module-index.ts";
import type { Scope } from "../scope/scope.ts";
import { absentFiles, configuredFor, flagSources, hasVarFileFlag, isConfigured } from "./configured.ts";
import { Discovery } from "./discovery.ts";
import type { Environment } from "./environment.ts";
import { environmentName, filesOf, isCalled, NO_FLAGS, withSources } from "./environment.ts";
import { withHeirs } from "./heirs.ts";
import type { TerragruntPlan } from "./terragrunt-units.ts";
import { planTerragrunt } from "./terragrunt-units.ts";
/** The Terraform units of one review: each root module in each of its environments. */
export class EnvironmentPlan {
  readonly gaps: Gap[] = [];
  /** Root modules that are in scope only for their var files. */
  #forVarFiles: readonly string[] = [];
  #count = 0;

  private constructor(
    private readonly review: Review,
    readonly terragrunt: TerragruntPlan,
    private readonly discovery: Discovery,
    private readonly flags: Environment["sources"],
  ) {}

  static async open(review: Review, scope: Scope): Promise<EnvironmentPlan> {
    const [terragrunt, flags] = await Promise.all([planTerragrunt(review, scope), flagSources(review)]);
    const isExplicit = hasVarFileFlag(review);
    // Terraform loads the target of a link such as `common.auto.tfvars` by itself, so it is no environment.
    const linked = new Set((await linkTargets(review.head, isAutoVarFile)).values());
    const discovery = new Discovery(
      review,
      (path) => !isExplicit && !linked.has(path) && !terragrunt.reads.has(path) && !isConfigured(review, path),
    );
    const plan = new EnvironmentPlan(review, terragrunt, discovery, flags);
    const roots = [...(await discovery.touchedRoots()), ...(await plan.#rootsOfNamedFiles())];
    plan.#forVarFiles = [...new Set(roots)].filter(
      (it) => !scope.roots.includes(it) && review.head.directories.has(it),
    );
    plan.gaps.push(...terragrunt.gaps, ...discovery.gaps);
    return plan;
  }

  /** The units for the scope's roots, for touched var files and for Terragrunt. */
  async units(roots: readonly Unit[]): Promise<Unit[]> {
    const { review, terragrunt } = this;
    const wrapped = terragrunt.units.flatMap((unit) => {
      const configured = configuredFor(review, unit.environment?.terragrunt ?? "");
      const merged = configured.map((it) => ({ ...unit.environment, ...it, isNew: unit.environment?.isNew ?? false }));
      return (merged.length > 0 ? merged : [unit.environment ?? NO_FLAGS]).map((it) => ({
        ...unit,
        environment: withSources(it, this.flags),
      }));
    });
    const all = [...roots, ...(await terraformUnits(review, this.#forVarFiles, []))].filter(
      ({ head = "" }) => !terragrunt.modules.has(head),
    );
    const isReached = ({ head = "", environment = NO_FLAGS }: Unit): boolean =>
      !this.#forVarFiles.includes(head) ||
      [...filesOf(environment, "base"), ...filesOf(environment, "head")].some((it) => review.touched.has(it));
    const units = this.admit([...(await this.expand(all)).filter(isReached), ...wrapped]);
    this.gaps.push(...absentFiles(review, units));
    return withHeirs(units);
  }

  /** Each root module once for each of its environments. */
  async expand(roots: readonly Unit[]): Promise<Unit[]> {
    const { review, discovery, flags } = this;
    await discovery.prepare(roots.flatMap(({ head }) => head ?? []));
    return roots.flatMap((unit) => {
      const configured = configuredFor(review, unit.head ?? "");
      const environments = configured.length > 0 ? configured : discovery.environmentsOf(unit.head ?? "");
      const name = hasVarFileFlag(review) ? review.settings.environment : undefined;
      return environments.map((it) => ({
        ...unit,
        hasNamedSiblings: environments.length > 1,
        environment: withSources({ ...it, name: it.name ?? name }, flags),
      }));
    });
  }

  ownersOf(path: string): number {
    if (this.terragrunt.reads.has(path)) return this.terragrunt.readersOf(path);
    if (!isConfigured(this.review, path)) return this.discovery.rootsOf(path).length;
    const modules = [...this.review.head.directories].filter(([, files]) => files.some(isConfigurationFile));
    return modules.filter(([root]) => configuredFor(this.review, root).some((it) => filesOf(it, "head").includes(path)))
      .length;
  }

  /** Leaves out the environments past the bound, and says so once. */
  admit(units: readonly Unit[]): Unit[] {
    return units.filter(({ head = "", environment }) => {
      const [name, wanted] = [environmentName(environment), this.review.settings.environment];
      if (name === undefined || (wanted !== undefined && isCalled(name, wanted))) return true;
      this.#count += 1;
      if (this.#count === LIMITS.environments + 1) {
        const reason = `only the first ${LIMITS.environments} environments were reviewed, up to ${name}; choose one with --environment`;
        this.gaps.push({ file: head || ".", reason, kind: "unplaced" });
      }
      return this.#count <= LIMITS.environments;
    });
  }

  /** The root modules that may get a touched var file from the configuration or the command line. */
  async #rootsOfNamedFiles(): Promise<string[]> {
    const { review } = this;
    const isFlag = (path: string): boolean => review.flags.some((it) => "file" in it && it.file === path);
    const touched = new Set([...review.touched].filter((it) => isFlag(it) || isConfigured(review, it)));
    if (touched.size === 0 || !review.base) return [];
    const index = new ModuleIndex(review);
    const getsOne = (root: string): boolean =>
      [...touched].some(isFlag) ||
      configuredFor(review, root).some((it) => filesOf(it, "head").some((file) => touched.has(file)));
    const candidates = [...index.files.keys()].filter(getsOne);
    await index.read(candidates.slice(0, review.head.tree.searchBudget));
    const roots = candidates.filter((it) => index.isEvidentlyRoot(it) || index.callersOf(it).length === 0);
    const wrapped = this.terragrunt.units.some(({ environment }) => getsOne(environment?.terragrunt ?? ""));
    if (roots.length === 0 && !wrapped)
      for (const file of touched)
        this.gaps.push({ file, reason: "no root module is in the environment that it belongs to", kind: "unplaced" });
    return roots;
  }
}
