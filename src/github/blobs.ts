import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Repository } from "./client.ts";
import { describeFailure, rateLimitSeconds, statusOf } from "./failures.ts";

export interface BlobRef {
  readonly id: string;
  readonly size?: number | undefined;
}

type Content = Uint8Array | Error;
type Answers = Readonly<Record<string, { readonly text?: string | null } | null>>;

const BATCH_BLOBS = 250;
const SMALL_BATCH_BLOBS = 50;
const BATCH_BYTES = 4_000_000;
/** GraphQL cuts a blob's text here, without an error. */
const GRAPHQL_TEXT_BYTES = 512_000;
/** Half of what a workflow's token may request in an hour. */
const MAX_SINGLE_REQUESTS = 500;
const MAX_TOTAL_BYTES = 200_000_000;
const LFS_POINTER = Buffer.from("version https://git-lfs.github.com/spec/");

/** Reads each blob once, whichever commit asks, and joins reads that start together into one query. */
export class Blobs {
  readonly #repository: Repository;
  readonly #contents = new Map<string, Promise<Content>>();
  #next: { readonly blobs: BlobRef[]; readonly texts: Promise<Map<string, Uint8Array>> } | undefined;
  #singleRequests = 0;
  #totalBytes = 0;
  #batching = true;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** False once GraphQL has failed, after which every blob costs a request. */
  get batching(): boolean {
    return this.#batching;
  }

  read(blob: BlobRef): Promise<Content> {
    const content = this.#contents.get(blob.id) ?? this.#load(blob);
    this.#contents.set(blob.id, content);
    return content;
  }

  async #load(blob: BlobRef): Promise<Content> {
    const size = blob.size ?? 0;
    if (this.#totalBytes + size > MAX_TOTAL_BYTES) return new Error("the review has reached its limit of 200 MB");
    this.#totalBytes += size;
    const batched = size < GRAPHQL_TEXT_BYTES ? await this.#joinBatch(blob) : undefined;
    const content = batched ?? (await this.#readSingly(blob));
    if (content instanceof Error || !LFS_POINTER.equals(content.subarray(0, LFS_POINTER.length))) return content;
    return new Error("stored in Git LFS");
  }

  async #joinBatch(blob: BlobRef): Promise<Uint8Array | undefined> {
    if (!this.#next) {
      const blobs: BlobRef[] = [];
      const texts = setImmediate().then(() => {
        this.#next = undefined;
        return this.#queryAll(blobs, BATCH_BLOBS, new Map());
      });
      this.#next = { blobs, texts };
    }
    this.#next.blobs.push(blob);
    return (await this.#next.texts).get(blob.id);
  }

  async #queryAll(
    blobs: readonly BlobRef[],
    limit: number,
    texts: Map<string, Uint8Array>,
  ): Promise<Map<string, Uint8Array>> {
    for (const batch of batches(blobs, limit)) {
      if (!this.#batching) break;
      const answers = await this.#query(batch);
      // A heavy query can time out where light ones pass.
      if (!answers && batch.length > SMALL_BATCH_BLOBS) await this.#queryAll(batch, SMALL_BATCH_BLOBS, texts);
      else if (!answers) this.#batching = false;
      for (const [index, { id }] of batch.entries()) {
        const text = answers?.[`b${index}`]?.text;
        const bytes = typeof text === "string" ? Buffer.from(text) : undefined;
        // Text that was cut short or converted from another encoding does not hash to its id.
        if (bytes && hashesTo(bytes, id)) texts.set(id, bytes);
      }
    }
    return texts;
  }

  async #query(batch: readonly BlobRef[]): Promise<Answers | undefined> {
    const fields = batch.map(({ id }, index) => `b${index}: object(oid: "${id}") { ... on Blob { text } }`);
    const query = `query($owner: String!, $repo: String!) {
      repository(owner: $owner, name: $repo) {\n${fields.join("\n")}\n}
    }`;
    type Data = { readonly repository?: Answers | null } | undefined;
    const data = await this.#repository
      .query<Data>(query, { ...this.#repository.name })
      // GraphQL can answer with errors and part of the data.
      .catch((error: { data?: Data }) => error.data);
    return data?.repository ?? undefined;
  }

  async #readSingly({ id }: BlobRef): Promise<Content> {
    if (++this.#singleRequests > MAX_SINGLE_REQUESTS) {
      return new Error(`the review has reached its limit of ${MAX_SINGLE_REQUESTS} requests for single files`);
    }
    const { reader, name } = this.#repository;
    try {
      const { data } = await reader.git.getBlob({ ...name, file_sha: id });
      const bytes = Buffer.from(data.content, "base64");
      return hashesTo(bytes, id) ? bytes : new Error("GitHub sent only part of the file");
    } catch (error) {
      if (statusOf(error) === 401 || rateLimitSeconds(error) !== undefined) throw error;
      return new Error(describeFailure(error));
    }
  }
}

function* batches(blobs: readonly BlobRef[], limit: number): Generator<BlobRef[]> {
  let batch: BlobRef[] = [];
  let bytes = 0;
  for (const blob of blobs) {
    if (batch.length === limit || bytes > BATCH_BYTES) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(blob);
    bytes += blob.size ?? 0;
  }
  if (batch.length > 0) yield batch;
}

function hashesTo(bytes: Uint8Array, id: string): boolean {
  const hash = createHash(id.length === 64 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}
