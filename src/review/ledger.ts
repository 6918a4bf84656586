import { groupBy } from "../group-by.ts";
import { blockKey } from "../kubernetes/object.ts";
import { siteOf } from "../kubernetes/positions.ts";
import type { Root } from "../kubernetes/root.ts";
import { type Problem, problemAt } from "../source/problem.ts";
import { spanOf } from "../terraform/module.ts";
import { listed } from "../text/markdown.ts";
import { compareText } from "../value/value.ts";
import type { Examination } from "./examine.ts";
import type { DetailedSkipped, ReviewResult } from "./result.ts";
import type { Review } from "./review.ts";

/** Keeps account of what was looked at, and of what could not be. */
export class Ledger {
  readonly #skipped = new Map<string, DetailedSkipped>();
  readonly #incomplete = new Set<string>();
  readonly #resources = new Set<string>();
  readonly #blocked = new Set<string>();
  #documents = 0;
  /** The unit that is being recorded. */
  #user: string | undefined;

  constructor(private readonly review: Review) {}

  note(kind: DetailedSkipped["kind"], { file, line, reason }: Problem): void {
    if (!this.review.isWanted(file, this.#user)) return;
    const text = reason.replace(/\s+/g, " ");
    this.#skipped.set(`${file}\n${line}\n${text}`, { file, ...(line !== undefined && { line }), reason: text, kind });
    if (kind === "failed") this.#incomplete.add(file);
  }

  record(examination: Examination): void {
    const { unit, base, head, template } = examination;
    this.#user = unit.head;
    if (template) this.note("template", { file: unit.head ?? "", reason: template });
    for (const problem of head?.problems ?? []) this.note("failed", problem);
    // Plain YAML is never compared, so it does not matter what its base was.
    for (const problem of unit.kind === "terraform" ? (base?.problems ?? []) : []) {
      const isStillThere = head?.problems.some(({ file }) => file === problem.file);
      if (!isStillThere)
        this.note("failed", {
          file: problem.file,
          reason: `not compared, as the base's version ${problem.reason.replace(/^(?!cannot)/, "fails: ")}`,
        });
    }
    if (head && head.problems.length + (base?.problems.length ?? 0) > 0)
      for (const path of filesReadBy(head)) this.#incomplete.add(path);
    for (const object of head?.objects ?? []) {
      if (!this.review.isWanted(object.blocks[0].file.path, unit.head)) continue;
      if (object.form === "yaml") this.#documents += 1;
      else this.#resources.add(blockKey(object));
    }
    this.#recordDoubts(examination);
    if (this.review.base && head) this.#recordUnseenChanges(head);
  }

  #recordDoubts({ doubts, unaccounted }: Examination): void {
    const sited = doubts.map((doubt) => ({
      ...doubt,
      problem: problemAt(siteOf(doubt.object, doubt.place), doubt.blockedBy.reason),
    }));
    for (const group of groupBy(sited, ({ problem }) => JSON.stringify(problem)).values()) {
      const { problem, object } = group[0] as (typeof sited)[number];
      const rules = [...new Set(group.map(({ check }) => check.id))];
      const which = rules.length > 3 ? `${rules.length} rules` : listed(rules);
      this.note("unknown", { ...problem, reason: `${which} could not be checked: ${problem.reason}` });
      if (this.#resources.has(blockKey(object))) this.#blocked.add(blockKey(object));
    }
    for (const { blocks, address } of unaccounted) {
      this.note("unknown", { file: blocks[0].file.path, reason: `it is not known whether ${address} is deleted` });
    }
  }

  /** Edits that no rule looks at, although they may well reach a cluster. */
  #recordUnseenChanges({ objects, modules }: Root): void {
    const { changedLines } = this.review;
    for (const object of objects) {
      if (object.form === "yaml" || !object.dormant || !object.assumed || !changedLines.touches(object.blocks[0]))
        continue;
      const reason = `checked only in part: with the default of ${object.assumed} it has no instances`;
      this.note("unknown", problemAt(object.blocks[0], reason));
    }
    for (const instance of modules) {
      for (const [name, [call]] of instance.module.calls) {
        if (instance.calledModule(name)?.files.length || !changedLines.touches(spanOf(call))) continue;
        this.note("unknown", problemAt(spanOf(call), "the module that it calls is not in the repository"));
      }
    }
  }

  close(): Pick<ReviewResult, "skipped" | "incomplete" | "coverage"> {
    return {
      skipped: [...this.#skipped.values()].sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
      incomplete: [...this.#incomplete].sort(),
      coverage: { resources: this.#resources.size, blocked: this.#blocked.size, documents: this.#documents },
    };
  }
}

export function filesReadBy({ run, path }: Root): string[] {
  if (!run) return [path];
  return [...[...run.modules.values()].flatMap((module) => module?.files.map((file) => file.path) ?? []), ...run.reads];
}
