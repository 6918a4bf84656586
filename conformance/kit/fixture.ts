/** The text of main.tf, or texts by path. */
export type Files = string | Readonly<Record<string, string>>;

/** The default export of a file in fixtures/rules, by fixture name. */
export type Fixtures = Readonly<Record<string, Fixture>>;

export interface Fixture {
  /** Both sides in one text: a line that starts with `< ` is only in the base, and with `> ` only in the head. */
  readonly change?: Files;
  /** Files that only this side has, or has otherwise. */
  readonly base?: Files;
  readonly head?: Files;
  /** Keep the texts byte for byte. Otherwise they are dedented, and HCL is laid out as `terraform fmt` would. */
  readonly verbatim?: boolean;

  /** `X.Y.Z` or `newest`, the default. The fixture runs once for each provider and Kubernetes version. */
  readonly provider?: string | readonly string[];
  /** `X.Y` */
  readonly kubernetes?: string | readonly string[];
  readonly terraform?: string;
  /** The build of the Helm provider. kubesnag is not told, and must find the version in the files. */
  readonly helm?: string;
  /** Leave kubesnag to find the provider version in the files. */
  readonly detectProvider?: boolean;
  /** Run as a root module, which is slow. Implied by an `import` or `provider` block, and by `path.root`. */
  readonly ownRoot?: boolean;
  /** The environment in which Terraform runs. kubesnag is not told, and must find it. It implies `ownRoot`. */
  readonly run?: RunSettings;

  /** Every finding, of whichever rule. None makes it a silent fixture. */
  readonly finds?: readonly Expected[];
  /** Whether the review must list something as not checked, or nothing. With an `outcome` it defaults to nothing. */
  readonly skips?: boolean;
  /** Names from the rule's `proofs`. The kinds of fix in `finds` count without being repeated. */
  readonly proves?: readonly string[];

  /**
   * For state left by a cluster that still served the base's API: applies this `base` in its place, then renames
   * resource types in the state.
   */
  readonly upgradedFrom?: { readonly base: Files; readonly types: Readonly<Record<string, string>> };
  /** Runs before the base is applied. */
  readonly before?: Hook;
  /** Runs after the base is applied. */
  readonly between?: Hook;
  /** Runs again and again for as long as the fixture does, as a kubelet or an operator would. */
  readonly meanwhile?: Hook;
  /** What the head does when applied over the base. Without it the fixture needs no cluster, and proves nothing. */
  readonly outcome?: Outcome;
  /** What kubesnag's fix does when applied over the base. Required when there are a fix and an `outcome`. */
  readonly fixed?: Outcome;
  /** Ways out that a comment describes or warns against, each tried from the base. */
  readonly remedies?: Readonly<Record<string, Remedy>>;
}

export interface RunSettings {
  /** The root module or Terragrunt unit. Defaults to the top. */
  readonly directory?: string;
  /** From the top. */
  readonly varFiles?: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  readonly workspace?: string;
  /** Terragrunt runs Terraform. */
  readonly terragrunt?: boolean;
}

export interface Expected {
  /** Defaults to the fixture's rule. */
  readonly rule?: string;
  /** Defaults to main.tf. */
  readonly file?: string;
  /** Text on one of the lines that the finding points at. */
  readonly at?: string;
  readonly severity?: "error" | "warning" | "notice";
  /** What the message must match. */
  readonly says?: RegExp | readonly RegExp[];
  /** The kind of fix offered. Without it there must be none. */
  readonly fix?: string;
}

export type Stage = "validate" | "plan" | "apply";

export interface Outcome {
  /** The first stage to fail, and its error. Without it the apply must succeed. */
  readonly fails?: Partial<Record<Stage, RegExp>>;
  /** An error of the apply that depends on a race, and so is allowed but not required. */
  readonly mayFail?: RegExp;
  /** Assert `plans` and stop, where a race could make the apply wait out its timeouts. */
  readonly planOnly?: boolean;
  /** Everything that the apply plans, each as `update` or `update ADDRESS`. After a fix: no `replace` unless listed. */
  readonly plans?: readonly string[];
  /** Everything that the next plan shows. After a successful apply it defaults to nothing. */
  readonly leftover?: readonly string[] | "anything";
  readonly live?: Live;
  /** Objects that get a new UID. Any other object named in `live` must keep the one it had. */
  readonly replaced?: readonly string[];
  /** Runs after the assertions above. */
  readonly check?: Hook;
  /** Last of all, destroy everything and expect this. */
  readonly afterDestroy?: Live;
}

export interface Remedy extends Outcome {
  /** Runs just before the apply. */
  readonly first?: Hook;
  /** Files that replace those of the head. */
  readonly files?: Files;
}

/** Expected values by dotted path. `undefined` is an absent field; a RegExp matches a string. */
export type Fields = Readonly<Record<string, unknown>>;

/**
 * By `Kind/name` or `Kind/namespace/name`: some fields, or `null` for an object that must not exist. By `Kind/*`: one
 * entry for each such object in the namespace, in any order. Controllers are given time to get there.
 */
export type Live = Readonly<Record<string, Fields | readonly Fields[] | null>>;

// biome-ignore lint/suspicious/noExplicitAny: fixtures reach into objects of every kind
export type KubeObject = Record<string, any>;

export interface Run {
  readonly failed?: Stage;
  readonly errors: string;
  /** Sorted, such as `replace kubernetes_job_v1.app`. */
  readonly actions: readonly string[];
  readonly printed?: string;
}

/** One fixture's view of the cluster and of its Terraform state. */
export interface Lab {
  get(reference: string): Promise<KubeObject | undefined>;
  list(kind: string): Promise<KubeObject[]>;
  create(object: KubeObject): Promise<KubeObject>;
  /** A merge patch, by the field manager `kubectl` unless another is named. */
  patch(reference: string, patch: KubeObject, options?: { subresource?: string; manager?: string }): Promise<void>;
  /** Deletes as kubectl does: children follow in the background. */
  delete(reference: string): Promise<void>;
  expect(live: Live): Promise<void>;
  /** Applies the last files again, or these in their place, and asserts the outcome. */
  apply(outcome?: Outcome, files?: Files): Promise<Run>;
  plan(): Promise<Run>;
  /** The text of the plan with these files. Other trials are in it too, so look for something with `demo` in it. */
  printPlan(files: Files): Promise<string>;
}

export type Hook = (lab: Lab) => Promise<unknown>;
