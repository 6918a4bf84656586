import type { Check } from "../../src/checks/support/check.ts";
import { FORMS } from "../../src/objects/forms.ts";
import { analyse } from "../../src/review/analyse.ts";
import { listed } from "../../src/text/markdown.ts";
import { exampleOf } from "./examples.ts";

/** Some messages name a schedule's next runs. */
const NOW = new Date("2026-01-01T00:00:00Z");
const WIDTH = 120;

/** The page with its forms from the rule's declaration, and with what kubesnag really says about its example. */
export async function currentPage({ forms }: Check, page: string): Promise<string> {
  const { findings } = await analyse(exampleOf(page).request, { now: NOW });
  const comments = findings.map(
    ({ title, severity, message }) => `> **${title}** (${severity})\n>\n${quoted(message)}`,
  );
  const covers = `It covers ${listed(forms.map((it) => FORMS[it].title))}.\n\n`;
  return page
    .replace(/(^It covers .*\n\n)?(?=^## Example$)/m, () => covers)
    .replace(
      /(^kubesnag says:\n\n(>.*\n|\n)+)?(?=^## What happens$)/m,
      () => `kubesnag says:\n\n${comments.join("\n")}\n`,
    );
}

function quoted(text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH}}(?=\\s|$)`, "g")) ?? [];
  return lines.map((line) => `> ${line}\n`).join("");
}
