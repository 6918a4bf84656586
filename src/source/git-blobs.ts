import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { tooLarge } from "./disk.ts";
import { GitError, streamGit } from "./git.ts";

const NEWLINE = 0x0a;

/** One result for each id, in order, from one git process. */
export async function readBlobs(directory: string, ids: readonly string[]): Promise<(Uint8Array | Error)[]> {
  if (ids.length === 0) return [];
  const batch = new BatchReader();
  try {
    await streamGit(directory, ["cat-file", "--batch", "--buffer"], { input: `${ids.join("\n")}\n` }, (chunk) =>
      batch.push(chunk),
    );
  } catch (error) {
    if (!(error instanceof GitError && error.message.includes("promisor"))) throw error;
    throw new InputError("this partial clone lacks files that the review needs; clone without --filter");
  }
  return batch.blobs;
}

/** Reads `ID TYPE SIZE\nCONTENT\n` or `ID missing\n` records as they arrive, so an oversized blob is never held. */
class BatchReader {
  readonly blobs: (Uint8Array | Error)[] = [];
  #header = "";
  #content: Buffer | undefined;
  #size = 0;
  /** Of the current record's content and closing newline. */
  #remaining = 0;

  push(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0)
      rest = rest.subarray(this.#remaining > 0 ? this.#takeContent(rest) : this.#takeHeader(rest));
  }

  #takeHeader(bytes: Buffer): number {
    const length = bytes.indexOf(NEWLINE) + 1 || bytes.length;
    this.#header += bytes.toString("latin1", 0, length);
    if (this.#header.endsWith("\n")) {
      this.#begin(this.#header.split(" ")[2]);
      this.#header = "";
    }
    return length;
  }

  #begin(size: string | undefined): void {
    if (size === undefined) {
      this.blobs.push(new Error("missing from the git repository"));
      return;
    }
    this.#size = Number(size);
    this.#remaining = this.#size + 1;
    this.#content = this.#size > LIMITS.fileBytes ? undefined : Buffer.alloc(this.#size);
    this.blobs.push(this.#content ?? tooLarge());
  }

  #takeContent(bytes: Buffer): number {
    const length = Math.min(this.#remaining, bytes.length);
    if (this.#content) bytes.copy(this.#content, this.#size + 1 - this.#remaining, 0, length);
    this.#remaining -= length;
    return length;
  }
}
