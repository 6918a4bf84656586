import { append } from "../../group-by.ts";
import type { Step } from "../../value/cursor.ts";
import type { Field } from "../field.ts";
import { isQuantity } from "../quantity.ts";
import { AUTOSCALING } from "./autoscaling.ts";
import { CONFIGURATION } from "./configuration.ts";
import { CONTAINERS } from "./containers.ts";
import { DEFINITIONS } from "./definitions.ts";
import { ENVIRONMENT } from "./environment.ts";
import { holds, matching } from "./formats.ts";
import { INGRESS } from "./ingress.ts";
import { JOBS } from "./jobs.ts";
import { METADATA, ownMetadata } from "./metadata.ts";
import { MOUNTS } from "./mounts.ts";
import { NETWORK_POLICY } from "./network-policy.ts";
import { POD } from "./pod.ts";
import { QUOTAS } from "./quotas.ts";
import { RBAC } from "./rbac.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { between, oneOf, repeatedKeys, wrong } from "./requirement.ts";
import { RESOURCES } from "./resources.ts";
import { SCHEDULING } from "./scheduling.ts";
import { SECURITY } from "./security.ts";
import { SERVICE } from "./service.ts";
import { STORAGE } from "./storage.ts";
import { VOLUMES } from "./volumes.ts";
import { WEBHOOKS } from "./webhooks.ts";
import { WORKLOADS } from "./workloads.ts";

export const REQUIREMENTS: readonly Requirements[] = [
  ...[METADATA, CONFIGURATION, RBAC, QUOTAS, DEFINITIONS, WEBHOOKS],
  ...[POD, CONTAINERS, ENVIRONMENT, RESOURCES, SECURITY, SCHEDULING, MOUNTS, VOLUMES, STORAGE],
  ...[WORKLOADS, JOBS, AUTOSCALING, SERVICE, INGRESS, NETWORK_POLICY],
];

const INT32 = between(-(2 ** 31), 2 ** 31 - 1);

/** What the server asks of every value of a sort, before it looks at the object. */
const BY_SORT: Readonly<Record<string, Requirement>> = {
  int32: INT32,
  intOrString: INT32,
  quantity: (field) =>
    field.text === undefined || isQuantity(field.text)
      ? []
      : wrong(field, "a number with a suffix such as `m`, `M`, `G`, `Mi` or `Gi`, and no `B` or blank"),
  bytes: holds({
    needs: "base64",
    test: (text) => isBase64(text.replace(/[\r\n]/g, "")),
  }),
  time: matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/, "a time such as `2026-01-31T12:00:00Z`"),
};

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(text);
}

/** The server drops these fields unless a feature gate is on, whatever they hold. */
const GATED: ReadonlyMap<Step | undefined, string> = new Map([
  ["stopSignal", "Lifecycle"],
  ["image", "Volume"],
  ["fileKeyRef", "EnvVarSource"],
  ["restartPolicyRules", "Container"],
  ["ephemeralContainers", "PodSpec"],
]);

function isGated({ step, parent }: Field): boolean {
  return GATED.has(step) && GATED.get(step) === parent?.shape.name;
}

let byType: Map<string, [path: string, requirement: Requirement][]> | undefined;

function requirementsOf(type: string): readonly [path: string, requirement: Requirement][] {
  if (!byType) {
    byType = new Map();
    for (const [name, rows] of REQUIREMENTS.flatMap((it) => Object.entries(it))) {
      for (const [path, row] of Object.entries(rows)) for (const it of [row].flat()) append(byType, name, [path, it]);
    }
  }
  return byType.get(type) ?? [];
}

/** All that is refused for want of one block has one cause. */
function causeOf({ field, others = [] }: Refusal): Field {
  const outermost = (it: Field): Field => (it.parent?.isAbsent ? outermost(it.parent) : it);
  const lacking = [field, ...others].find((it) => it.parent?.isAbsent);
  return lacking ? outermost(lacking) : field;
}

/** All for which the API server would refuse an object: at most one reason for each field, in no order. */
export function refusalsOf(top: Field): Refusal[] {
  const found = new Map<string, Refusal>();
  const note = (refusals: readonly Refusal[]): void => {
    for (const it of refusals) {
      const key = causeOf(it).place.path.join("\n");
      if (!found.has(key)) found.set(key, it);
    }
  };
  const visit = (field: Field): void => {
    const { sort, name, values, keys } = field.shape;
    if (sort === "any" || !field.isPresent) return;
    if (field.content !== "collection") {
      note(BY_SORT[sort]?.(field) ?? []);
      if (values) note(oneOf(...values)(field));
      return;
    }
    if (keys && field.sender.appliesServerSide) note(repeatedKeys(field, keys));
    for (const [path, requirement] of name ? requirementsOf(name) : []) {
      if (path === ".") note(requirement(field));
      else for (const inner of field.select(path)) note(requirement(inner));
    }
    for (const member of field.members) if (!isGated(member)) visit(member.ifPresent);
  };
  note(ownMetadata(top));
  visit(top);
  return [...found.values()];
}
