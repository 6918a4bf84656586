import { createHash } from "node:crypto";
import type { Severity } from "../report.ts";
import type { ReviewResult } from "../review/result.ts";
import { printableJson } from "./printable.ts";
import { hasFailed, placeInHead } from "./summary.ts";

const SEVERITIES: Readonly<Record<Severity, string>> = { error: "critical", warning: "major", notice: "info" };

/** GitLab's Code Quality report. A file that failed to load is an entry too, or the report would read as an all-clear. */
export function renderGitLab({ findings, skipped }: ReviewResult): string {
  return printableJson([
    ...findings.map((finding) => {
      const { file, line } = placeInHead(finding);
      return {
        description: `${finding.title}. ${finding.message}`,
        check_name: finding.rule,
        fingerprint: finding.fingerprint,
        severity: SEVERITIES[finding.severity],
        location: { path: file, lines: { begin: line } },
      };
    }),
    ...skipped.filter(hasFailed).map(({ file, line = 1, reason }) => ({
      description: `Not checked: ${reason}`,
      check_name: "not-checked",
      fingerprint: createHash("sha256").update(`${file}\n${reason}`).digest("hex"),
      severity: "info",
      location: { path: file, lines: { begin: line } },
    })),
  ]);
}
