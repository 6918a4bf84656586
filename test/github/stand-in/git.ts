import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** `null` deletes the file. */
export type Content = string | Buffer | null | { symlink: string } | { submodule: string };
export type Files = Record<string, Content>;

export const GIT_ENV = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

/** A real bare repository. Every question names commits by id, so answers are cached. */
export class GitRepository {
  readonly #dir = mkdtempSync(join(tmpdir(), "kubesnag-git-"));
  readonly #answers = new Map<string, Buffer>();
  #commits = 0;

  constructor() {
    this.#run(["init", "--bare", "--quiet"]);
  }

  commit(parent: string | undefined, files: Files): string {
    const n = ++this.#commits;
    const header = `commit refs/commits/${n}\nmark :1\ncommitter Test <test@example.test> ${n} +0000\ndata 0\n`;
    const parts: (string | Buffer)[] = [header, parent ? `from ${parent}\n` : ""];
    for (const [name, content] of Object.entries(files)) {
      const path = JSON.stringify(name);
      if (content === null) parts.push(`D ${path}\n`);
      else if (typeof content === "object" && "submodule" in content)
        parts.push(`M 160000 ${content.submodule} ${path}\n`);
      else {
        const link = typeof content === "object" && "symlink" in content;
        const bytes = Buffer.from(link ? content.symlink : content);
        parts.push(`M ${link ? 120000 : 100644} inline ${path}\ndata ${bytes.length}\n`, bytes, "\n");
      }
    }
    const input = Buffer.concat([...parts, "\nget-mark :1\n"].map((part) => Buffer.from(part)));
    return this.#run(["fast-import", "--quiet"], input).toString().trim();
  }

  mergeBase(a: string, b: string): string {
    return this.#ask("merge-base", a, b).toString().trim();
  }

  treeOf(commit: string): string {
    return this.#ask("rev-parse", `${commit}^{tree}`).toString().trim();
  }

  commitsBetween(base: string, head: string): string[] {
    return this.#ask("rev-list", `${base}..${head}`).toString().split("\n").filter(Boolean);
  }

  tree(sha: string, recursive: boolean) {
    const rows = this.#ask("ls-tree", "-zl", ...(recursive ? ["-rt"] : []), sha).toString();
    return [...rows.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)].map(([, mode, type, id, size, path]) => ({
      path,
      mode,
      type,
      sha: id,
      ...(type === "blob" && { size: Number(size) }),
    }));
  }

  /** Undefined for each id that names nothing. */
  blobs(ids: string[]): (Buffer | undefined)[] {
    const output = this.#run(["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
    let offset = 0;
    return ids.map(() => {
      const end = output.indexOf("\n", offset);
      const size = Number(output.subarray(offset, end).toString().split(" ").at(-1));
      offset = Number.isNaN(size) ? end + 1 : end + size + 2;
      return Number.isNaN(size) ? undefined : output.subarray(end + 1, end + 1 + size);
    });
  }

  text(commit: string, path: string): string | undefined {
    return this.blobs([`${commit}:${path}`])[0]?.toString();
  }

  /** As GitHub lists them: renames detected, and each patch without its file header. */
  changes(from: string, to: string, context = 3) {
    const fields = this.#ask("diff", "-M", "-z", "--name-status", from, to).toString().split("\0");
    const patches = this.#ask("diff", "-M", `-U${context}`, from, to)
      .toString()
      .split(/^diff --git .*\n/m);
    const statuses = { A: "added", D: "removed", M: "modified", R: "renamed" };
    return patches.slice(1).map((section) => {
      const status = statuses[fields.shift()[0]];
      const previous_filename = status === "renamed" ? fields.shift() : undefined;
      const start = section.search(/^@@ /m);
      const patch = start < 0 ? undefined : section.slice(start).replace(/\n$/, "");
      return { filename: fields.shift(), status, previous_filename, patch };
    });
  }

  remove() {
    rmSync(this.#dir, { recursive: true, force: true });
  }

  #ask(...args: string[]): Buffer {
    const key = args.join(" ");
    if (!this.#answers.has(key)) this.#answers.set(key, this.#run(args));
    return this.#answers.get(key);
  }

  #run(args: string[], input?: string | Buffer): Buffer {
    return execFileSync("git", args, { cwd: this.#dir, env: GIT_ENV, input, maxBuffer: 1 << 30, stdio: "pipe" });
  }
}
