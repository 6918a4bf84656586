import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type { Texts } from "../cases.ts";

export async function writeTexts(directory: string, texts: Texts): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const [path, source] of Object.entries(texts)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), source);
  }
}

export async function readTexts(directory: string): Promise<Texts> {
  const texts: Record<string, string> = {};
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) texts[relative(directory, path)] = await readFile(path, "utf8");
  }
  return texts;
}
