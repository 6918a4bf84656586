import type { Side } from "../../source/file.ts";
import type { InputSource } from "../../terraform/setup.ts";

/** A root module's inputs in one place where it is applied. */
export interface Environment {
  /** Undefined for the module as Terraform runs it without flags. */
  readonly name?: string | undefined;
  /** The var files and values of each side. */
  readonly sources: Readonly<Record<Side, readonly InputSource[]>>;
  /** The folder of the Terragrunt unit that runs the module. */
  readonly terragrunt?: string;
  readonly workspace?: string | undefined;
  readonly kubernetesVersion?: string | undefined;
  /** The value that is tried for each selector. */
  readonly chosen?: ReadonlyMap<string, string>;
  /** The base has nothing like it. So nothing is compared, and the base only tells which traps are old. */
  readonly isNew?: boolean;
}

export const NO_FLAGS: Environment = { sources: { base: [], head: [] } };

/** As the report names it: by its own name, or else by the values that are tried. */
export function environmentName({ name, chosen }: Environment = NO_FLAGS): string | undefined {
  const parts = new Set([...(name === undefined ? [] : [name]), ...(chosen?.values() ?? [])]);
  return [...parts].join("/") || undefined;
}

/** Whether `--environment` asks for it. A name with slashes also goes by each of its parts. */
export function isCalled(name: string | undefined, wanted: string): boolean {
  return name !== undefined && `/${name}/`.includes(`/${wanted}/`);
}

export function withSources(environment: Environment, more: Environment["sources"]): Environment {
  const { base, head } = environment.sources;
  return { ...environment, sources: { base: [...base, ...more.base], head: [...head, ...more.head] } };
}

export function filesOf({ sources }: Environment, side: Side): string[] {
  return sources[side].flatMap((it) => ("file" in it ? it.file : []));
}
