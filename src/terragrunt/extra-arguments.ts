import type { InputSource } from "../terraform/setup.ts";
import { splitAssignment } from "../terraform/setup.ts";
import { Cursor, identifyingText } from "../value/cursor.ts";
import { hasHole } from "../value/unknown.ts";
import type { TerragruntFile } from "./file.ts";
import { labelledBlocks } from "./merge.ts";

/** The `-var` and `-var-file` flags that a unit's `extra_arguments` give to an apply, in their order. */
export function extraSources(unit: TerragruntFile): InputSource[] {
  return labelledBlocks(unit, ["terraform", "extra_arguments"]).flatMap(({ config, body }) => {
    const listed = (name: string): Cursor[] => new Cursor(config.argument(body, name)).select("*");
    if (!listed("commands").some((it) => it.unknown || it.string === "apply" || it.string === "plan")) return [];
    const file = (path: string | undefined, isOptional = false): InputSource => {
      const inTree = path === undefined || hasHole(path) ? undefined : unit.reading.run.treePath(path);
      return inTree === undefined
        ? { hiddenBy: "a var file in extra_arguments is out of reach" }
        : { file: inTree, isOptional };
    };
    const words = listed("arguments").flatMap((it) => identifyingText(it)?.split(/(?<=^--?var(?:-file)?)=/) ?? []);
    return [
      ...words.flatMap((flag, index) => {
        const operand = words[index + 1] ?? "";
        if (/^--?var-file$/.test(flag)) return file(operand);
        return /^--?var$/.test(flag) ? variable(operand) : [];
      }),
      ...listed("required_var_files").map((it) => file(it.string)),
      ...listed("optional_var_files").map((it) => file(it.string, true)),
    ];
  });
}

function variable(assignment: string): InputSource {
  const parts = splitAssignment(assignment);
  if (parts && !hasHole(parts.text)) return parts;
  return { hiddenBy: "a -var in extra_arguments is not known", only: parts?.name };
}
