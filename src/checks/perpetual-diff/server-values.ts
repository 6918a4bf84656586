import { set, setLiteral } from "../../edit/intent.ts";
import { stableForm, storedForm } from "../../kubernetes/quantity.ts";
import { isNothing, takes, type WrittenBlock } from "../../objects/blocks.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { BlockRow } from "../support/block-row.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";
import { everyPlan } from "./wording.ts";

/** The block, an argument for which the server chooses a value in place of `""` or 0, and that value. */
const FILLED_IN: readonly (readonly [end: string, name: string, stored: string | number])[] = [
  ["field_ref", "api_version", "v1"],
  ["container", "termination_message_path", "/dev/termination-log"],
  ["init_container", "termination_message_path", "/dev/termination-log"],
  ["iscsi", "iscsi_interface", "default"],
  ["rbd", "rados_user", "admin"],
  ["rbd", "rbd_pool", "rbd"],
  ["on_pod_condition", "status", "True"],
  ["ingress.ports", "protocol", "TCP"],
  ["egress.ports", "protocol", "TCP"],
  ["subset.port", "protocol", "TCP"],
  ["Secret", "type", "Opaque"],
  ["HorizontalPodAutoscaler.spec", "min_replicas", 1],
];

/** The block, a computed list or map that the server fills if it is written empty, and when it does. */
const REFILLED: readonly (readonly [end: string, name: string, applies: (block: Cursor) => boolean])[] = [
  ["Service.spec", "cluster_ips", hasAddress],
  ["Service.spec", "ip_families", hasAddress],
  ["LimitRange.spec.limit", "default_request", (it) => isForContainers(it) && holdsAny(it.field("default"))],
  ["Pod.spec.container.resources", "requests", hasLimits],
  ["Pod.spec.init_container.resources", "requests", hasLimits],
];

const LIMITS = ["default", "default_request", "max", "min", "max_limit_request_ratio"];

/** What the server stores in place of what is written, or beside it, so that each plan takes it away again. */
export const SERVER_VALUES: readonly BlockRow[] = [
  ...FILLED_IN.map(([end, name, stored]) => ({
    proof: `empty ${end}.${name}`,
    ends: [end],
    look(block: WrittenBlock) {
      const place = block.place.field(name);
      const isZero = typeof stored === "number" ? place.number === 0 : place.string === "" && isNothing(place);
      return isZero && filledIn(block, place, stored);
    },
  })),
  ...REFILLED.map(([end, name, applies]) => ({
    proof: `empty ${end}.${name}`,
    ends: [end],
    look({ place: holder, resource }: WrittenBlock) {
      const place = holder.field(name);
      if (place.isAbsent || !isNothing(place) || !applies(holder)) return undefined;
      return {
        problem: "filled-in",
        place,
        title: `The server fills in ${code(name)}`,
        message: `Kubernetes does not leave ${code(name)} empty. ${everyPlan(resource)} Leave it out, or make it \`null\`.`,
      };
    },
  })),
  {
    proof: "http_get.path",
    ends: ["http_get"],
    look: (block) => isNothing(block.place.field("path")) && filledIn(block, block.place.field("path"), "/"),
  },
  {
    proof: "CPU target of 0",
    ends: ["HorizontalPodAutoscaler.spec"],
    look(block) {
      const place = block.place.field("target_cpu_utilization_percentage");
      return block.resource.type.endsWith("_v1") && place.number === 0 && filledIn(block, place, 80);
    },
  },
  { proof: "node_port", ends: ["Service.spec.port"], look: zeroNodePort },
  { proof: "derived default", ends: ["LimitRange.spec.limit"], look: derivedDefault },
  {
    proof: "limit quantity",
    ends: ["LimitRange.spec.limit"],
    look: (block) => LIMITS.flatMap((name) => block.place.field(name).fields()).flatMap((it) => respelt(block, it)),
  },
  {
    proof: "target quantity",
    ends: ["target"],
    look(block) {
      const name = { AverageValue: "average_value", Value: "value" }[block.place.field("type").string ?? ""];
      return name !== undefined && respelt(block, block.place.field(name));
    },
  },
  { proof: "controller labels", ends: ["ReplicationController.metadata"], look: inheritedLabels },
  { proof: "lifecycle modes", ends: ["CSIDriver.spec"], look: lifecycleModes },
  { proof: "aggregated rules", ends: ["ClusterRole"], look: aggregatedRules },
];

function hasAddress(spec: Cursor): boolean {
  const type = spec.field("type");
  return !type.unknown && type.string !== "ExternalName";
}

function isForContainers(limit: Cursor): boolean {
  return limit.field("type").string === "Container";
}

function hasLimits(resources: Cursor): boolean {
  return holdsAny(resources.field("limits"));
}

function holdsAny(map: Cursor): boolean {
  return map.fields().some((it) => it.isKnown);
}

