import { readdirSync, readFileSync } from "node:fs";
import { diffLines } from "diff";
import { describe, expect, test } from "vitest";
import { checks } from "../../src/checks/index.ts";
import { analyse } from "../../src/review/analyse.ts";
import { fixAll } from "../../src/review/fix-all.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";

const folder = new URL("../../docs/rules/", import.meta.url);

function sectionsOf(page) {
  const sections = page.split(/^## /m).slice(1);
  return Object.fromEntries(sections.map((text) => [text.slice(0, text.indexOf("\n")), text]));
}

/** Fences that name a file. A `diff` holds both sides, and any other language a file that the change adds. */
function filesIn(section) {
  const [base, head] = [{}, {}];
  for (const [, language, path, text] of section.matchAll(/^```(\w+) (\S+)\n(.*?)^```/gms)) {
    const without = (sign) => text.replace(new RegExp(`^\\${sign}.*\\n`, "gm"), "").replace(/^[ +-]/gm, "");
    if (language === "diff") base[path] = without("+");
    head[path] = language === "diff" ? without("-") : text;
  }
  return { base, head };
}

function changedLines(before, after) {
  return diffLines(before, after).flatMap(({ added, removed, value }) =>
    added || removed ? value.split("\n").flatMap((line) => (line.trim() ? (added ? "+" : "-") + line : [])) : [],
  );
}

test("every rule has a page, and every page a rule", () => {
  expect(readdirSync(folder).sort()).toEqual(checks.map(({ id }) => `${id}.md`).sort());
});

describe.each(checks)("the page of $id", ({ id, evidence }) => {
  const read = () => sectionsOf(readFileSync(new URL(`${id}.md`, folder), "utf8"));

  test("has every section, and links the rule's evidence", () => {
    const sections = read();
    expect(Object.keys(sections)).toEqual(["Example", "What happens", "Remedy", "Versions", "Evidence"]);
    for (const link of evidence) expect(sections.Evidence).toContain(link);
  });

  test("has an example that trips this rule alone, and shows the fix that kubesnag makes", async () => {
    const { Example, Remedy } = read();
    const { base, head } = filesIn(Example);
    const request = { base: memoryTree(base), head: memoryTree(head) };
    const { findings, skipped } = await analyse(request);
    expect([...new Set(findings.map(({ rule }) => rule))]).toEqual([id]);
    expect(skipped).toEqual([]);

    const { files } = await fixAll(request);
    const made = [...files].flatMap(([path, text]) => changedLines(head[path], text));
    const shown = [...Remedy.matchAll(/^```diff \S+\n(.*?)^```/gms)].flatMap(([, text]) => text.match(/^[+-].*\S.*/gm));
    expect(shown.sort()).toEqual(made.sort());
  });
});
