import { Obstacle } from "../edit/intent.ts";
import { importBlock, removedBlock } from "../hand-over/blocks.ts";
import type { Candidate, Use } from "./candidate.ts";

/** What to do by hand for a block that is left, as lines of text. */
export function stepsFor(candidate: Candidate): string[] {
  const { hindrance, successor, address, label, isData } = candidate;
  if (!hindrance?.steps) return [];
  const rename = `Change its type to ${successor}, also in each reference to it.`;
  if (isData) return [rename];
  const uses = [...candidate.uses.values()].filter(({ top }) => top.role !== "sample");
  const hidden = (use: Use, lines: readonly string[]): string[] =>
    lines.map((line) => use.top.secrets.reduce((text, secrets) => secrets.withoutValues(text), line));
  if (hindrance.steps === "commands") return [rename, ...uses.flatMap((use) => hidden(use, commands(candidate, use)))];
  const imports = uses.flatMap((use) => {
    const { top, prefix, imports, forCallers } = use;
    const isModule = top.role === "module";
    const open = importBlock(`${isModule ? "module.NAME." : ""}${prefix}${successor}.${label}`, '"ID"');
    const known = isModule ? forCallers && [forCallers] : imports instanceof Obstacle ? undefined : imports;
    const where = isModule
      ? `In each root module that calls ${top.directory || "this one"} as NAME, with the call's value for each var, add`
      : `In ${top.directory || "."}, add`;
    const heading = known
      ? `${where}:`
      : `${where} this for each instance, with the id that terraform state show prints:`;
    return known?.length === 0 ? [] : [heading, ...hidden(use, indented(known || [open]))];
  });
  return [`${rename} Beside it, add:`, ...indented([removedBlock(address)]), ...imports];
}

function commands({ successor, address, label }: Candidate, { top, prefix, instances }: Use): string[] {
  return [...instances].flatMap(([environment, known]) => {
    const pairs = known?.map(({ address, id }) => [String(address), String(address.with({ type: successor })), id]) ?? [
      [prefix + address, `${prefix}${successor}.${label}`],
    ];
    const lines = pairs.flatMap(([from = "", to = "", id = "ID"]) => [
      ...(id === "ID" ? [`terraform state show ${quoted(from)}  # prints the ID`] : []),
      `terraform state rm ${quoted(from)}`,
      `terraform import ${quoted(to)} ${quoted(id)}`,
    ]);
    const place = `${top.directory || "."}${environment && ` (${environment})`}`;
    return lines.length === 0
      ? []
      : [`Before the next apply in ${place}, run${known ? "" : " for each instance"}:`, ...indented(lines)];
  });
}

/** For a shell, to which the user will paste it. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function indented(texts: readonly string[]): string[] {
  return texts.flatMap((it) => it.split("\n")).map((line) => line && `  ${line}`);
}
