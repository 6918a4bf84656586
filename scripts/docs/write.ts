import { readFileSync, writeFileSync } from "node:fs";
import { checks } from "../../src/checks/index.ts";
import { currentPage } from "./rule-page.ts";
import { currentReadme } from "./rule-table.ts";

async function rewrite(path: string, current: (text: string) => string | Promise<string>): Promise<void> {
  const url = new URL(`../../${path}`, import.meta.url);
  writeFileSync(url, await current(readFileSync(url, "utf8")));
}

await rewrite("README.md", currentReadme);
for (const check of checks) await rewrite(`docs/rules/${check.id}.md`, (page) => currentPage(check, page));
