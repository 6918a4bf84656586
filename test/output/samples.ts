import type { DetailedFinding, DetailedSkipped, ReviewResult } from "../../src/review/result.ts";

export function finding(overrides: Partial<DetailedFinding> = {}): DetailedFinding {
  return {
    rule: "cron-tz",
    severity: "error",
    title: "`CRON_TZ=` is refused",
    message: "Move the zone to `timezone`.",
    file: "apps/main.tf",
    line: 9,
    endLine: 10,
    side: "head",
    address: "kubernetes_cron_job_v1.report",
    fingerprint: "f1",
    identity: "i1",
    cause: "c1",
    excerpt: ["spec {", '  schedule = "CRON_TZ=UTC 0 6 * * *"'],
    evidence: ["https://github.com/example/provider/issues/12", "https://example.test/docs/cron-jobs/#zones"],
    fix: {
      title: "Set `timezone`",
      edits: [
        {
          file: "apps/main.tf",
          line: 9,
          endLine: 10,
          before: ["spec {", '  schedule = "CRON_TZ=UTC 0 6 * * *"'],
          text: 'spec {\n  schedule = "0 6 * * *"\n  timezone = "UTC"',
        },
      ],
    },
    otherFixes: [],
    related: [],
    ...overrides,
  };
}

export function result(overrides: Partial<ReviewResult> = {}): ReviewResult {
  const coverage = { resources: 3, blocked: 0, documents: 0 };
  return {
    findings: [],
    skipped: [],
    ignored: [],
    failedRules: [],
    addedIgnores: [],
    incomplete: [],
    secretLines: [],
    coverage,
    ...overrides,
  };
}

export const broken: DetailedSkipped = { kind: "failed", file: "bad.tf", line: 4, reason: "expected a value" };

export function templates(count: number): DetailedSkipped[] {
  return Array.from({ length: count }, (_, n) => ({
    kind: "template",
    file: `chart/${n}.yaml`,
    reason: "Helm template",
  }));
}

/** One cause, in `count` files. */
export function repeated(count: number) {
  return Array.from({ length: count }, (_, n) => finding({ file: `team-${n}/main.tf`, fingerprint: `f${n}` }));
}

/** Text that clears the screen, retitles the window, and reverses what follows. */
export const CONTROLS = "\x1b[2J\x1b]0;x\x07\r\u009b\u202e";
export const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u;

export function withControls() {
  const edits = [{ file: CONTROLS, line: 1, endLine: 1, before: [CONTROLS], text: `${CONTROLS}!` }];
  return result({
    findings: [finding({ file: `a${CONTROLS}\n.tf`, excerpt: [CONTROLS], fix: { title: "Fix", edits } })],
    skipped: [{ ...broken, file: CONTROLS, reason: CONTROLS }],
    addedIgnores: [{ file: CONTROLS, line: 1, rule: CONTROLS, reason: CONTROLS }],
  });
}
