import { randomUUID } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../src/github/client.ts";
import { readMarker } from "../../src/github/marker.ts";
import type { Files } from "./stand-in/git.ts";
import { StandIn, WORKFLOW_TOKEN } from "./stand-in/index.ts";
import type { Comment } from "./stand-in/pull.ts";
import { departuresOf } from "./stand-in/specification.ts";

export async function standIn(files: Files = {}, options = {}): Promise<StandIn> {
  const github = await StandIn.start(files, options);
  onTestFinished(() => {
    github.stop();
    expect([...new Set(github.requests.flatMap(departuresOf))]).toEqual([]);
  });
  return github;
}

/** The real client, except that each write has an account of its own, and so no pause. */
export function repositoryAt(baseUrl: string, warnings: string[] = []) {
  const access = { baseUrl, token: WORKFLOW_TOKEN, owner: "acme", repo: "infra", maxWaitSeconds: 5 };
  const client = () => connect({ ...access, account: randomUUID() }, (message) => warnings.push(message));
  return {
    ...client(),
    get writer() {
      return client().writer;
    },
  };
}

export function markerOf(comment: Comment) {
  const marker = readMarker(comment.body);
  return marker?.kind === "finding" ? marker : undefined;
}

export function openRules(comments: Comment[]): string[] {
  return comments.flatMap((comment) => (markerOf(comment)?.state === "open" ? [markerOf(comment).rule] : [])).sort();
}

export function edit(file: string, line: number, before: string[], after: string[]) {
  return { file, line, endLine: line + before.length - 1, before, text: after.join("\n") };
}

export function fix(...edits) {
  return { title: "Mend it", edits };
}

export function finding(key: string, file: string, line: number, fields = {}) {
  return {
    rule: "cron-tz",
    severity: "error",
    title: `Trap ${key}`,
    message: `What ${key} does.`,
    file,
    line,
    endLine: line,
    side: "head",
    address: `resource.${key}`,
    fingerprint: key,
    identity: key,
    cause: key,
    fix: null,
    otherFixes: [],
    related: [],
    excerpt: [],
    evidence: [],
    ...fields,
  };
}

export function result(findings, fields = {}) {
  const coverage = { resources: 1, blocked: 0, documents: 0 };
  return {
    findings,
    skipped: [],
    ignored: [],
    failedRules: [],
    addedIgnores: [],
    incomplete: [],
    secretLines: [],
    coverage,
    ...fields,
  };
}

/** "line 1" to "line N". */
export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `line ${index + 1}`);
}

export function saved(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}
