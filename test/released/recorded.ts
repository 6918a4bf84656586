import { readFileSync } from "node:fs";

export const recordedText = (name: string) => readFileSync(new URL(`data/${name}`, import.meta.url), "utf8");
export const recorded = (name: string) => JSON.parse(recordedText(name));
