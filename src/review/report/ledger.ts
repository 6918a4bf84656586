import { groupBy } from "../../group-by.ts";
import { DEFAULT_KUBERNETES } from "../../kubernetes/release.ts";
import { blockKey } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isInBrokenModule, isOfKubernetesProvider, isResource, providerAtLeast } from "../../objects/object.ts";
import { siteOf } from "../../objects/positions.ts";
import { filesReadBy } from "../../objects/root.ts";
import { DEPRECATED_TYPES } from "../../providers/kubernetes/deprecated-types.ts";
import { isNewerThanTables, NEWEST_PROVIDER } from "../../providers/kubernetes/releases.ts";
import { positionOf } from "../../source/file.ts";
import type { Problem } from "../../source/problem.ts";
import { problemAt } from "../../source/problem.ts";
import { isTerraformText } from "../../terraform/files.ts";
import { isAtLeast } from "../../terraform/versions.ts";
import { listed } from "../../text/markdown.ts";
import { compareText } from "../../value/value.ts";
import type { Examination } from "../examine/examine.ts";
import type { Unit } from "../load/units.ts";
import type { DetailedSkipped, ReviewResult } from "../result.ts";
import type { Review } from "../review.ts";
import { sensitiveValues, showsAny } from "../secrets/sensitive.ts";
import type { RemoteCall } from "./remote-modules.ts";
import { changedRemoteCalls } from "./remote-modules.ts";

const NAMED_MODULES = 10;

/** Keeps account of what was looked at, and of what could not be. */
export class Ledger {
  readonly #skipped = new Map<string, DetailedSkipped>();
  readonly #incomplete = new Set<string>();
  readonly #resources = new Set<string>();
  readonly #deprecated = new Set<string>();
  readonly #blocked = new Set<string>();
  readonly #failedRules = new Set<string>();
  readonly #remoteCalls = new Map<string, RemoteCall>();
  readonly #newerVersions = new Set<string>();
  #documents = 0;

  constructor(private readonly review: Review) {}

  /** `user` is the root module that the problem matters to. */
  note(kind: DetailedSkipped["kind"], { file, line, reason }: Problem, user?: string): void {
    if (kind !== "crashed" && !this.review.isWanted(file, user)) return;
    const text = reason.replace(/\s+/g, " ");
    this.#skipped.set(`${file}\n${line}\n${text}`, { file, ...(line !== undefined && { line }), reason: text, kind });
    if (kind === "failed") this.#incomplete.add(file);
  }

  record(examination: Examination): void {
    const { unit, head, template, crashes } = examination;
    if (template) this.note("template", { file: unit.head ?? "", reason: template });
    this.#recordProblems(examination);
    const objects = head?.objects.filter(({ blocks }) => this.review.isWanted(blocks[0].file.path, unit.head)) ?? [];
    for (const object of objects.filter((it) => !isInBrokenModule(it))) {
      if (isResource(object)) this.#resources.add(blockKey(object));
      else this.#documents += 1;
      if (!this.review.base && isDeprecated(object)) this.#deprecated.add(blockKey(object));
    }
    for (const { check, object, error } of crashes) {
      if (!this.#failedRules.has(check.id))
        this.note(
          "crashed",
          problemAt(object.blocks[0], `the rule ${check.id} failed with an internal error: ${error}`),
        );
      this.#failedRules.add(check.id);
    }
    this.#recordDoubts(examination);
    const first = objects.find(isOfKubernetesProvider) ?? objects[0];
    if (first) this.#recordVersions(first, unit);
    if (this.review.base) this.#recordUnseenChanges(examination);
  }

  #recordProblems({ unit, base, head }: Examination): void {
    const [before = [], after = []] = [base?.problems, head?.problems];
    // A file that Terraform only reads hides nothing new while it is as unreadable as it was.
    const isOld = ({ file }: Problem): boolean =>
      !isTerraformText(file) && !this.review.touched.has(file) && before.some((it) => it.file === file);
    for (const problem of after) if (!isOld(problem)) this.note("failed", problem, unit.head);
    // Plain YAML that did not parse was never applied, so there is no update of it to miss.
    for (const { file, reason } of unit.kind === "terraform" ? before : []) {
      if (after.some((it) => it.file === file)) continue;
      const cause = reason.replace(/^(?!cannot)/, "fails: ");
      this.note("failed", { file, reason: `not compared, as the base's version ${cause}` }, unit.head);
    }
    if (head && before.length + after.length > 0) for (const path of filesReadBy(head)) this.#incomplete.add(path);
  }

