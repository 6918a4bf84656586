import type { Edit, Finding, Report, Skipped } from "../report.ts";
import { printableJson } from "./printable.ts";

export function renderJson(report: Report): string {
  return printableJson(published(report));
}

/** Field by field, so that nothing internal becomes a promise by accident. */
export function published({ findings, skipped, ignored, failedRules }: Report): Report {
  return {
    findings: findings.map(publishedFinding),
    skipped: skipped.map(publishedSkipped),
    ignored: ignored.map(publishedFinding),
    failedRules,
  };
}

function publishedFinding(finding: Finding): Finding {
  const { rule, severity, title, message, file, line, endLine, side, address, affects, fingerprint } = finding;
  const fix = finding.fix && { title: finding.fix.title, edits: finding.fix.edits.map(publishedEdit) };
  return { rule, severity, title, message, file, line, endLine, side, address, affects, fingerprint, fix };
}

function publishedEdit({ file, line, endLine, text }: Edit): Edit {
  return { file, line, endLine, text };
}

function publishedSkipped({ file, line, reason }: Skipped): Skipped {
  return line === undefined ? { file, reason } : { file, line, reason };
}
