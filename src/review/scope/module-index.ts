import { LimitError } from "../../limits.ts";
import { SourceFile } from "../../source/file.ts";
import { ancestorsOf, joinInside, type Snapshot } from "../../source/snapshot.ts";
import { isConfigurationFile } from "../../terraform/files.ts";
import { ModuleInstance } from "../../terraform/module-instance.ts";
import { inRounds } from "../../terraform/rounds.ts";
import type { Review } from "../review.ts";
import { hasOtherPaths, mayLoad } from "./loaders.ts";

const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?(?:\/[^"\n]*)?)"/g;
const COMPUTED_SOURCE = /\bsource\s*=\s*("[^"\n]*\$\{\s*)?(local|var)\./;
const BACKEND = /^[ \t]*(backend[ \t]+"|cloud[ \t]*\{)/m;
/** No rule looks into a file's text unless it is decoded. */
const DECODERS = ["yamldecode", "jsondecode", "manifest_decode", "kubectl_", "helm_release"];
const SIGNS_OF_USE = {
  words: [...DECODERS, '"./', '"../', '"."', '".."'],
  suffixes: [".tf", ".tofu", ".tf.json", ".tofu.json"],
};
const READ_WITHOUT_ASKING = 20;
/** With more files than this, as in an audit, it costs less to evaluate every module that decodes. */
const MOST_SOUGHT = 200;

/**
 * What a glance at the text of modules tells, with no parsing. It may see a call that is commented out, so it only
 * says where to look.
 */
export class ModuleIndex {
  /** The configuration files of each directory that has any. */
  readonly files = new Map<string, string[]>();
  readonly #texts = new Map<string, string[]>();
  readonly #callers = new Map<string, Set<string>>();

  private readonly snapshot: Snapshot;

  constructor(private readonly review: Review) {
    this.snapshot = review.head;
    for (const [directory, paths] of this.snapshot.directories) {
      const own = paths.filter(isConfigurationFile);
      if (own.length > 0) this.files.set(directory, own);
    }
  }

  async read(directories: Iterable<string>): Promise<void> {
    const unread = [...directories].filter((it) => this.files.has(it) && !this.#texts.has(it));
    await this.snapshot.load(unread.flatMap((it) => this.files.get(it) ?? []));
    const calls = unread.flatMap((directory) => {
      const files = (this.files.get(directory) ?? []).map((path) => this.snapshot.get(path));
      const texts = files.flatMap((file) => (file instanceof SourceFile ? [file.text] : []));
      this.#texts.set(directory, texts);
      const sources = texts.flatMap((text) => Array.from(text.matchAll(LOCAL_SOURCE), ([, source = ""]) => source));
      return sources.flatMap((source) => joinInside(directory, source) ?? []).map((to) => ({ from: directory, to }));
    });
    calls.push(...(await this.#computedCalls(unread)));
    await this.snapshot.load(calls.map(({ to }) => to));
    for (const { from, to } of calls) {
      const real = this.snapshot.resolve(to);
      if (typeof real === "string") this.#callers.set(real, (this.#callers.get(real) ?? new Set<string>()).add(from));
    }
  }

  /** A source that is built from locals or variables has to be evaluated. */
  async #computedCalls(directories: readonly string[]): Promise<{ from: string; to: string }[]> {
    const setups = directories
      .filter((it) => this.#texts.get(it)?.some((text) => COMPUTED_SOURCE.test(text)))
      .map((directory) => ({ directory }));
    const called = await inRounds(this.snapshot, setups, this.review, (run) => {
      const module = run.module(run.directory);
      if (module) run.openInputs(module);
      const instance = module && new ModuleInstance(run, module);
      const found = run.bounded(() =>
        [...(module?.calls.keys() ?? [])].flatMap((it) => instance?.calledModule(it)?.directory ?? []),
      );
      if (run.pending) return undefined;
      return found instanceof LimitError ? [] : found;
    });
    return setups.flatMap(({ directory }, index) => called[index]?.map((to) => ({ from: directory, to })) ?? []);
  }

  /** Reads the other modules, those nearest to `paths` first, as far as the tree's budget goes. True if that is all. */
  async search(paths: readonly string[]): Promise<boolean> {
    const unread = await this.#promising([...this.files.keys()].filter((it) => !this.#texts.has(it)));
    let budget = this.snapshot.tree.searchBudget ?? Number.POSITIVE_INFINITY;
    if (Number.isFinite(budget)) sortByNearness(unread, paths);
    const affordable = unread.filter((directory) => {
      budget -= this.files.get(directory)?.length ?? 0;
      return budget >= 0;
    });
    await this.read(affordable);
    return affordable.length === unread.length;
  }

  /** Only a module that calls a local one, or that decodes something, can depend on a file elsewhere. */
  async #promising(directories: string[]): Promise<string[]> {
    const { tree, entries } = this.snapshot;
    const found = directories.length > READ_WITHOUT_ASKING ? await tree.narrow?.(SIGNS_OF_USE) : undefined;
    if (!found) return directories;
    const hits = new Set(found);
    const mayHit = (path: string): boolean =>
      hits.has(path) || !entries.get(path)?.id || entries.get(path)?.kind === "symlink";
    return directories.filter((it) => this.files.get(it)?.some(mayHit));
  }

  callersOf(directory: string): string[] {
    return [...(this.#callers.get(directory) ?? [])].filter((it) => it !== directory);
  }

  /** A module that says where its state is kept is run by itself, so nobody need look for its callers. */
  isEvidentlyRoot(directory: string): boolean {
    return this.#texts.get(directory)?.some((text) => BACKEND.test(text)) ?? false;
  }

  /** The modules that decode something and may load one of these files, themselves or through what they call. */
  async loading(paths: readonly string[]): Promise<string[]> {
    const decoding = this.withCallers(this.#decoding());
    if (paths.length > MOST_SOUGHT || (await hasOtherPaths(paths, this.snapshot))) return [...decoding];
    const below = new Set(decoding);
    for (let size = 0; size < below.size; await this.read(below)) {
      size = below.size;
      for (const [called, callers] of this.#callers) if ([...callers].some((it) => below.has(it))) below.add(called);
    }
    const loads = (directory: string): boolean =>
      this.#texts.get(directory)?.some((text) => mayLoad(text, directory, paths, this.snapshot)) ?? false;
    return [...this.withCallers([...below].filter(loads))].filter((it) => decoding.has(it));
  }

  /** Those modules, and all above them up to their roots. */
  withCallers(directories: Iterable<string>): Set<string> {
    const found = new Set(directories);
    for (const directory of found) {
      if (!this.isEvidentlyRoot(directory)) for (const caller of this.callersOf(directory)) found.add(caller);
    }
    return found;
  }

  #decoding(): string[] {
    const decodes = (text: string): boolean => DECODERS.some((name) => text.includes(name));
    // The text may also come from a caller, or from a local module.
    const getsFiles = (directory: string, texts: readonly string[]): boolean =>
      !this.isEvidentlyRoot(directory) || texts.some((text) => /file\s*\(|"\.\.?["/]|\b(chart|pattern)\s*=/.test(text));
    return [...this.#texts].flatMap(([directory, texts]) =>
      texts.some(decodes) && getsFiles(directory, texts) ? [directory] : [],
    );
  }
}

export function sortByNearness(directories: string[], paths: readonly string[]): void {
  const shared = new Set(paths.flatMap(ancestorsOf));
  const nearness = (directory: string): number => {
    const steps = [directory, ...ancestorsOf(directory)];
    const up = steps.findIndex((it) => shared.has(it));
    return (steps.length - up) * 100 - up;
  };
  const scores = new Map(directories.map((it) => [it, nearness(it)]));
  directories.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}
