import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import type { Problem } from "../source/problem.ts";
import { Address } from "../terraform/address.ts";
import type { Import } from "../terraform/imports.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import type { Run } from "../terraform/run.ts";
import type { KubeObject, Resource } from "./object.ts";
import { isResource } from "./object.ts";

/** The objects that are applied together: a root module with its children, or one plain YAML file. */
export interface Root {
  /** The root module's directory, or the YAML file. */
  readonly path: string;
  readonly objects: readonly KubeObject[];
  readonly modules: readonly ModuleInstance[];
  readonly imports: readonly Import[];
  readonly problems: readonly Problem[];
  /** The addresses, without keys, of blocks and modules that may have instances beyond `objects`. */
  readonly undecided: ReadonlySet<string>;
  readonly isOpenTofu?: boolean;
  /** Absent for plain YAML. */
  readonly run?: Run;
}

/** With a problem, it may have any object. */
export function emptyRoot(path: string, problems: readonly Problem[] = []): Root {
  const undecided = new Set(problems.length > 0 ? [String(Address.ROOT)] : []);
  return { path, objects: [], modules: [], imports: [], problems, undecided };
}

export function liveResources(root: Root | undefined): Resource[] {
  return root?.objects.filter(isResource).filter(({ dormant }) => !dormant) ?? [];
}

/** Works something out once for each root, which keeps a rule that relates objects linear. */
export function perRoot<T>(compute: (resources: readonly Resource[], root: Root) => T): (root: Root) => T {
  return cached((root: Root) => compute(liveResources(root), root));
}

export function filesReadBy({ run, path }: Root): string[] {
  if (!run) return [path];
  return [...[...run.modules.values()].flatMap((module) => module?.files.map((file) => file.path) ?? []), ...run.reads];
}

const importedBlocks = cached(({ imports }: Root) => groupBy(imports, ({ to }) => String(to.block)));

/** Whether an `import` block may adopt the object, so that it is in the cluster already. */
export function isImported(root: Root, object: KubeObject): boolean {
  return (
    isResource(object) &&
    (importedBlocks(root)
      .get(object.blockAddress)
      ?.some(({ to }) => to.mayBe(object.instance)) ??
      false)
  );
}
