import { groupBy } from "../../group-by.ts";
import { keyOfObject } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import { readPlainYaml } from "../../objects/plain-yaml.ts";
import { emptyRoot, type Root } from "../../objects/root.ts";
import type { Side } from "../../source/file.ts";
import { SourceFile } from "../../source/file.ts";
import { type Snapshot, Unreadable } from "../../source/snapshot.ts";
import { isConfigurationFile } from "../../terraform/files.ts";
import { ParseCache } from "../../terraform/parse-cache.ts";
import type { Evaluation } from "../../terraform/run.ts";
import type { Setup } from "../../terraform/setup.ts";
import type { Environment } from "../environments/environment.ts";
import { NO_FLAGS } from "../environments/environment.ts";
import type { Review } from "../review.ts";
import { loadRoots, loadTerragruntUnits } from "./load-roots.ts";

/** What is compared as a whole: a root module, or a plain YAML file. It holds no text, so thousands can be kept. */
export interface Unit {
  readonly kind: "terraform" | "yaml";
  readonly head: string | undefined;
  /** Differs from `head` when the folder was renamed. */
  readonly base: string | undefined;
  /** For a root module. Without one, it runs without flags. */
  readonly environment?: Environment;
  /** The root has other environments, with names. */
  readonly hasNamedSiblings?: boolean;
  /** The environments that this change gives a root which had none. */
  readonly heirs?: readonly Unit[];
  /** The unit that this one was made from, by trying a value that its text names. */
  readonly variedFrom?: Unit;
  /** It is the first of its line in which every selector that needs a value has one. */
  readonly isFirstReal?: boolean;
  /** Plain YAML objects that left another file in this change. */
  readonly movedIn?: ReadonlyMap<string, readonly KubeObject[]>;
}

export interface Sides {
  readonly unit: Unit;
  readonly base: Root | undefined;
  readonly head: Root | undefined;
  /** What kind of template the head's file is, if it is one. */
  readonly template?: string | undefined;
}

const BATCH = 40;

/** A few units at a time, so that their syntax trees can be let go. */
export async function* loadUnits(
  review: Review,
  units: readonly Unit[],
  head: Snapshot = review.head,
): AsyncGenerator<Sides> {
  const size = review.base ? BATCH * 5 : BATCH;
  for (let start = 0; start < units.length; start += size) {
    const batch = units.slice(start, start + size);
    const parse = units.length > batch.length ? new ParseCache() : review.parse;
    const load = async (snapshot: Snapshot | undefined, side: Side): Promise<Map<Unit, Root | string | undefined>> => {
      if (!snapshot) return new Map();
      const [modules = [], files = []] = ["terraform", "yaml"].map((kind) =>
        batch.filter((it) => it.kind === kind && it[side] !== undefined),
      );
      const evaluation = { ...review, parse };
      const setups = await setupsOf(snapshot, modules, side, evaluation);
      const roots = await loadRoots(snapshot, setups, evaluation, review.settings.providerVersion);
      const documents = await loadYaml(
        snapshot,
        files.flatMap((it) => it[side] ?? []),
        parse,
      );
      return new Map([
        ...modules.map((unit, index) => [unit, roots[index]] as const),
        ...files.map((unit) => [unit, documents.get(unit[side] ?? "")] as const),
      ]);
    };
    const [before, after] = await Promise.all([load(review.base, "base"), load(head, "head")]);
    for (const unit of batch) {
      const [old, current] = [before.get(unit), after.get(unit)];
      const root = typeof current === "string" ? undefined : current;
      const base = withMovedIn(typeof old === "string" ? undefined : old, root, unit);
      yield { unit, base, head: root, template: typeof current === "string" ? current : undefined };
    }
  }
}

/** Terragrunt's files are read anew, since a fix that is being tried may have edited them. */
async function setupsOf(
  snapshot: Snapshot,
  units: readonly Unit[],
  side: Side,
  evaluation: Evaluation,
): Promise<Setup[]> {
  const environments = units.map(({ environment = NO_FLAGS }) =>
    side === "base" && environment.isNew ? NO_FLAGS : environment,
  );
  const folders = [...new Set(environments.flatMap(({ terragrunt }) => terragrunt ?? []))];
  const wrappers = await loadTerragruntUnits(snapshot, folders, evaluation);
  return environments.map(({ sources, workspace, chosen, terragrunt }, index) => {
    const wrapper = terragrunt === undefined ? undefined : wrappers[folders.indexOf(terragrunt)];
    return {
      directory: units[index]?.[side] ?? "",
      sources: [...(wrapper?.sources ?? []), ...sources[side]],
      workspace,
      chosen,
      wrapper,
    };
  });
}

