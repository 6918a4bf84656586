import { structuredPatch } from "diff";
import type { FileChange } from "../migrate/result.ts";
import { MASK } from "../review/secrets/secrets.ts";
import { printable } from "./printable.ts";

/** A unified diff. It applies as a patch unless it has had to hide a secret value or a control character. */
export function renderFileChange({ before, after, secrets }: FileChange, path: string): string {
  const lines = [
    `--- ${before ? `a/${path}` : "/dev/null"}`,
    `+++ ${after === undefined ? "/dev/null" : `b/${path}`}`,
  ].map(printable);
  const { hunks } = structuredPatch("", "", before?.text ?? "", after ?? "", "", "", { context: 3 });
  for (const { oldStart, oldLines, newStart, newLines, lines: own } of hunks) {
    lines.push(
      `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newLines === 0 ? newStart - 1 : newStart},${newLines} @@`,
    );
    let [number, replacesSecret] = [oldStart, false];
    for (const line of own) {
      const [sign = "", text] = [line[0], line.slice(1).replace(/\r$/, "")];
      let shown = text;
      if (before && /[ -]/.test(sign)) {
        for (const it of secrets) if (shown === text) shown = it.masked(before, number);
        replacesSecret = sign === "-" && (replacesSecret || shown !== text);
        number += 1;
      } else if (sign === "+")
        shown = replacesSecret ? MASK : secrets.reduce((rest, it) => it.withoutValues(rest), text);
      const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
      lines.push(sign + mark + printable(shown) + (line.endsWith("\r") ? "\r" : ""));
    }
  }
  return `${lines.join("\n")}\n`;
}
