import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../errors.ts";
import { placeOf, plural } from "../output/summary.ts";
import { fixAll } from "../review/fix-all.ts";
import type { ReviewRequest } from "../review/request.ts";
import type { ReviewResult } from "../review/result.ts";
import type { ReviewOptions } from "../review/review.ts";
import { causeOf } from "../source/disk.ts";
import { pathFrom } from "./paths.ts";
import { note, withProgress } from "./terminal.ts";

/** Writes every safe fix below `root`, and returns what is left. */
export async function fixOnDisk(request: ReviewRequest, root: string, options: ReviewOptions): Promise<ReviewResult> {
  const { files, fixed, result } = await withProgress((onProgress) => fixAll({ ...request, onProgress }, options));
  const shown = (path: string): string => pathFrom(process.cwd(), join(root, path));

  const written: string[] = [];
  for (const [path, text] of files) {
    try {
      writeFileAtomic.sync(join(root, path), text);
    } catch (error) {
      const done = written.length > 0 ? `already fixed: ${written.join(", ")}` : "no file was changed";
      throw new InputError(`cannot write ${shown(path)}: ${causeOf(error)}; ${done}`);
    }
    written.push(shown(path));
  }

  for (const { file, line, rule } of fixed) note(`fixed ${rule} at ${placeOf({ file: shown(file), line })}`);
  note(files.size > 0 ? `wrote ${plural(files.size, "file")}` : "nothing to fix");
  return result;
}
