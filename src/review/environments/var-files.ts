import { posix } from "node:path";
import { LIMITS } from "../../limits.ts";
import { SourceFile, textOf } from "../../source/file.ts";
import type { Problem } from "../../source/problem.ts";
import { ancestorsOf, directoryOf, isWithin, type Snapshot, Unreadable } from "../../source/snapshot.ts";
import { isAutoVarFile, isConfigurationFile, isModuleFile, isVarFile } from "../../terraform/files.ts";
import { readModule } from "../../terraform/module.ts";
import type { ParseCache } from "../../terraform/parse-cache.ts";
import { readVarFile } from "../../terraform/root-inputs.ts";
import { isDemonstration } from "../scope/samples.ts";
import { isNoEnvironment, isShared, namesRoot } from "./var-file-names.ts";

const BACKEND_SETTING =
  /^(address|bucket|container_name|dynamodb_table|encrypt|key|kms_key_id|prefix|profile|region|resource_group_name|role_arn|storage_account_name|use_lockfile|workspace_key_prefix)$/;

/** Works out, for one side, which root module each var file that Terraform does not load by itself is for. */
export class VarFiles {
  readonly paths: readonly string[];
  readonly #modules: readonly string[];
  readonly #roots = new Map<string, readonly string[]>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly parse: ParseCache,
    isFree: (path: string) => boolean,
  ) {
    const all = [...snapshot.entries.keys()].filter((it) => isVarFile(it) && isFree(it));
    const isModule = (folder: string): boolean => snapshot.directories.get(folder)?.some(isConfigurationFile) ?? false;
    this.#modules = all.length > 0 ? [...snapshot.directories.keys()].filter(isModule) : [];
    const rootNames = new Set(this.#modules.map((it) => posix.basename(it)));
    this.paths = all.filter(
      (path) =>
        !(isAutoVarFile(path) && isModule(directoryOf(path))) &&
        !isNoEnvironment(path, ancestorsOf(path).find(isModule), rootNames),
    );
  }

  /** The text of each value that a file sets. It is a problem if the file cannot be read. */
  valuesIn(path: string): Map<string, string> | Problem {
    const file = this.snapshot.get(path);
    if (file instanceof Unreadable) return { file: path, reason: file.reason };
    if (!(file instanceof SourceFile)) return new Map();
    const attributes = readVarFile(file, this.parse);
    if (!(attributes instanceof Map)) return attributes;
    return new Map(Array.from(attributes, ([name, { value }]) => [name, textOf(file.span(value)).replace(/\s/g, "")]));
  }

  keysOf(path: string): string[] {
    const values = this.valuesIn(path);
    return values instanceof Map ? [...values.keys()] : [];
  }

  /** Whether it holds nothing but what `terraform init -backend-config` takes. */
  isBackendSettings(path: string): boolean {
    const keys = this.keysOf(path);
    return keys.every((it) => BACKEND_SETTING.test(it)) && keys.some((it) => /^(key|prefix|address)$/.test(it));
  }

  /** The files that may, by their paths alone, be for one of these roots. */
  near(roots: ReadonlySet<string>): string[] {
    return this.paths.filter((path) =>
      this.#candidates(path)
        .flat()
        .some((it) => roots.has(it)),
    );
  }

  /** After `resolve`. A shared file is also for the roots of the files around and below it. */
  rootsOf(path: string): readonly string[] {
    return [...new Set(this.#served(path).flatMap((it) => this.#roots.get(it) ?? []))];
  }

  async resolve(paths: readonly string[]): Promise<void> {
    let open = [...new Set(paths.flatMap((it) => this.#served(it)))].filter((it) => !this.#roots.has(it));
    // Each further round reads modules that are less likely, and is seldom needed.
    for (let round = 0; round < 3 && open.length > 0; round += 1) {
      const modules = new Set(open.flatMap((path) => this.#candidates(path)[round] ?? []));
      const files = [...modules].flatMap((it) => this.snapshot.directories.get(it)?.filter(isModuleFile) ?? []);
      await this.snapshot.load([...open, ...files]);
      const declared = new Map(Array.from(modules, (it) => [it, readModule(this.snapshot, it, this.parse)?.variables]));
      for (const path of open) {
        const keys = this.isBackendSettings(path) ? [] : this.keysOf(path);
        const share = (module: string): number =>
          keys.filter((it) => declared.get(module)?.has(it)).length / keys.length;
        const fitting = this.#candidates(path)[round]?.filter((it) => share(it) >= 0.5) ?? [];
        // Away from the file, a guess between two roots would give one of them values that it never gets.
        const [best, second] = round === 0 ? fitting.slice(0, 1) : fitting.sort((a, b) => share(b) - share(a));
        if (best !== undefined && (second === undefined || share(second) < share(best))) this.#roots.set(path, [best]);
      }
      open = open.filter((it) => !this.#roots.has(it));
    }
    for (const path of open) this.#roots.set(path, []);
  }

  #served(path: string): string[] {
    return isShared(path)
      ? this.paths.filter((it) => it === path || (!isShared(it) && isWithin(directoryOf(path), it)))
      : [path];
  }

  /** The modules above it, nearest first; then those nearby that its path names; then the others nearby. */
  #candidates(path: string): readonly (readonly string[])[] {
    const { above, nearby } = this.#around(directoryOf(path));
    const named = nearby.filter((it) => path.includes(posix.basename(it)) && namesRoot(path, it));
    return [above, named, nearby.length <= LIMITS.rootsNearVarFile ? nearby : []];
  }

  readonly #folders = new Map<string, { above: string[]; nearby: string[] }>();

  #around(folder: string): { above: string[]; nearby: string[] } {
    const known = this.#folders.get(folder);
    if (known) return known;
    const way = [folder, ...ancestorsOf(folder)];
    const isOther = (module: string): boolean =>
      !way.includes(module) && !/(^|\/)modules\//.test(module) && !isDemonstration(module);
    const nearby = way
      .map((top) => this.#modules.filter((it) => isWithin(top, it) && isOther(it)))
      .find((it) => it.length > 0);
    const found = { above: way.filter((it) => this.#modules.includes(it)), nearby: nearby ?? [] };
    this.#folders.set(folder, found);
    return found;
  }
}
