import { layOut } from "../kit/layout.ts";

/** A tree with deprecated types, and the places where it is applied. The word `demo` becomes a name of its own. */
export interface Scenario {
  readonly files: Readonly<Record<string, string>>;
  readonly environments: readonly Place[];
  /** `X.Y`, for types whose API is gone from the default release. */
  readonly kubernetes?: string;
  /** `migrate` gets the state of the only environment. */
  readonly withState?: boolean;
}

export interface Place {
  readonly directory?: string;
  readonly varFile?: string;
  readonly terragrunt?: boolean;
}

export function filesOf({ files }: Scenario): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${layOut(text).trimEnd()}\n`]));
}
