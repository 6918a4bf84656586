import { append } from "../../group-by.ts";
import type { Side } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import { isAutoVarFile, moduleFiles } from "../../terraform/files.ts";
import { argumentOf, readModule } from "../../terraform/module.ts";
import type { Gap } from "../result.ts";
import type { Review } from "../review.ts";
import type { Environment } from "./environment.ts";
import { NO_FLAGS, withSources } from "./environment.ts";
import type { ValuesByFile } from "./moved-values.ts";
import { movedValues } from "./moved-values.ts";
import { filesByEnvironment } from "./var-file-names.ts";
import { VarFiles } from "./var-files.ts";

const SIDES = ["base", "head"] as const;

/** Finds the environments that var files make, without configuration. */
export class Discovery {
  readonly #sides: Partial<Record<Side, VarFiles>> & { readonly head: VarFiles };
  /** The touched var files that could not be reviewed. */
  readonly gaps: Gap[] = [];

  /** `isFree` tells the files that neither the configuration nor Terragrunt has a use for. */
  constructor(
    private readonly review: Review,
    isFree: (path: string) => boolean,
  ) {
    const { base, head, parse, isIgnored } = review;
    const open = (snapshot: Snapshot): VarFiles => new VarFiles(snapshot, parse, (it) => isFree(it) && !isIgnored(it));
    this.#sides = { head: open(head), ...(base && { base: open(base) }) };
  }

  /** The root modules that the touched var files are for. */
  async touchedRoots(): Promise<string[]> {
    const { review } = this;
    const touched = this.#sides.head.paths.filter((it) => review.touched.has(it));
    const lost = this.#sides.base?.paths.filter((it) => !review.head.entries.has(it)) ?? [];
    await this.#resolve(() => [...touched, ...lost]);
    for (const path of touched) {
      const [before, after] = SIDES.map((side) => this.#sides[side]?.valuesIn(path));
      const isIdle =
        SIDES.every((side) => !this.#sides[side]?.keysOf(path).length) || this.#sides.head.isBackendSettings(path);
      if (after && !(after instanceof Map)) this.gaps.push({ ...after, kind: "failed" });
      else if (before && !(before instanceof Map))
        this.gaps.push({ file: path, reason: `not compared, as the base's version ${before.reason}`, kind: "failed" });
      else if (review.base && !isIdle && this.rootsOf(path).length === 0)
        this.gaps.push({
          file: path,
          reason: "it fits no root module by itself; list it under `environments` in the configuration",
          kind: "unplaced",
        });
    }
    return [...new Set([...touched, ...lost].flatMap((it) => this.rootsOf(it)))];
  }

  /** Reads what `environmentsOf` needs for these roots. */
  async prepare(roots: readonly string[]): Promise<void> {
    const wanted = new Set(roots);
    await this.#resolve((files) => files.near(wanted));
    for (const side of SIDES) {
      const snapshot = this.review[side];
      if (this.#sides.head.paths.length > 0) await snapshot?.load(roots.flatMap((it) => autoFilesOf(snapshot, it)));
      for (const path of this.#sides[side]?.paths ?? []) {
        const isReadable = this.rootsOf(path).length > 0 && this.#sides[side]?.valuesIn(path) instanceof Map;
        for (const root of isReadable ? this.rootsOf(path) : []) append(this.#byRoot[side], root, path);
      }
    }
  }

  readonly #byRoot = { base: new Map<string, string[]>(), head: new Map<string, string[]>() };

  rootsOf(path: string): string[] {
    return [...new Set(SIDES.flatMap((side) => this.#sides[side]?.rootsOf(path) ?? []))];
  }

  /** With the module as it runs without flags, unless the var files show that nobody runs it so. */
  environmentsOf(root: string): Environment[] {
    const { review } = this;
    const files = { base: this.#byRoot.base.get(root) ?? [], head: this.#byRoot.head.get(root) ?? [] };
    if (files.head.length === 0) return [NO_FLAGS];
    const auto = { base: autoFilesOf(review.base, root), head: autoFilesOf(review.head, root) };
    const valuesOn = (side: Side): ValuesByFile =>
      new Map(
        [...auto[side], ...files[side]].flatMap((path) => {
          const values = this.#sides[side]?.valuesIn(path);
          return values instanceof Map ? [[path, values] as const] : [];
        }),
      );
    const values = { base: valuesOn("base"), head: valuesOn("head") };
    const environment = (name: string | undefined, base: readonly string[], head: readonly string[]): Environment => {
      const own = { name, sources: { base: base.map((file) => ({ file })), head: head.map((file) => ({ file })) } };
      const isTouched =
        review.base && [...auto.base, ...auto.head, ...base, ...head].some((it) => review.touched.has(it));
      return isTouched
        ? withSources(own, movedValues({ base: [...auto.base, ...base], head: [...auto.head, ...head] }, values))
        : own;
    };

    const [before, after] = [filesByEnvironment(files.base, root), filesByEnvironment(files.head, root)];
    const named = Array.from(after, ([name, head]): Environment => {
      // `prod` may have been renamed to `production`.
      const isRenamed = (old: string): boolean => !after.has(old) && (old.startsWith(name) || name.startsWith(old));
      const base = before.get(name) ?? before.get([...before.keys()].find(isRenamed) ?? "");
      return base
        ? environment(name, base, head)
        : { name, sources: { base: [], head: head.map((file) => ({ file })) }, isNew: review.base !== undefined };
    });
    const runsBare = auto.head.length > 0 || (after.size === 1 && hasOnlyDefaults(review, root));
    // The change that adds the first var files must still be compared with what ran before them.
    return runsBare || (review.base && before.size === 0) ? [environment(undefined, [], []), ...named] : named;
  }

  async #resolve(pathsOf: (files: VarFiles) => readonly string[]): Promise<void> {
    const sides = SIDES.flatMap((side) => this.#sides[side] ?? []);
    await Promise.all(sides.map((files) => files.resolve(pathsOf(files).filter((it) => files.paths.includes(it)))));
  }
}

function autoFilesOf(snapshot: Snapshot | undefined, root: string): string[] {
  return moduleFiles(snapshot?.directories.get(root) ?? []).filter(isAutoVarFile);
}

function hasOnlyDefaults({ head, parse }: Review, root: string): boolean {
  return [...(readModule(head, root, parse)?.variables.values() ?? [])].every((it) => argumentOf(it, "default"));
}
