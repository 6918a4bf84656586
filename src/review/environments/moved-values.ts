import type { Side } from "../../source/file.ts";
import type { InputSource } from "../../terraform/setup.ts";

/** The text of each value, by variable, in each var file of one root. */
export type ValuesByFile = ReadonlyMap<string, ReadonlyMap<string, string>>;

/**
 * Nothing says which var files are passed together. So where a value leaves an environment's files and turns up in
 * another file of the root, or the reverse, it is taken to have moved, and the environment keeps it.
 */
export function movedValues(
  own: Readonly<Record<Side, readonly string[]>>,
  values: Readonly<Record<Side, ValuesByFile>>,
): Record<Side, InputSource[]> {
  const setIn = (side: Side): Map<string, string> =>
    new Map(own[side].flatMap((file) => [...(values[side].get(file) ?? [])]));
  const missingOn = (side: Side, other: Side): InputSource[] => {
    const present = setIn(side);
    return [...setIn(other)].flatMap(([name, text]) => {
      if (present.has(name)) return [];
      const homes = [...values[side]].filter(([file, set]) => set.has(name) && !values[other].get(file)?.has(name));
      const [file] =
        homes.find(([, set]) => set.get(name) === text) ?? (homes.length === 1 ? homes[0] : undefined) ?? [];
      return file === undefined ? [] : { file, only: name };
    });
  };
  return { base: missingOn("base", "head"), head: missingOn("head", "base") };
}
