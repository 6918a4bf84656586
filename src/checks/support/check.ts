import type { Change } from "../../changes/change.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import type { Severity } from "../../report.ts";
import type { Span } from "../../source/file.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Unknown } from "../../value/value.ts";
import type { Remedy } from "./remedy.ts";

export interface Check<Subject extends KubeObject = KubeObject> {
  readonly id: string;
  /** Unless a finding says otherwise. */
  readonly severity: Severity;
  readonly summary: string;
  /** Links to upstream sources. */
  readonly evidence: readonly string[];
  /** Its kinds of fix and the rows of its tables. Each must be shown on a real cluster by some fixture. */
  readonly proofs: readonly string[];
  /** It is given objects of these forms only. */
  readonly forms: readonly Subject["form"][];
  /** The rules that see some of its traps too, in a more general way. Where both report one place, this one speaks. */
  readonly supersedes?: readonly string[];
  /** It finds what `terraform validate` refuses, so blocks with no instances are inspected too. */
  readonly includesDormant?: boolean;
  /** `inspect` looks at no other object or file, so it is spared a resource that the change leaves as it was. */
  readonly readsOnlyTheObject?: boolean;
  /** Looks at one object. It runs on both sides of a change, and only what is new is reported. */
  inspect?(object: Subject, context: Context): Iterable<Outcome>;
  /** Looks at what becomes of an object of the base. */
  compare?(change: Change<Subject>, context: Context): Iterable<Outcome>;
}

export interface Context {
  /** `X.Y` */
  readonly kubernetes: string;
  /** When the review runs. */
  readonly now: Date;
  /** The side being inspected. In `compare` it is the head, which has no objects if its module is gone. */
  readonly root: Root;
  /** The base, when the head is looked at as part of a change. */
  readonly base: Root | undefined;
  /** Whether the change certainly adds the object. Never true in an audit. */
  isNew(object: KubeObject): boolean;
  /** What becomes of each object of the base. Empty in an audit, and while the base is inspected. */
  readonly changes: readonly Change[];
  /** There is no base. While the base is inspected, this is false too. */
  readonly isAudit: boolean;
  /** The root is an example for which nobody keeps state. */
  readonly isSample: boolean;
  readonly surroundings: Surroundings;
}

/** What the head says outside the root. Asking may cost a search of the repository. */
export interface Surroundings {
  kustomizePart(object: KubeObject): KustomizePart | undefined;
  /** The CRDs for a kind in YAML files. */
  definitions(group: string, kind: string): readonly KubeObject[];
  /** Whether any Terraform, Terragrunt or template file has the word, or might. */
  mayMention(word: string): boolean;
  /** The files in a directory, or below it, that the change adds, edits or deletes. */
  touchedIn(directory: string): readonly string[];
  /** The objects that this change adds to any root or YAML file, by their kind and name. */
  arrivals(kind: string, name: string): readonly Neighbour[];
  /** The cluster-wide objects of this kind and name in any root. */
  holders(kind: string, name: string): readonly Neighbour[];
}

/** An object of another root. It holds no syntax tree, since an audit may keep thousands. */
export interface Neighbour {
  /** The root module's directory, or the YAML file. */
  readonly root: string;
  readonly form: KubeObject["form"];
  readonly address: string;
  readonly namespace: string;
  /** The host or context of its cluster, if the files give it. */
  readonly cluster: string | undefined;
  readonly isNew: boolean;
  readonly isImported: boolean;
}

/** A `resource` is listed by a kustomization, and is `patched` if a patch may be aimed at it too. */
export type KustomizePart = "patch" | "patched" | "resource";

export type Outcome = Trap | Blocked;

export interface Trap {
  /** Which of the rule's problems it is. With the place's label it makes the fingerprint, so it never changes. */
  readonly problem: string;
  readonly place: Cursor;
  /** By default the place's own text. */
  readonly at?: Span;
  /** Text elsewhere that has a part in it. If the change is there, that is where a comment can go. */
  readonly related?: readonly Span[];
  /** A resource of the head whose `count` or `for_each` brings the trap about. The comment goes to what changed that. */
  readonly switchedBy?: Resource | undefined;
  /** Other places that make it a trap. A more particular rule that reports one of them speaks instead. */
  readonly restsOn?: readonly Cursor[];
  /** Every value in the place is a trap alike, so an edit of the value introduces nothing. */
  readonly isOfAnyValue?: boolean;
  /** The message quotes no value, so it stands even where the place is sensitive. */
  readonly isDiscreet?: boolean;
  /** It is the reason why the object cannot be evaluated, so nothing else is listed as unknown about the object. */
  readonly explainsUnknowns?: boolean;
  /** By default the object inspected, or the head's of a change, or else the base's. */
  readonly object?: KubeObject;
  /** Terraform stops before it applies anything in the root module, whatever the inputs. */
  readonly stopsPlan?: boolean;
  readonly severity?: Severity;
  /** Title and message are Markdown. Every piece of text from the repository goes through `code`. */
  readonly title: string;
  readonly message: string;
  /** By default the variable on whose default the place rests. */
  readonly assumed?: string | undefined;
  /** Alternatives, best first. Each is offered only where the engine finds it safe. */
  readonly fixes?: readonly Remedy[];
}

/** The rule could not decide, and the report must say so. */
export interface Blocked {
  readonly place: Cursor;
  readonly blockedBy: Unknown;
}

/** Says so if the place is unknown. */
export function blockedAt(place: Cursor, blockedBy: Unknown | undefined = place.unknown): Blocked[] {
  return blockedBy ? [{ place, blockedBy }] : [];
}
