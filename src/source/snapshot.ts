import { hash } from "node:crypto";
import { posix } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { type Side, SourceFile } from "./file.ts";
import type { Tree, TreeEntry } from "./tree.ts";

/** A file that is there and cannot be used. */
export class Unreadable {
  constructor(
    readonly reason: string,
    /** Of a file that is no text: differs when its bytes do. */
    readonly contentId?: string,
  ) {}
}

/** Not read yet. The path has been noted, and `loadMissed` will fetch it. */
export const PENDING = Symbol("pending");

export type Lookup = SourceFile | Unreadable | typeof PENDING | undefined;

type Content = Unreadable | Pick<SourceFile, "text" | "isLossless">;

/** The two sides of a review share it, so a file that is the same in both is read and held once. */
export type ContentsById = Map<string, Promise<Content>>;

const MOST_LINKS = 16;
const TOO_LARGE = new Unreadable(`larger than ${LIMITS.fileBytes / 1e6} MB`);
const OUTSIDE = new Unreadable("a symbolic link that leaves the repository or leads nowhere");

/** The root directory is "". */
export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The directories above a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  return path === "" ? [] : [directoryOf(path), ...ancestorsOf(directoryOf(path))];
}

/** Undefined when the result lies outside the tree. */
export function joinInside(directory: string, relative: string): string | undefined {
  const path = posix.join(directory, relative).replace(/\/$/, "");
  if (posix.isAbsolute(relative) || path === ".." || path.startsWith("../")) return undefined;
  return path === "." ? "" : path;
}

export function isWithin(directory: string, path: string): boolean {
  return directory === "" || path === directory || path.startsWith(`${directory}/`);
}

/** A tree that the evaluator can read synchronously: misses are collected and then fetched in one batch. */
export class Snapshot {
  readonly #contents = new Map<string, SourceFile | Unreadable>();
  #folders: ReadonlySet<string> | undefined;
  readonly #missed = new Set<TreeEntry>();

  private constructor(
    readonly tree: Tree,
    readonly side: Side,
    readonly entries: ReadonlyMap<string, TreeEntry>,
    /** The paths of the files directly in each directory. */
    readonly directories: ReadonlyMap<string, readonly string[]>,
    private readonly byId: ContentsById,
    private readonly under?: Snapshot,
  ) {}

  static async open(tree: Tree, side: Side, byId: ContentsById = new Map()): Promise<Snapshot> {
    const entries = new Map<string, TreeEntry>();
    const directories = new Map<string, string[]>();
    for (const entry of await tree.list()) {
      entries.set(entry.path, entry);
      const directory = directoryOf(entry.path);
      const paths = directories.get(directory);
      if (paths) paths.push(entry.path);
      else directories.set(directory, [entry.path]);
    }
    return new Snapshot(tree, side, entries, directories, byId);
  }

  /** The same tree with other text in some of its files. */
  withTexts(texts: ReadonlyMap<string, string>): Snapshot {
    const overlay = new Snapshot(this.tree, this.side, this.entries, this.directories, this.byId, this);
    for (const [path, text] of texts) overlay.#contents.set(path, new SourceFile(path, text, this.side));
    return overlay;
  }

  /** Whether there is a file, or a folder with files in it. */
  has(path: string): boolean {
    this.#folders ??= new Set([...this.directories.keys()].flatMap((it) => [it, ...ancestorsOf(it)]));
    return this.entries.has(path) || this.#folders.has(path);
  }

  /** Follows symbolic links, so the file's path is where the text really is. */
  get(path: string): Lookup {
    const direct = this.entries.get(path);
    if (direct?.kind === "file") return this.#content(direct);
    const real = this.resolve(path);
    if (typeof real !== "string") return real;
    const entry = this.entries.get(real);
    if (entry) return this.#content(entry);
    return this.entries.has(path) ? OUTSIDE : undefined;
  }

  /** The path with every symbolic link in it followed. */
  resolve(path: string): string | Unreadable | typeof PENDING {
    let current = path;
    for (let followed = 0; followed < MOST_LINKS; followed += 1) {
      const link = this.#linkIn(current);
      if (!link) return current;
      const target = this.#content(link);
      if (!(target instanceof SourceFile)) return target;
      const next = joinInside(directoryOf(link.path), target.text + current.slice(link.path.length));
      if (next === undefined) return OUTSIDE;
      current = next;
    }
    return new Unreadable("a cycle of symbolic links");
  }

  async load(paths: readonly string[]): Promise<void> {
    let pending = paths;
    do pending = pending.filter((path) => this.get(path) === PENDING);
    while (await this.loadMissed());
  }

  /** Whether there was anything to fetch. */
  async loadMissed(): Promise<boolean> {
    const entries = [...this.#missed];
    if (entries.length === 0) return false;
    this.#missed.clear();
    const unread = entries.filter(({ id }) => !id || !this.byId.has(id));
    const batch =
      unread.length > 0
        ? this.tree.read(unread).then((all) => unread.map((_, index) => decode(all[index])))
        : undefined;
    const own = new Map(unread.map((entry, index) => [entry, batch?.then((all) => all[index] as Content)]));
    for (const [{ id }, content] of own) if (id && content) this.byId.set(id, content);
    const contents = await Promise.all(entries.map((it) => own.get(it) ?? this.byId.get(it.id ?? "")));
    for (const [index, { path }] of entries.entries()) {
      const content = contents[index] as Content;
      this.#contents.set(
        path,
        content instanceof Unreadable ? content : new SourceFile(path, content.text, this.side, content.isLossless),
      );
    }
    return true;
  }

  #linkIn(path: string): TreeEntry | undefined {
    for (let prefix = path; prefix !== ""; prefix = directoryOf(prefix)) {
      const entry = this.entries.get(prefix);
      if (entry) return entry.kind === "symlink" ? entry : undefined;
    }
    return undefined;
  }

  #content(entry: TreeEntry): SourceFile | Unreadable | typeof PENDING {
    if ((entry.size ?? 0) > LIMITS.fileBytes) return TOO_LARGE;
    for (let layer: Snapshot | undefined = this; layer; layer = layer.under) {
      const content = layer.#contents.get(entry.path);
      if (content) return content;
    }
    this.#missed.add(entry);
    return PENDING;
  }
}

function decode(bytes: Uint8Array | Error = new Error("no content")): Content {
  if (bytes instanceof Error) return new Unreadable(messageOf(bytes));
  if (bytes.length > LIMITS.fileBytes) return TOO_LARGE;
  const text = legacyHookDecode(bytes);
  if (text.includes("\0")) return new Unreadable("not text, and perhaps encrypted", hash("sha1", bytes));
  if (text.startsWith("version https://git-lfs.github.com/")) return new Unreadable("stored in Git LFS");
  const asSaved = [text, `\uFEFF${text}`].find((it) => Buffer.from(it).equals(bytes));
  return { text: asSaved ?? text, isLossless: asSaved !== undefined };
}
