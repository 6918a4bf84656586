import type { SourceFile, Span } from "../source/file.ts";
import type { Value } from "../value/value.ts";
import type { TerraformFunction } from "./functions/arguments.ts";
import type { Run } from "./run.ts";

/** Resolves the names of a module: `var.x`, `local.x`, `module.x.y`, `path.module` and resources. */
export interface References {
  /** How many of the names make up the reference, and its value. */
  resolve(names: readonly string[], at: Span): readonly [used: number, value: Value];
}

/** Where an expression is evaluated. */
export interface Scope {
  readonly run: Run;
  readonly file: SourceFile;
  /** Absent in a template file, which sees only what it is given. */
  readonly references?: References | undefined;
  /** In place of Terraform's own functions. */
  readonly functions?: (name: string) => TerraformFunction | undefined;
  readonly bindings?: Binding | undefined;
}

interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

export function bind(scope: Scope, name: string | undefined, value: Value): Scope {
  return name === undefined ? scope : { ...scope, bindings: { name, value, outer: scope.bindings } };
}

export function boundValue(scope: Scope, name: string): Value | undefined {
  let binding = scope.bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}
