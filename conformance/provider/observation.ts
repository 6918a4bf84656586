import type { Body } from "./values.ts";

export type Outcome =
  /** It does what it says, or changes nothing that the server stores. */
  | "clean"
  /** The plan replaces nothing, and it is not applied or the server refuses it. */
  | "in place"
  | "replaced"
  /** The plan after the edit is empty, and the object is not what a create would make. */
  | "kept"
  /** A create works, but the edit does not reach the object and is planned again. */
  | "unsent"
  /** The object has a value that is neither written nor the server's default. */
  | "defaulted"
  /** A written zero that the server would store does not reach it, or a value does only with a second apply. */
  | "dropped"
  | "crashed"
  | "always different"
  /** By `terraform validate`, or by the server. */
  | "refused";

export interface Observation {
  readonly type: string;
  readonly path: string;
  readonly step:
    | "create"
    | "leave out"
    | "empty"
    | "alone"
    | "set"
    | "change"
    | "remove"
    | "add with its blocks"
    | "remove with its blocks";
  readonly base?: Body;
  readonly head: Body;
  /** The create was searched for defaults that the object of this body does not have. */
  readonly plainer?: Body;
  readonly outcome: Outcome;
  readonly detail: string;
}

export type Result = Pick<Observation, "outcome" | "detail">;
