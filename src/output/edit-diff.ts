import { diffArrays } from "diff";
import type { DetailedEdit } from "../edit/render.ts";

export interface DiffLine {
  readonly sign: "-" | "+" | " ";
  readonly text: string;
}

/** An edit repeats the lines that it keeps; here they become context. */
export function diffOf({ before, text }: DetailedEdit): DiffLine[] {
  return diffArrays([...before], text === "" ? [] : text.split("\n")).flatMap(({ added, removed, value }) =>
    value.map((line): DiffLine => ({ sign: added ? "+" : removed ? "-" : " ", text: line })),
  );
}