async function loadYaml(
  snapshot: Snapshot,
  paths: readonly string[],
  parse: ParseCache,
): Promise<Map<string, Root | string>> {
  await snapshot.load(paths);
  const roots = new Map<string, Root | string>();
  for (const path of paths) {
    const file = snapshot.get(path);
    const root = file instanceof SourceFile ? readPlainYaml(file, parse) : undefined;
    if (root !== undefined) roots.set(path, root);
    if (file instanceof Unreadable) roots.set(path, emptyRoot(path, [{ file: path, reason: file.reason }]));
  }
  return roots;
}

function withMovedIn(base: Root | undefined, head: Root | undefined, { movedIn }: Unit): Root | undefined {
  const moved = head?.objects.flatMap(({ address }) => movedIn?.get(address) ?? []) ?? [];
  if (!moved[0]) return base;
  return { ...(base ?? emptyRoot(moved[0].blocks[0].file.path)), objects: [...(base?.objects ?? []), ...moved] };
}

export async function yamlUnits(review: Review, paths: readonly string[]): Promise<Unit[]> {
  const pathIn = (snapshot: Snapshot | undefined, path: string): string | undefined =>
    snapshot?.entries.has(path) ? path : undefined;
  const units = paths.map(
    (path): Unit => ({ kind: "yaml", head: pathIn(review.head, path), base: pathIn(review.base, path) }),
  );
  const vanished: KubeObject[] = [];
  const hadObjects = units.length > 1 ? units.filter((unit) => unit.base !== undefined) : [];
  for await (const { base, head } of loadUnits(review, hadObjects)) {
    const kept = new Set(head?.objects.map(({ address }) => address));
    for (const object of base?.objects ?? []) if (!kept.has(object.address)) vanished.push(object);
  }
  const movedIn = groupBy(vanished, ({ address }) => address);
  return units.filter((unit) => unit.head !== undefined).map((unit) => ({ ...unit, movedIn }));
}

/** Pairs each root with the same directory of the base, or with one that is gone and held the same objects. */
export async function terraformUnits(
  review: Review,
  roots: readonly string[],
  gone: readonly string[],
): Promise<Unit[]> {
  const wasThere = (directory: string): boolean =>
    review.base?.directories.get(directory)?.some(isConfigurationFile) ?? false;
  const units = roots.map((head): Unit => ({ kind: "terraform", head, base: wasThere(head) ? head : undefined }));
  const deleted = gone.filter(wasThere).map((base): Unit => ({ kind: "terraform", head: undefined, base }));
  const added = units.filter((unit) => unit.base === undefined);
  const renamed =
    deleted.length > 0 && added.length > 0 ? await renamedFolders(review, deleted, added) : new Map<Unit, Unit>();
  const taken = new Set(renamed.values());
  return [
    ...units.map((unit) => ({ ...unit, base: unit.base ?? renamed.get(unit)?.base })),
    ...deleted.filter((it) => !taken.has(it)),
  ];
}

async function renamedFolders(
  review: Review,
  deleted: readonly Unit[],
  added: readonly Unit[],
): Promise<Map<Unit, Unit>> {
  const contents = new Map<Unit, Set<string>>();
  for await (const { unit, base, head } of loadUnits(review, [...deleted, ...added])) {
    contents.set(unit, new Set((head ?? base)?.objects.map((it) => keyOfObject(it) ?? it.address)));
  }
  const likeness = (old: Unit, current: Unit): number => {
    const [before = new Set<string>(), after = new Set<string>()] = [contents.get(old), contents.get(current)];
    const overlap = [...before].filter((it) => after.has(it)).length / Math.max(1, before.size, after.size);
    const sharedNames = old.base?.split("/").filter((name) => current.head?.split("/").includes(name)).length ?? 0;
    return overlap < 0.5 ? 0 : overlap + sharedNames / 100;
  };
  const candidates = deleted.flatMap((old) =>
    added.map((current) => ({ old, current, score: likeness(old, current) })).filter(({ score }) => score > 0),
  );
  const pairs = new Map<Unit, Unit>();
  const taken = new Set<Unit>();
  for (const { old, current } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(old) || pairs.has(current)) continue;
    pairs.set(current, old);
    taken.add(old);
  }
  return pairs;
}
