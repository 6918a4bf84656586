import { readFileSync } from "node:fs";

export const recordedText = (name: string) => readFileSync(new URL(`data/${name}`, import.meta.url), "utf8");
export const recorded = (name: string) => JSON.parse(recordedText(name));

/** Rules that came after the recordings. A new finding is no break. */
export const isFromFirstRelease = ({ rule }) => !["invalid-object", "name-collision"].includes(rule);
