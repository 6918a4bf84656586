import { baseOf } from "../../changes/change.ts";
import { Code, set } from "../../edit/intent.ts";
import { isPartialWriter, managerOf, sharedManagers, writesAlike, writtenKind } from "../../objects/field-managers.ts";
import { nameOf } from "../../objects/identity.ts";
import { providerAtLeast, type Resource } from "../../objects/object.ts";
import { assumedBy, conditionBeyond } from "../../objects/targets.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { code } from "../../text/markdown.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Check, Context, Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";
import { besideWholeObject } from "./whole-object.ts";

const WRITTEN = [
  "labels",
  "annotations",
  "template_annotations",
  "data",
  "env",
  "taint",
  "container",
  "init_container",
];
/** Enough to find a rival, without comparing every pair of a large `for_each`. */
const COMPARED = 20;

export const sharedFieldManager: Check<Resource> = {
  id: "shared-field-manager",
  severity: "error",
  summary: "Two resources that write one object under the same field manager",
  forms: ["typed", "manifest"],
  evidence: [providerSource("kubernetes/resource_kubernetes_labels.go")],
  proofs: ["own-manager", "manager-per-instance", "two-taints", "whole-object"],

  *inspect(object, context) {
    yield* besideWholeObject(object, context);
    const group = sharedManagers(context.root).get(object) ?? [];
    const rival = group.slice(0, COMPARED).find((it) => erases(object, it) && givesWay(object, it, group, context));
    if (!rival) return;
    const place = managerOf(object);
    const manager = place.isAbsent ? "the default field manager, `Terraform`" : `the field manager ${shown(place)}`;
    const { message, fixes = [] } = wayOut(object, rival);
    yield {
      problem: "shared",
      place,
      title: "Two resources erase each other's fields",
      message: `This resource and ${code(rival.address)} both write ${code(writtenKind(object) ?? "")} ${shown(nameOf(object))} as ${manager}. Each write removes what the other wrote, the plan does not show it, and every apply swaps them. ${message}`,
      assumed: assumedBy([object, rival], [place, managerOf(rival)]),
      related: rival.blocks,
      fixes,
    };
  },
};

function erases(a: Resource, b: Resource): boolean {
  // Two manifests of one object fail in another way, and two unknown switches may exclude each other.
  if (!(isPartialWriter(a) || isPartialWriter(b)) || (conditionBeyond(a, b) && conditionBeyond(b, a))) return false;
  const differs = (name: string): boolean =>
    compareValues(a.body.field(name).value, b.body.field(name).value) !== "same";
  return a.type !== b.type || WRITTEN.some(differs);
}

/** The comment goes to the one that the change brings in; else to one that writes only a part; else to the later. */
function givesWay(object: Resource, rival: Resource, group: readonly Resource[], context: Context): boolean {
  const { root, base, changes } = context;
  const [old, oldRival] = [object, rival].map((resource) => {
    const earlier = baseOf(resource, changes);
    return base && earlier && writesAlike([base, earlier], [root, resource]) ? earlier : undefined;
  });
  if (old && oldRival && erases(old, oldRival)) return false;
  if (isSameBlock(object, rival)) return true;
  const byAge = Number(!old) - Number(!oldRival);
  const byReach = Number(isPartialWriter(object)) - Number(isPartialWriter(rival));
  return (byAge || byReach || group.indexOf(object) - group.indexOf(rival)) > 0;
}

function isSameBlock(a: Resource, b: Resource): boolean {
  return a.declaration === b.declaration && a.module === b.module;
}

function wayOut(object: Resource, rival: Resource): Pick<Trap, "message" | "fixes"> {
  if (object.type === "kubernetes_node_taint" && rival.type === object.type) {
    return { message: "A node's taints are one list with one owner, so put them all into one resource." };
  }
  if (!providerAtLeast(object, "2.15.0")) {
    return { message: "From provider 2.15.0, `field_manager` gives each a manager of its own." };
  }
  const message = `Give ${isSameBlock(object, rival) ? "each instance" : "this one"} its own \`field_manager\`.`;
  if (disagree(object, rival))
    return { message: `${message} They also set one key to two values, so take it out of one.` };
  if (!isPartialWriter(object)) return { message };
  const name = `terraform-${object.type.replace(/^kubernetes_|_v1/g, "")}-${object.label}`.replaceAll("_", "-");
  const placement = { after: object.body.field("kind").entry ?? object.body.field("metadata").entry };
  const title = "Give it its own field manager";
  if (!isSameBlock(object, rival))
    return { message, fixes: remedy("own-manager", title, [set(managerOf(object), name, placement)]) };
  const perInstance = new Code(`"${name}-\${${object.repetition.by === "count" ? "count.index" : "each.key"}}"`);
  return { message, fixes: remedy("manager-per-instance", title, [set(managerOf(object), perInstance, placement)]) };
}

/** Under two managers, one key with two values is a conflict that fails the apply. */
function disagree(a: Resource, b: Resource): boolean {
  const mapIn = ({ form, body }: Resource, name: string): Cursor =>
    body.get(form === "manifest" && name !== "data" ? `metadata.${name}` : name);
  return ["labels", "annotations", "template_annotations", "data"].some((name) =>
    mapIn(a, name)
      .fields()
      .some(({ step, value }) => {
        const other = mapIn(b, name).field(String(step));
        return other.hasKey && compareValues(value, other.value) !== "same";
      }),
  );
}
