import type { DetailedFinding } from "../review/result.ts";

export interface Annotation {
  readonly title: string;
  readonly message: string;
}

const MAX_TITLE = 255;
const MAX_MESSAGE = 4000;

/** Annotations are plain text, in a check run and in a workflow's log alike. */
export function annotationOf({ rule, title, message, fix }: DetailedFinding): Annotation {
  return {
    title: `${rule}: ${title}`.slice(0, MAX_TITLE),
    message: `${message}${fix ? ` Fix: ${fix.title}.` : ""}`.slice(0, MAX_MESSAGE),
  };
}
