import { gitIfAny, records } from "./git.ts";
import type { Narrowing } from "./tree.ts";

/** The tracked files that hold one of the words: on disk, or else in a commit or the index. */
export async function grep(
  directory: string,
  { words, suffixes }: Narrowing,
  where?: { ref: string } | "index",
): Promise<string[]> {
  const ref = typeof where === "object" ? where.ref : undefined;
  const patterns = words.flatMap((word) => ["-e", word]);
  const options = [
    "-lzFa",
    "--full-name",
    "--no-color",
    "--no-textconv",
    "--no-recurse-submodules",
    ...(where === "index" ? ["--cached"] : []),
  ];
  const paths = suffixes.map((suffix) => `:(top)*${suffix}`);
  const found = await gitIfAny(directory, ["grep", ...options, ...patterns, ...(ref ? [ref] : []), "--", ...paths]);
  return records(found ?? "").map((record) => record.slice(ref ? ref.length + 1 : 0));
}
