import { checks } from "../checks/index.ts";
import type { Edit, Fix, Location, Severity } from "../report.ts";
import type { DetailedFinding, DetailedSkipped, ReviewResult } from "../review/result.ts";
import { VERSION } from "../version.ts";
import { printableJson } from "./printable.ts";
import { placeInHead } from "./summary.ts";

const LEVELS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", notice: "note" };

const NOTIFICATION_LEVELS: Partial<Record<DetailedSkipped["kind"], string>> = { crashed: "error", failed: "warning" };

export function renderSarif({ findings, skipped, failedRules }: ReviewResult): string {
  return printableJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "kubesnag", semanticVersion: VERSION, rules: checks.map(rule) } },
        invocations: [
          { executionSuccessful: failedRules.length === 0, toolExecutionNotifications: skipped.map(notification) },
        ],
        columnKind: "utf16CodeUnits",
        results: findings.map(result),
      },
    ],
  });
}

function rule({ id, severity, summary, evidence }: (typeof checks)[number]): object {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}.` },
    help: { text: `Run \`kubesnag explain ${id}\` for an example and the remedy.` },
    helpUri: evidence[0],
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function result(finding: DetailedFinding): object {
  const place = placeInHead(finding);
  return {
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: message(`${finding.title}. ${finding.message}`),
    locations: [{ ...location(place), logicalLocations: [{ fullyQualifiedName: finding.address, kind: "resource" }] }],
    // Code scanning matches alerts by the second alone, and without a checkout nothing else computes it.
    partialFingerprints: { "kubesnag/v1": finding.fingerprint, primaryLocationLineHash: `${finding.fingerprint}:1` },
    fixes: finding.fix ? [fix(finding.fix)] : undefined,
  };
}

function fix({ title, edits }: Fix): object {
  return {
    description: message(title),
    artifactChanges: [...new Set(edits.map(({ file }) => file))].map((file) => ({
      artifactLocation: artifact(file),
      replacements: edits.filter((edit) => edit.file === file).map(replacement),
    })),
  };
}

/** A region without columns stops before its last line ending, which a deletion must take too. */
function replacement({ line, endLine, text }: Edit): object {
  return text === ""
    ? { deletedRegion: { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 } }
    : { deletedRegion: { startLine: line, endLine }, insertedContent: { text } };
}

function notification({ file, line, reason, kind }: DetailedSkipped): object {
  return {
    level: NOTIFICATION_LEVELS[kind] ?? "note",
    message: message(kind === "hint" ? reason : `Not checked: ${reason}`),
    locations: [location({ file, line })],
  };
}

function location({ file, line, endLine }: Pick<Location, "file"> & Partial<Location>): object {
  return { physicalLocation: { artifactLocation: artifact(file), region: line && { startLine: line, endLine } } };
}

function artifact(file: string): object {
  return { uri: file.split("/").map(encodeURIComponent).join("/") };
}

/** Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link. */
function message(text: string): object {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}
