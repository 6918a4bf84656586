import { cached } from "../../cached.ts";
import { changeFrom, changeTo } from "../../changes/change.ts";
import type { KubeObject } from "../../objects/object.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import type { Selector, Workload } from "../../objects/relations/selection.ts";
import { isSelectedBy, selectorOf, selects, workloadsOf } from "../../objects/relations/selection.ts";
import type { Root } from "../../objects/root.ts";
import { code } from "../../text/markdown.ts";
import { isSlipFor, NearWords } from "../../text/spelling.ts";
import { compareValues } from "../../value/compare.ts";
import { type Cursor, identifyingText } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import type { Context, Outcome, Trap } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { changedMaker, isMentionedByCustom } from "../support/makers.ts";
import { objectName, shown } from "../support/wording.ts";

/** A Service or budget that selects no Pod, where the root shows which Pods are meant. */
export function emptySelector(object: KubeObject, context: Context): Outcome[] {
  const { root } = context;
  const selector = selectorOf(root, object);
  if (!selector || workloadsOf(root).candidatesFor(selector).length > 0) return [];
  if (object.form === "yaml" && selector.labels.some(([, value]) => looksLikePlaceholder(value))) return [];
  const trap = lostPods(selector, context) ?? namesake(selector, root);
  if (!trap || selector.labels.every(([, value]) => isMentionedByCustom(root, value))) return [];
  const maker = trap.problem === "selector" ? changedMaker(context, selector.place) : undefined;
  return maker ? blockedAt(selector.place, maker) : [trap];
}

function harm({ owner }: Selector): string {
  return owner.kind === "Service"
    ? "The Service is stored with no endpoints, so its traffic fails."
    : "The budget is stored, and protects nothing.";
}

/** The base's selector met a workload that this change edits, deletes or leaves to no selector. */
function lostPods(selector: Selector, { root, base, changes, isSample }: Context): Trap | undefined {
  const old = changeTo(selector.owner.object, changes)?.base;
  const before = base && old && selectorOf(base, old);
  const met = before
    ? workloadsOf(base)
        .candidatesFor(before)
        .filter((it) => selects(before, it) === "same")
    : [];
  const fates = met.flatMap(({ object }) => changeFrom(object, changes) ?? []);
  const [change] = fates;
  if (!change || isSample || fates.some(({ fate, head }) => !head && fate !== "deleted")) return undefined;
  const workload = change.head && workloadsOf(root).of(change.head);
  const cause = workload
    ? mismatch(selector, workload)
    : `This change deletes ${objectName(change.base)}, whose Pods it selected.`;
  return {
    problem: "selector",
    place: selector.place,
    related: workload ? [workload.labels.span ?? [], workload.object.blocks].flat() : [],
    severity:
      workload &&
      selector.owner.kind === "Service" &&
      compareValues(before?.place.value, selector.place.value) === "same"
        ? "error"
        : "warning",
    title: "This selector no longer meets any Pod",
    message: `${objectName(selector.owner.object)} selects no Pod that is declared here any more. ${cause} ${harm(selector)}`,
  };
}

/** A workload of the same name, or with a label that is a slip away, which nothing else selects. */
function namesake(selector: Selector, root: Root): Trap | undefined {
  const { owner, labels } = selector;
  const byName = [owner.name, owner.name.replace(/-(service|svc|pdb)$/, "")].flatMap((it) =>
    directoryOfRoot(root).called(it),
  );
  const pool = [
    ...byName.flatMap(({ object }) => workloadsOf(root).of(object) ?? []),
    ...labels.flatMap(([, value]) => nearLabels(root).near(value)),
  ];
  const workload = pool.find(
    (it) =>
      it.cluster === owner.cluster &&
      it.namespace === owner.namespace &&
      contradicts(selector, it) &&
      !isSelectedBy(root, owner.kind, it),
  );
  return (
    workload && {
      problem: "unmet-selector",
      place: selector.place,
      related: workload.object.blocks,
      severity: "warning",
      assumed: [...selector.place.fields(), ...workload.labels.fields()].find((it) => it.assumed)?.assumed,
      title: "This selector meets no Pod",
      message: `${objectName(owner.object)} selects no Pod that is declared here. ${mismatch(selector, workload)} If those are the Pods that are meant: ${harm(selector)}`,
    }
  );
}

const nearLabels = cached((root: Root) => {
  const workloads = directoryOfRoot(root).all.flatMap(({ object }) => workloadsOf(root).of(object) ?? []);
  return new NearWords(
    workloads.flatMap((it) => it.labels.fields().flatMap(({ string }) => (string ? [[string, it] as const] : []))),
  );
});

/** An operator may add a label such as `role` to running Pods, so a selector that only asks for more is no mistake. */
function contradicts({ labels }: Selector, workload: Workload): boolean {
  const given = labels.map(([key]) => workload.labels.field(key));
  const keys = workload.labels.fields().map(({ step }) => String(step));
  return (
    given.every((it) => it.isAbsent) ||
    labels.some(([key, value], index) =>
      given[index]?.isAbsent
        ? keys.some((it) => isSlipFor(key, it))
        : textsDiffer(value, identifyingText(given[index] as Cursor) ?? value),
    )
  );
}

function mismatch({ place, labels, owner }: Selector, workload: Workload): string {
  const name = objectName(workload.object);
  const [key] = labels.find(([it, value]) => identifyingText(workload.labels.field(it)) !== value) ?? [];
  if (key === undefined)
    return `${name} is in another ${workload.cluster === owner.cluster ? "namespace" : "cluster"}.`;
  const given = workload.labels.field(key);
  return `It asks for ${code(key)} to be ${shown(place.field(key))}, and the Pods of ${name} have ${given.isAbsent ? "no such label" : shown(given)}.`;
}
