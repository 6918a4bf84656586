export const JOB_VERSION = 1;

export type Subject =
  /** `head` is the commit that the event names. It only tells that the API lags. */
  | { readonly kind: "pull"; readonly number: number; readonly head?: string }
  | { readonly kind: "merge-group"; readonly base: string; readonly head: string }
  /** "Re-run all checks" on a commit whose pull request the event does not name. */
  | { readonly kind: "rerun"; readonly head: string };

/** Says only where to look, so a job is never stale. docs/pull-requests.md describes the format. */
export interface Job {
  readonly version: number;
  readonly installation: number;
  readonly owner: string;
  readonly repo: string;
  readonly subject: Subject;
}

/** Jobs with the same key never run together, and at most one of them waits. */
export function keyOf({ owner, repo, subject }: Job): string {
  return `${owner}/${repo}/${idOf(subject)}`;
}

/** Also a check run's `external_id`: for a fork's commit, a re-run request carries nothing else to go by. */
export function idOf(subject: Subject): string {
  switch (subject.kind) {
    case "pull":
      return `pull/${subject.number}`;
    case "merge-group":
      return `merge-group/${subject.base}/${subject.head}`;
    case "rerun":
      return `rerun/${subject.head}`;
  }
}

export function subjectOf(id: string | null | undefined): Subject | undefined {
  const [, number] = /^pull\/(\d+)$/.exec(id ?? "") ?? [];
  if (number) return { kind: "pull", number: Number(number) };
  const [, base, head] = /^merge-group\/([0-9a-f]+)\/([0-9a-f]+)$/.exec(id ?? "") ?? [];
  return base && head ? { kind: "merge-group", base, head } : undefined;
}
