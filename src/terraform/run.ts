import { LIMITS, LimitError } from "../limits.ts";
import { positionOf, SourceFile, type Span } from "../source/file.ts";
import type { Problem } from "../source/problem.ts";
import { joinInside, PENDING, type Snapshot } from "../source/snapshot.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import { failure, unknown } from "../value/unknown.ts";
import type { MapValue, Unknown, Value } from "../value/value.ts";
import type { Budget } from "./budget.ts";
import type { Call } from "./functions/arguments.ts";
import { type Module, readModule } from "./module.ts";
import type { ParseCache } from "./parse-cache.ts";
import type { Assignment } from "./root-inputs.ts";
import { RootInputs } from "./root-inputs.ts";
import { Selectors } from "./selectors.ts";
import type { Setup } from "./setup.ts";

/** Where `abspath` pretends that the tree is. Any other absolute path is out of reach. */
export const VIRTUAL_ROOT = "/repository";

/** For a resource type whose attributes can be known before the apply: what a reference to an instance gives. */
export type ReadBack = (type: string) => ((body: MapValue) => MapValue) | undefined;

/** For a data source that only reads the tree: what a reference to an instance gives. */
export type ReadData = (type: string) => ((body: MapValue, call: Call) => Value) | undefined;

/** What the runs of one review share. */
export interface Evaluation {
  readonly parse: ParseCache;
  readonly budget: Budget;
  /** There is a base, so it matters whether two unknowns are computed from the same text. */
  readonly comparesSides: boolean;
  readonly readBack: ReadBack;
  readonly readData: ReadData;
}

/** The evaluation of one root module: its access to the tree, its budget, and what it came across. */
export class Run {
  /** Every path that was asked for, found or not. */
  readonly reads = new Set<string>();
  /** The files that were read, by the position of each call that read them. */
  readonly #readBy = new Map<string, Set<string>>();
  /** Directories that `fileset` listed. */
  readonly listings = new Set<string>();
  readonly problems: Problem[] = [];
  readonly modules = new Map<string, Module | undefined>();
  /** The module that each `module` block has been seen to call. */
  readonly called = new Map<Block, Module>();
  /** Something was asked for that has not been fetched, so the result is to be thrown away. */
  pending = false;
  /** Some value has a `fault`, so it is worth searching for one. */
  hasYamlFault = false;
  readonly selectors = new Selectors();
  readonly directory: string;
  readonly comparesSides: boolean;
  #inputs: RootInputs | undefined;
  readonly parse: ParseCache;
  readonly readBack: ReadBack;
  readonly readData: ReadData;
  /** The steps that cost the review's budget nothing. */
  #ownShare: number = LIMITS.stepsForEachRoot;
  #steps = 0;
  #stepLimit: number = LIMITS.rootSteps;
  #allowance: number = LIMITS.resourceSteps;
  #depth = 0;

  constructor(
    readonly snapshot: Snapshot,
    readonly setup: Setup,
    private readonly shared: Evaluation,
  ) {
    this.directory = setup.directory;
    this.comparesSides = shared.comparesSides;
    for (const path of setup.wrapper?.reads ?? []) this.reads.add(path);
    this.problems.push(...(setup.wrapper?.problems ?? []));
    this.parse = shared.parse;
    this.readBack = shared.readBack;
    this.readData = shared.readData;
  }

  module(directory: string): Module | undefined {
    const real = this.snapshot.resolve(directory);
    this.pending ||= real === PENDING;
    if (typeof real !== "string") return undefined;
    if (!this.modules.has(real)) {
      const read = readModule(
        this.snapshot,
        real,
        this.parse,
        real === this.directory ? this.setup.wrapper?.directory : undefined,
      );
      this.modules.set(real, read);
      for (const { text } of read?.files ?? []) this.#ownShare += text.length;
    }
    const module = this.modules.get(real);
    this.pending ||= module === undefined;
    return module;
  }

  /** Reads the var files, which the root module's variables then take their values from. */
  openInputs(root: Module): void {
    this.#inputs = new RootInputs(this, root);
    if (this.setup.wrapper) for (const { path } of root.files) this.reads.add(path);
  }

  /** What the run gives a variable of the root module. */
  assignment(name: string): Assignment | undefined {
    return this.#inputs?.get(name);
  }

  /** Terraform runs in the root module's directory, so that is where relative paths start. */
  treePath(path: string): string | undefined {
    const isVirtual = path === VIRTUAL_ROOT || path.startsWith(`${VIRTUAL_ROOT}/`);
    if (isVirtual) return joinInside("", `.${path.slice(VIRTUAL_ROOT.length)}`);
    const overlaid =
      this.setup.wrapper && !path.startsWith("..") ? joinInside(this.setup.wrapper.directory, path) : undefined;
    return overlaid !== undefined && this.snapshot.entries.has(overlaid) ? overlaid : joinInside(this.directory, path);
  }

  read(path: string, at: Span): SourceFile | Unknown {
    const inTree = this.treePath(path);
    if (inTree === undefined) return unknown(path, `${path} is outside the repository`, at);
    this.reads.add(inTree);
    const found = this.snapshot.get(inTree);
    if (found instanceof SourceFile) {
      this.reads.add(found.path);
      this.#readBy.set(positionOf(at), (this.#readBy.get(positionOf(at)) ?? new Set<string>()).add(found.path));
      return found;
    }
    if (found === undefined) return failure(`${inTree} is not in the repository`, at);
    if (found === PENDING) {
      this.pending = true;
      return unknown(inTree, `${inTree} could not be read`, at);
    }
    // Keys are often encrypted in git. Where that hides a verdict, the rule says so.
    if (!found.contentId) this.problems.push({ file: inTree, reason: found.reason });
    return unknown(inTree + (found.contentId ?? ""), `${inTree} could not be read: ${found.reason}`, at);
  }

  /** The files that a call has read. Undefined if it was never evaluated, or read none. */
  filesReadAt(call: Span): ReadonlySet<string> | undefined {
    return this.#readBy.get(positionOf(call));
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps <= this.#stepLimit) return;
    let limit = `${this.#allowance} steps`;
    if (this.#steps > this.shared.budget.limitFor(this.#ownShare))
      limit = `the ${LIMITS.reviewSteps} steps of the review`;
    if (this.#steps > LIMITS.rootSteps) limit = `${LIMITS.rootSteps} steps in its root module`;
    throw new LimitError(`evaluation takes more than ${limit}`);
  }

  /** Charges the review for this run. */
  finish(): void {
    this.shared.budget.settle(this.#steps, this.#ownShare);
  }

  enter(): void {
    this.spend(1);
    if (++this.#depth > LIMITS.evaluationDepth) {
      throw new LimitError(`evaluation goes more than ${LIMITS.evaluationDepth} levels deep`);
    }
  }

  leave(): void {
    this.#depth -= 1;
  }

  /** Runs one block's evaluation on a budget of its own, so that a runaway block leaves the others to be reviewed. */
  bounded<T>(evaluate: () => T): T | LimitError {
    this.#stepLimit = Math.min(this.shared.budget.limitFor(this.#ownShare), this.#steps + this.#allowance);
    this.#depth = 0;
    try {
      return evaluate();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      // One runaway block is seldom alone, and each would take its whole allowance.
      if (this.#steps > this.#stepLimit) this.#allowance = LIMITS.resourceSteps / 10;
      return error;
    }
  }
}

export function checkCount(count: number): void {
  if (count > LIMITS.collectionItems) throw new LimitError(`a collection grows past ${LIMITS.collectionItems} items`);
}
