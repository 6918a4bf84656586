import { posix } from "node:path";
import { LIMITS } from "../../limits.ts";
import { SourceFile } from "../../source/file.ts";
import { ancestorsOf, directoryOf, type Snapshot } from "../../source/snapshot.ts";
import { isAutoVarFile, isConfigurationFile } from "../../terraform/files.ts";
import { TOO_MANY_ROUNDS } from "../../terraform/rounds.ts";
import { UNIT_FILE } from "../../terragrunt/file.ts";
import type { TerragruntUnit } from "../../terragrunt/unit.ts";
import { Cursor, identifyingText } from "../../value/cursor.ts";
import { betweenHoles } from "../../value/unknown.ts";
import { loadTerragruntUnits } from "../load/load-roots.ts";
import type { Unit } from "../load/units.ts";
import type { RemoteCall } from "../report/remote-modules.ts";
import { mayManageKubernetes } from "../report/remote-modules.ts";
import type { Gap } from "../result.ts";
import type { Review } from "../review.ts";
import { sortByNearness } from "../scope/module-index.ts";
import type { Scope } from "../scope/scope.ts";
import { NO_FLAGS } from "./environment.ts";

const UNREAD_FILE = /(^|\/)terragrunt\.(stack\.hcl|values\.hcl|hcl\.json)$/;

export interface TerragruntPlan {
  /** Those that the change may reach. */
  readonly units: readonly Unit[];
  /** The modules that a unit runs, and ran before the change. They need no review by themselves. */
  readonly modules: ReadonlySet<string>;
  /** Every file that some unit reads. */
  readonly reads: ReadonlySet<string>;
  /** How many units of the head read a file. */
  readonly readersOf: (path: string) => number;
  readonly gaps: readonly Gap[];
  readonly remoteCalls: readonly RemoteCall[];
}

/** Reads the configuration of every unit, since any of them may include a touched file or run a touched module. */
export async function planTerragrunt(review: Review, { affected, touchedModules }: Scope): Promise<TerragruntPlan> {
  const { base, head, touched } = review;
  const all = touched.size > 0 ? unitFolders(head).filter((it) => !review.isIgnored(fileOf(it))) : [];
  const affordable = Math.min(LIMITS.environments, head.tree.searchBudget ?? Infinity);
  if (all.length > affordable) sortByNearness(all, [...touched]);
  const folders = all.slice(0, affordable);
  const configs = await loadTerragruntUnits(head, folders, review);
  const isTouched = (folder: string, unit: TerragruntUnit | undefined): boolean =>
    touchedModules.has(folder) || [fileOf(folder), ...(unit?.reads ?? [])].some((it) => touched.has(it));
  const reached = folders.flatMap((folder, index) => {
    const unit = configs[index];
    return isTouched(folder, unit) || (unit?.module !== undefined && affected.has(unit.module)) ? { folder, unit } : [];
  });
  const old = reached.filter(({ folder }) => base?.entries.has(fileOf(folder))).map(({ folder }) => folder);
  const before = new Map(
    base ? (await loadTerragruntUnits(base, old, review)).map((it, index) => [old[index], it]) : [],
  );

  const plan = { units: [] as Unit[], modules: new Set<string>(), gaps: [] as Gap[], remoteCalls: [] as RemoteCall[] };
  for (const { folder, unit } of reached) {
    if (unit?.module === undefined) {
      const problems = unit?.problems ?? [{ file: fileOf(folder), reason: TOO_MANY_ROUNDS }];
      plan.gaps.push(...problems.map((it): Gap => ({ ...it, kind: "failed" })));
      if (base && unit && problems.length === 0) plan.remoteCalls.push(...remoteCallOf(unit, head));
      continue;
    }
    const was = before.get(folder);
    for (const { file, reason } of was?.module === undefined ? (was?.problems ?? []) : [])
      plan.gaps.push({ file, reason: `not compared, as the base's version ${reason}`, kind: "failed" });
    const isNew = base !== undefined && was?.module === undefined;
    if (!isNew) plan.modules.add(unit.module);
    // Terraform files beside the unit are laid over its module, and are no root by themselves.
    if (folder !== unit.module) plan.modules.add(folder);
    plan.units.push({
      kind: "terraform",
      head: unit.module,
      base: was?.module ?? (base?.directories.has(unit.module) ? unit.module : undefined),
      environment: { ...NO_FLAGS, name: folder || ".", terragrunt: folder, isNew },
    });
  }
  for (const file of base ? touched : [])
    if (UNREAD_FILE.test(file) && head.entries.has(file))
      plan.gaps.push({ file, reason: "Terragrunt's stacks and its JSON syntax are not read", kind: "unplaced" });
  const [firstLeftOut] = all.slice(affordable);
  const mayReachOthers = [...touched].some(
    (it) => posix.basename(it) !== UNIT_FILE || !folders.includes(directoryOf(it)),
  );
  if (firstLeftOut !== undefined && mayReachOthers)
    plan.gaps.push({
      file: fileOf(firstLeftOut),
      reason: `only the nearest ${affordable} of ${all.length} Terragrunt units were read`,
      kind: "unplaced",
    });
  const reads = new Set([...configs, ...before.values()].flatMap((it) => [...(it?.reads ?? [])]));
  for (const folder of folders)
    for (const path of head.directories.get(folder)?.filter(isAutoVarFile) ?? []) reads.add(path);
  return { ...plan, reads, readersOf: (path) => configs.filter((it) => it?.reads.has(path)).length };
}

const fileOf = (folder: string): string => posix.join(folder, UNIT_FILE);

/** A `terragrunt.hcl` with others below it and no Terraform beside it is there to be included. */
export function unitFolders({ entries, directories }: Snapshot): string[] {
  const folders = [...directories.keys()].filter((it) => entries.has(it ? `${it}/${UNIT_FILE}` : UNIT_FILE));
  const parents = new Set(folders.flatMap(ancestorsOf));
  return folders.filter((it) => !parents.has(it) || directories.get(it)?.some(isConfigurationFile));
}

function remoteCallOf({ directory, source }: TerragruntUnit, head: Snapshot): RemoteCall[] {
  const file = head.get(fileOf(directory));
  const known = source && betweenHoles(identifyingText(new Cursor(source)) ?? "").join("");
  if (known === undefined || !(file instanceof SourceFile) || !mayManageKubernetes(known || posix.basename(directory)))
    return [];
  return [{ name: `the source of ${directory || "."}`, at: source?.at.file === file ? source.at : file.lineSpan(1) }];
}
