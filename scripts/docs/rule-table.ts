import { checks } from "../../src/checks/index.ts";

/** Worst first. A rule stands under the harm that it finds most. */
export const RULES_BY_HARM: Readonly<Record<string, readonly string[]>> = {
  "Deletes something that you need": [
    "type-rename",
    "destructive-replace",
    "destructive-delete",
    "claim-autoresize",
    "delete-propagation",
    "shared-field-manager",
  ],
  "Applies, and does something else than you wrote": [
    "resources-removal",
    "silent-removal",
    "ineffective-update",
    "positional-carryover",
    "provider-default",
    "quantity-unit",
    "manifest-octal-mode",
    "secret-double-encoded",
    "secret-write-only-revision",
    "broken-reference",
    "claim-multi-attach",
    "helm-set",
    "helm-chart-version",
    "helm-crd-upgrade",
    "helm-sensitive-value",
  ],
  "Passes the plan, and fails halfway through the apply": [
    "cron-tz",
    "cron-schedule",
    "invalid-object",
    "unknown-field",
    "name-collision",
    "missing-dependency",
    "claim-wait",
    "provider-crash",
    "manifest-empty-value",
    "manifest-noncanonical-quantity",
    "manifest-secret-string-data",
    "removed-api-version",
    "helm-values",
  ],
  "Never settles": ["perpetual-diff", "replicas-fight-autoscaler", "job-rerun"],
  "Stops the whole plan": [
    "manifest-status",
    "job-suspend",
    "unsupported-field",
    "manifest-crd-same-apply",
    "manifest-namespace-scope",
    "yaml-multi-document",
    "helm-provider-syntax",
    "kubectl-unknown-documents",
  ],
};

/** The README with a table for each harm, between its two markers. */
export function currentReadme(readme: string): string {
  const tables = Object.entries(RULES_BY_HARM).map(([harm, ids]) => {
    const rows = ids.map((id) => [
      `[\`${id}\`](docs/rules/${id}.md)`,
      checks.find((it) => it.id === id)?.summary ?? "",
    ]);
    return `### ${harm}\n\n${table(["Rule", "Finds"], rows)}`;
  });
  return readme.replace(
    /(?<=<!-- npm run docs writes these tables -->).*(?=<!-- end of the tables -->)/s,
    () => `\n\n${tables.join("\n\n")}\n\n`,
  );
}

/** Aligned, as the formatter wants it. */
function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((cells) => cells[column]?.length ?? 0)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
