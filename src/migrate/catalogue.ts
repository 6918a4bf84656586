import { positionOf } from "../source/file.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import type { Located } from "../terraform/module.ts";
import { spanOf } from "../terraform/module.ts";
import { Candidate } from "./candidate.ts";

/** The deprecated blocks of all modules, and the way to each from any module above it. */
export class Catalogue {
  readonly #byPosition = new Map<string, Candidate>();
  readonly #declared = new Map<string, Map<string, Candidate>>();
  readonly #calls = new Map<string, Map<string, string>>();

  get all(): Candidate[] {
    return [...this.#byPosition.values()];
  }

  /** Modules that share a file through a symbolic link share its candidates. */
  declare(directory: string, block: Located<Block>): Candidate {
    const position = positionOf(spanOf(block));
    const candidate = this.#byPosition.get(position) ?? new Candidate(block);
    this.#byPosition.set(position, candidate);
    this.#declared.set(directory, (this.#declared.get(directory) ?? new Map()).set(candidate.address, candidate));
    return candidate;
  }

  link(directory: string, call: string, called: string): void {
    this.#calls.set(directory, (this.#calls.get(directory) ?? new Map()).set(call, called));
  }

  in(directory: string): Candidate[] {
    return [...(this.#declared.get(directory)?.values() ?? [])];
  }

  /** Those of the module, and of all that it calls. */
  below(directory: string): Candidate[] {
    const reached = new Set([directory]);
    for (const it of reached) for (const called of this.#calls.get(it)?.values() ?? []) reached.add(called);
    return [...reached].flatMap((it) => this.in(it));
  }

  /** By an address without keys, such as `module.app.kubernetes_secret.db`. */
  find(directory: string | undefined, address: string): Candidate | undefined {
    if (directory === undefined) return undefined;
    const [, call, rest = ""] = /^module\.([^.]+)\.(.+)$/.exec(address) ?? [];
    return call ? this.find(this.#calls.get(directory)?.get(call), rest) : this.#declared.get(directory)?.get(address);
  }
}
