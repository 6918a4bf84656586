import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../conformance/kit/layout.ts";
import { compare, FRAGMENTS, fixed } from "../review/support.ts";

const filler = (separator) =>
  fc
    .uniqueArray(fc.constantFrom("a", "longer_name", "a_very_long_name_indeed", "#1", "#2", ""), { maxLength: 4 })
    .map((names) =>
      names.map((name) => (/^\w/.test(name) ? `${name}${separator}"é"` : name.replace(/#(\d)/, "# note $1"))),
    );
const around = (separator, line) =>
  fc.tuple(filler(separator), fc.nat()).map(([lines, at]) => lines.toSpliced(at % (lines.length + 1), 0, line));
const saving = fc.record({
  ending: fc.constantFrom("\n", "\r\n"),
  mark: fc.constantFrom("", "\uFEFF"),
  closed: fc.boolean(),
});
const save = (text, { ending, mark, closed }) => mark + (closed ? `${text}\n` : text).replaceAll("\n", ending);
const words = (text) =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace("\uFEFF", "").trim().replace(/\s+/g, " "))
    .filter(Boolean);
const PREFIXED = '"TZ=UTC 0 3 * * *"';

const typed = (lines) => ({
  "main.tf": layOut(
    `resource "kubernetes_cron_job_v1" "a" {\nmetadata {\nname = "a"\n}\nspec {\n${lines.join("\n")}\n}\n}`,
  ),
});
const inline = (lines) => ({
  "main.tf": layOut(
    `resource "kubernetes_manifest" "a" {\nmanifest = {\napiVersion = "v1"\nkind = "Namespace"\n${lines.join("\n")}\n}\n}`,
  ),
});
const plain = (lines) => ({
  "a.yaml": `apiVersion: batch/v1\nkind: CronJob\nspec:\n${lines.map((it) => it && `  ${it}`).join("\n")}\nlast: 1`,
});

test.each([
  ["a typed schedule", typed, " = ", `schedule = ${PREFIXED}`, ['schedule = "0 3 * * *"', 'timezone = "UTC"']],
  ["an inline status", inline, " = ", "status = {}", []],
  ["a YAML schedule", plain, ": ", `schedule: ${PREFIXED}`, ['schedule: "0 3 * * *"', "timeZone: UTC"]],
])(
  "the fix of %s changes that line alone, whatever stands around it",
  async (_, build, separator, line, replacement) => {
    const property = fc.asyncProperty(around(separator, line), saving, async (lines, manner) => {
      const [[path, clean]] = Object.entries(build(lines));
      const after = (await fixed({}, { [path]: save(clean, manner) }, FRAGMENTS))[path];
      expect(words(after)).toEqual(words(clean).flatMap((it) => (it === line ? replacement : it)));
      const bare = after.replace("\uFEFF", "").replaceAll("\r\n", "\n").replace(/\n$/, "");
      expect(after).toBe(save(path.endsWith(".tf") ? layOut(bare) : bare, manner));
      expect((await compare({}, { [path]: after }, FRAGMENTS)).findings).toEqual([]);
    });
    await fc.assert(property, { seed: 20261225, numRuns: 60 });
  },
);