  #recordDoubts({ unit, head, doubts, unaccounted }: Examination): void {
    const sensitive = head && doubts.length > 0 ? sensitiveValues(head).texts : [];
    const sited = doubts.map((doubt) => {
      const { reason } = doubt.blockedBy;
      const shown = showsAny(reason, sensitive) ? "it rests on a sensitive value" : reason;
      return { ...doubt, problem: problemAt(siteOf(doubt.object, doubt.place), shown) };
    });
    for (const group of groupBy(sited, ({ problem }) => JSON.stringify(problem)).values()) {
      const [{ problem, object }] = group;
      const rules = [...new Set(group.map(({ check }) => check.id))].sort();
      const which = rules.length > 3 ? `${rules.length} rules` : listed(rules);
      this.note("unknown", { ...problem, reason: `${which} could not be checked: ${problem.reason}` }, unit.head);
      if (this.#resources.has(blockKey(object))) this.#blocked.add(blockKey(object));
    }
    for (const { blocks, address } of unaccounted) {
      const reason = `it is not known whether ${address} is deleted`;
      this.note("unknown", { file: blocks[0].file.path, reason }, unit.head);
    }
  }

  /** Each version that is newer than the tables is said once, at the first object that it concerns. */
  #recordVersions(object: KubeObject, { head: user, environment }: Unit): void {
    const kubernetesVersion =
      environment?.kubernetesVersion ?? this.review.settings.kubernetesVersion ?? DEFAULT_KUBERNETES;
    const newer = [
      !isAtLeast(DEFAULT_KUBERNETES, kubernetesVersion) && [`Kubernetes ${kubernetesVersion}`, DEFAULT_KUBERNETES],
      isOfKubernetesProvider(object) &&
        isNewerThanTables(object.providerVersion) && [`provider ${object.providerVersion}`, NEWEST_PROVIDER],
    ].filter((it) => it !== false);
    for (const [version = "", newest] of newer) {
      if (this.#newerVersions.has(version)) continue;
      this.#newerVersions.add(version);
      const reason = `${version} is newer than kubesnag's tables, which end at ${newest}: what has changed since is not checked`;
      this.note("version", { file: object.blocks[0].file.path, reason }, user);
    }
  }

  /** Edits that no rule looks at, although they may well reach a cluster. */
  #recordUnseenChanges(examination: Examination): void {
    const { changedLines } = this.review;
    const { head, unit } = examination;
    for (const { dormant, assumed, blocks } of head?.objects.filter(isResource) ?? []) {
      if (!dormant || !assumed || !changedLines.touches(blocks[0])) continue;
      const reason = `checked only in part: with the default of ${assumed} it has no instances`;
      this.note("unknown", problemAt(blocks[0], reason), unit.head);
    }
    for (const call of changedRemoteCalls(examination, changedLines)) this.noteRemote(call, unit.head);
  }

  noteRemote(call: RemoteCall, user?: string): void {
    if (this.review.isWanted(call.at.file.path, user)) this.#remoteCalls.set(positionOf(call.at), call);
  }

  close(): Pick<ReviewResult, "skipped" | "incomplete" | "coverage" | "failedRules" | "deprecated"> {
    const skipped = [...this.#skipped.values(), ...this.#remoteModules()];
    return {
      skipped: skipped.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
      incomplete: [...this.#incomplete].sort(),
      failedRules: [...this.#failedRules].sort(),
      deprecated: this.#deprecated.size,
      coverage: { resources: this.#resources.size, blocked: this.#blocked.size, documents: this.#documents },
    };
  }

  /** One line for all of them. */
  #remoteModules(): DetailedSkipped[] {
    const calls = [...this.#remoteCalls.values()];
    const names = [...new Set(calls.map(({ name }) => name))];
    const rest = names.length > NAMED_MODULES ? [`${names.length - NAMED_MODULES} more`] : [];
    const reason = `the change reaches modules that are not in the repository: ${listed([...names.slice(0, NAMED_MODULES), ...rest])}`;
    return calls.slice(0, 1).map(({ at }) => {
      const { file, line } = problemAt(at, reason);
      return { file, ...(line && at.file.side === "head" && { line }), reason, kind: "remote" };
    });
  }
}

function isDeprecated(object: KubeObject): boolean {
  return object.form === "typed" && DEPRECATED_TYPES.resource.has(object.type) && providerAtLeast(object, "3.0");
}
