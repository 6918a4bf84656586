import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as core from "@actions/core";
import { InputError, messageOf } from "../errors.ts";
import { annotationOf } from "../github/annotation.ts";
import { renderSummary } from "../github/summary.ts";
import { printable } from "../output/printable.ts";
import { renderSarif } from "../output/sarif.ts";
import { placeOf, verdict } from "../output/summary.ts";
import type { ReviewResult } from "../review/result.ts";

/** The runner drops a step summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 1_000_000;
const ANNOTATE = { error: core.error, warning: core.warning, notice: core.notice };

/** Everything that works without a write token: annotations, the log, the step summary and the outputs. */
export async function reportResult(result: ReviewResult, notes: readonly string[]): Promise<void> {
  for (const finding of result.findings) {
    const { title, message } = annotationOf(finding);
    const lines = finding.side === "head" && { startLine: finding.line, endLine: finding.endLine };
    ANNOTATE[finding.severity](printable(`${placeOf(finding)}: ${message}`), { title, file: finding.file, ...lines });
  }
  for (const skipped of result.skipped) {
    const line = printable(
      `${skipped.kind === "hint" ? "Hint" : "Not checked"}: ${placeOf(skipped)}: ${skipped.reason}`,
    );
    if (skipped.kind === "crashed") core.error(line);
    else if (skipped.kind === "failed" || skipped.kind === "hint") core.warning(line);
    else log(line);
  }
  for (const line of [verdict(result), ...notes]) log(line);

  core.setOutput("findings", result.findings.length);
  core.setOutput("errors", result.findings.filter(({ severity }) => severity === "error").length);
  core.setOutput("warnings", result.findings.filter(({ severity }) => severity === "warning").length);
  await writeStepSummary(renderSummary(result, { maxBytes: MAX_SUMMARY_BYTES, notes }));
}

export async function writeStepSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await appendFile(process.env.GITHUB_STEP_SUMMARY, `${markdown}\n`);
}

export async function writeSarif(result: ReviewResult, file: string): Promise<void> {
  const path = resolve(process.env.GITHUB_WORKSPACE ?? "", file);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, renderSarif(result));
  } catch (error) {
    throw new InputError(`sarif-file cannot be written: ${messageOf(error)}`);
  }
}

/** The runner obeys its older `##[command]` form anywhere in a line that is not already a command. */
function log(line: string): void {
  core.info(line.replaceAll("##[", "## ["));
}
