import type { Files, GitRepository } from "./git.ts";
import { rowsBetween, shiftOf } from "./patch.ts";
import { committed, suggestionOf } from "./suggestions.ts";

export class Refusal extends Error {
  status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface Comment {
  id: number;
  body: string;
  html_url: string;
  user: { login: string; type: string };
  path?: string;
  side?: string;
  line?: number | null;
  start_line?: number | null;
  subject_type?: string;
  in_reply_to_id?: number;
  resolved?: boolean;
}

/** Ids have outgrown 32 bits. */
let lastId = 2 ** 32;

export function newComment(login: string, fields: Partial<Comment>): Comment {
  return {
    ...fields,
    ...checkedBody(fields.body),
    id: ++lastId,
    html_url: `https://github.test/acme/infra/pull/1#discussion_r${lastId}`,
    user: { login, type: login.endsWith("[bot]") ? "Bot" : "User" },
  };
}

export function checkedBody(body: string | undefined) {
  if (!body || body.length > 65_536) throw new Refusal(422, "Body is blank or too long (maximum is 65536 characters)");
  return { body };
}

export class Pull {
  readonly number: number;
  readonly reviews: { body: string; commit_id: string }[] = [];
  readonly comments: Comment[] = [];
  readonly issueComments: Comment[] = [];
  /** Paths for which GitHub gives no patch. */
  readonly withoutPatch = new Set<string>();
  state = "open";
  base: string;
  head: string;
  /** What the next reads of the pull request give in place of its head. */
  readonly staleHeads: string[] = [];
  readonly #git: GitRepository;

  constructor(git: GitRepository, number: number, base: string, head: string) {
    this.#git = git;
    this.number = number;
    this.base = base;
    this.head = head;
  }

  get mergeBase(): string {
    return this.#git.mergeBase(this.base, this.head);
  }

  shownHead(): string {
    return this.staleHeads.shift() ?? this.head;
  }

  get suggestions(): Comment[] {
    return this.comments.filter((comment) => suggestionOf(comment));
  }

  files() {
    return this.#git
      .changes(this.mergeBase, this.head)
      .slice(0, 3000)
      .map((file) => (this.withoutPatch.has(file.filename) ? { ...file, patch: undefined } : file));
  }

  text(path: string): string | undefined {
    return this.#git.text(this.head, path);
  }

  push(files: Files) {
    this.forcePush(this.#git.commit(this.head, files));
  }

  /** Replays the change on a newer base, as one commit. `merged` gives the files that both sides changed. */
  rebase(base: string, merged: Files = {}) {
    const files = this.files().flatMap(({ filename, previous_filename }) => [
      ...(previous_filename ? [[previous_filename, null]] : []),
      [filename, this.text(filename) ?? null],
    ]);
    this.forcePush(this.#git.commit(base, { ...Object.fromEntries(files), ...merged }), base);
  }

  /** Comments follow their lines, and become outdated when those change or leave the diff. */
  forcePush(head: string, base = this.base) {
    const before = { LEFT: this.mergeBase, RIGHT: this.head };
    Object.assign(this, { head, base });
    const after = { LEFT: this.mergeBase, RIGHT: this.head };
    for (const comment of this.comments) {
      if (!comment.line || comment.subject_type === "file") continue;
      const { side, path, line } = comment;
      const start = comment.start_line ?? line;
      const change = this.#git.changes(before[side], after[side], 0).find(({ filename }) => filename === path);
      const shift = shiftOf(change?.patch, start, line);
      const survives = shift !== undefined && rowsBetween(this.#patchOf(path), side, start + shift, line + shift);
      comment.line = survives ? line + shift : null;
      comment.start_line = survives && comment.start_line ? start + shift : null;
    }
  }

  applied(comments: Comment[]): Record<string, string> {
    return committed(comments, (path) => ({ text: this.text(path), patch: this.#patchOf(path) }));
  }

  /** As on GitHub, committing a suggestion resolves its thread. */
  accept(comments: Comment[]) {
    this.push(this.applied(comments));
    for (const comment of comments) comment.resolved = true;
  }

  addReview(login: string, { commit_id, event, body, comments = [] }) {
    if (event !== "COMMENT") throw new Refusal(422, "Without an event the review would stay pending");
    if (comments.some((comment) => "subject_type" in comment)) throw new Refusal(422, "subject_type is not defined");
    const review = { ...checkedBody(body), commit_id: this.#checkedCommit(commit_id) };
    // One bad comment rejects them all.
    this.comments.push(...comments.map((comment) => this.#anchored(login, comment)));
    this.reviews.push(review);
    return { id: ++lastId, ...review };
  }

  addComment(login: string, { commit_id, ...fields }) {
    this.#checkedCommit(commit_id);
    const comment = this.#anchored(login, fields);
    this.comments.push(comment);
    return comment;
  }

  #anchored(login: string, { path, body, line, side, start_line, start_side, subject_type, ...unknown }): Comment {
    if (Object.keys(unknown).length > 0) throw new Refusal(422, `Unknown fields: ${Object.keys(unknown)}`);
    if (!this.files().some(({ filename }) => filename === path)) throw new Refusal(422, "Path could not be resolved");
    if (subject_type === "file") return newComment(login, { path, body, subject_type, line: 1, side: "RIGHT" });
    if (start_line !== undefined && (start_line >= line || start_side !== side)) {
      throw new Refusal(422, "start_line must precede the end line, on the same side");
    }
    const rows = rowsBetween(this.#patchOf(path), side, start_line ?? line, line);
    if (!rows || (side === "LEFT" && rows.at(-1).sign !== "-")) throw new Refusal(422, "Line could not be resolved");
    return newComment(login, { path, body, line, side, start_line: start_line ?? null, subject_type: "line" });
  }

  #checkedCommit(commit: string): string {
    if (this.#git.commitsBetween(this.base, this.head).includes(commit)) return commit;
    throw new Refusal(422, "commit_id is not part of the pull request");
  }

  #patchOf(path: string): string | undefined {
    return this.files().find(({ filename }) => filename === path)?.patch;
  }
}
