export type Severity = "error" | "warning" | "notice";

/** Whole lines, counted from 1, both ends included. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

/** Replaces whole lines of a head file. An insertion repeats a neighbouring line. */
export interface Edit extends Location {
  /** The new lines, joined by `\n` with none at the end. The empty string deletes the range. */
  readonly text: string;
}

/** Edits that are only right together. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export interface Affected {
  /** The folder of the root module, of the Terragrunt unit or of the plain file. The top is `.`. */
  readonly root: string;
  /** Null for a root as it runs without flags. */
  readonly environment: string | null;
  readonly address: string;
  /** `Kind/name -n namespace`, without a namespace that is not set or not known. Null if the name is not known. */
  readonly object: string | null;
}

export interface Finding extends Location {
  readonly rule: string;
  readonly severity: Severity;
  /** One line. Like `message`, it is Markdown in which all text from the repository stands in code spans. */
  readonly title: string;
  /** What happens, why, and what to do, as one paragraph. */
  readonly message: string;
  /** `base` for something that the change deletes: the location is then in the base's version of the file. */
  readonly side: "base" | "head";
  readonly address: string;
  /** Every object that the finding is about, in every root module and environment. */
  readonly affects: readonly Affected[];
  /** Unique in a report, and independent of line numbers and wording. */
  readonly fingerprint: string;
  readonly fix: Fix | null;
}

/** Something that could not be checked. */
export interface Skipped {
  readonly file: string;
  readonly line?: number;
  /** Plain text on one line. It may quote the repository. */
  readonly reason: string;
}

export interface Report {
  readonly findings: readonly Finding[];
  readonly skipped: readonly Skipped[];
  /** The findings that an ignore comment hid. They have no fix. */
  readonly ignored: readonly Finding[];
  /** The ids of rules that stopped with an internal error. With any, the report is no all-clear. */
  readonly failedRules: readonly string[];
}
