/** The hidden first line of each comment. docs/pull-requests.md describes the format. */
export type Marker = FindingMarker | { readonly kind: "summary" };

export interface FindingMarker {
  readonly kind: "finding";
  readonly state: "open" | "fixed";
  readonly rule: string;
  readonly fingerprint: string;
  readonly identity: string;
  /** The finding's file, which need not be the comment's. */
  readonly file: string;
}

/** Only the very start counts: anything later may be quoted from the repository. */
const MARKER = /^<!-- kubesnag:v1 (\S+) -->/;

export function writeMarker(marker: Marker): string {
  return `<!-- kubesnag:v1 ${new URLSearchParams({ ...marker })} -->`;
}

export function readMarker(body: string | undefined): Marker | undefined {
  const fields = new URLSearchParams(MARKER.exec(body ?? "")?.[1]);
  const { kind, state, rule, fingerprint, identity, file } = Object.fromEntries(fields);
  if (kind === "summary") return { kind };
  if (kind !== "finding" || (state !== "open" && state !== "fixed")) return undefined;
  return rule && fingerprint && identity && file ? { kind, state, rule, fingerprint, identity, file } : undefined;
}