function filledIn({ resource }: WrittenBlock, place: Cursor, stored: string | number): Trap {
  const line = code(`${place.step} = ${JSON.stringify(stored)}`);
  return {
    problem: "filled-in",
    place,
    title: `The server fills in ${code(String(place.step))}`,
    message: `Kubernetes stores ${code(String(stored))} where ${code(String(place.step))} is ${place.isAbsent ? "left out" : typeof stored === "number" ? "0" : "empty"}, and the provider does not expect that. ${everyPlan(resource)} ${typeof stored === "number" ? "The next apply sends the 0, and fails. " : ""}Write ${line}.`,
    // Whoever writes 0 means something that the cluster does not do.
    fixes:
      typeof stored === "number" || (place.isAbsent && place.hasKey)
        ? []
        : remedy("write-stored", `Write ${line}`, [place.hasKey ? setLiteral(place, stored) : set(place, stored)]),
  };
}

function zeroNodePort({ place: port, resource }: WrittenBlock): Trap | undefined {
  const [place, spec] = [port.field("node_port"), resource.body.field("spec")];
  const [type, allocates] = [spec.field("type").string, spec.field("allocate_load_balancer_node_ports")];
  const getsOne = type === "NodePort" || (type === "LoadBalancer" && (allocates.isAbsent || allocates.boolean));
  if (place.number !== 0 || !getsOne) return undefined;
  return {
    problem: "filled-in",
    place,
    title: "The server fills in `node_port`",
    message: `Kubernetes chooses a node port in place of 0. ${everyPlan(resource)} Leave \`node_port\` out, or make it \`null\`.`,
  };
}

function derivedDefault({ place: limit, resource }: WrittenBlock): Trap | undefined {
  const [defaults, max] = [limit.field("default"), limit.field("max")];
  if (!isForContainers(limit) || ignoresChanges(resource, defaults)) return undefined;
  const place = max.fields().find((it) => it.isKnown && defaults.field(String(it.step)).isAbsent);
  if (!place || ignoresChanges(resource, defaults.field(String(place.step)))) return undefined;
  return {
    problem: "derived-default",
    place,
    title: "The server makes this maximum the default too",
    message: `${code(String(place.step))} has a \`max\` and no \`default\`, so Kubernetes stores the maximum as the default. ${everyPlan(resource)} Write a \`default\` for each resource that has a \`max\`.`,
  };
}

/** Unlike those of a container, these quantities are compared as text. */
function respelt({ resource }: WrittenBlock, place: Cursor): Trap[] {
  const text = place.string ?? "";
  const [stored, stable] = [storedForm(text), stableForm(text)];
  if (stored === undefined || stored === text || stored === "0" || !stable) return [];
  return [
    {
      problem: "respelt",
      place,
      title: "The server spells this quantity differently",
      message: `Kubernetes stores ${shown(place)} in its canonical form, and here the provider compares the texts. ${everyPlan(resource)} Write the quantity as the server does.`,
      fixes: stable.isRounded
        ? []
        : remedy("write-stored", `Write ${code(stable.text)}`, [setLiteral(place, stable.text)]),
    },
  ];
}

function inheritedLabels({ place: metadata, resource }: WrittenBlock): Trap | undefined {
  const place = metadata.field("labels");
  const inherited = resource.body.get("spec.template.metadata.labels").fields();
  // The provider ignores keys of Kubernetes' own.
  if (!isNothing(place) || inherited.every((it) => /(?<!^app\.)kubernetes\.io\//.test(String(it.step))))
    return undefined;
  return {
    problem: "inherited-labels",
    place,
    title: "The server gives it the labels of its template",
    message: `A ReplicationController without labels gets those of its Pods. ${everyPlan(resource)} Give it \`labels\` of its own.`,
  };
}

function lifecycleModes(block: WrittenBlock): Trap | undefined {
  const place = block.place.field("volume_lifecycle_modes");
  if (!takes(block, "volume_lifecycle_modes") || !isNothing(place)) return undefined;
  return {
    problem: "filled-in",
    place,
    title: "The server fills in `volume_lifecycle_modes`",
    message: `Kubernetes stores \`Persistent\` where no mode is given. ${everyPlan(block.resource)} Write \`volume_lifecycle_modes = ["Persistent"]\`.`,
  };
}

function aggregatedRules({ place: role, resource }: WrittenBlock): Trap | undefined {
  const [place, aggregation] = [role.field("rule"), role.field("aggregation_rule")];
  const isCertain = (list: Cursor): boolean => list.items().some((it) => it.map && !it.map.repeatedBy);
  if (!isCertain(place) || !isCertain(aggregation)) return undefined;
  return {
    problem: "aggregated-rules",
    place,
    title: "Kubernetes overwrites the rules of an aggregated role",
    message: `Beside \`aggregation_rule\`, a controller replaces them with those of the roles that it selects, once there is one. ${everyPlan(resource)} Put them in a second ClusterRole that the selector matches.`,
  };
}
