import type { Problem } from "../source/problem.ts";
import type { Value } from "../value/value.ts";

/** Where a run gets values for the variables of its root module, as Terraform's flags would give them. */
export type InputSource =
  /** `-var-file`. With `only`, the file gives just that variable. */
  | { readonly file: string; readonly only?: string; readonly isOptional?: boolean }
  /** A var file that is not in the tree, and so the same on both sides. */
  | { readonly outside: string; readonly text: string }
  /** `-var` */
  | { readonly name: string; readonly text: string }
  /** Something that may set any variable, or `only` that one, such as a var file whose path is not known. */
  | { readonly hiddenBy: string; readonly only?: string | undefined };

/** One way to run a root module. */
export interface Setup {
  readonly directory: string;
  /** The later one wins. */
  readonly sources?: readonly InputSource[] | undefined;
  readonly workspace?: string | undefined;
  /** Values to try for open variables and the workspace, by `var.NAME` or `terraform.workspace`. */
  readonly chosen?: ReadonlyMap<string, string> | undefined;
  readonly wrapper?: Wrapper | undefined;
}

/** What a tool such as Terragrunt adds to the module that it runs. */
export interface Wrapper {
  /** Its files lie over those of the module. */
  readonly directory: string;
  /** A map of the values that it passes as `TF_VAR_NAME`, which every var file overrides. */
  readonly inputs: Value;
  /** Terraform files that it writes. Only their version constraints are read. */
  readonly generated: readonly string[];
  readonly reads: ReadonlySet<string>;
  readonly problems: readonly Problem[];
}

/** The parts of `NAME=VALUE`, as `-var` takes it. */
export function splitAssignment(assignment: string): { name: string; text: string } | undefined {
  const [, name, text = ""] = /^([\w-]+)=(.*)$/s.exec(assignment) ?? [];
  return name ? { name, text } : undefined;
}
