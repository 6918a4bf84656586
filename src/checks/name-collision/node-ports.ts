import { changeTo } from "../../changes/change.ts";
import { groupBy } from "../../group-by.ts";
import { clusterOf } from "../../objects/clusters.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { perRoot } from "../../objects/root.ts";
import { assumedBy } from "../../objects/targets.ts";
import { api } from "../../objects/view.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Context, Trap } from "../support/check.ts";
import { rivalAmong } from "../support/rival.ts";
import { shown } from "../support/wording.ts";

function nodePortsOf(service: KubeObject): Cursor[] {
  const places = isKind(service, "Service")
    ? [...api(service).select("spec.ports.*.nodePort"), api(service).get("spec.healthCheckNodePort")]
    : [];
  return places.filter(({ number }) => number);
}

const holders = perRoot((resources) => {
  const uses = resources.flatMap((object) => nodePortsOf(object).map((place) => ({ object, place })));
  return groupBy(uses, ({ object, place }) => `${clusterOf(object)} ${place.number}`);
});

/** A node port belongs to one Service in the whole cluster, whatever its protocol. */
export function takenNodePorts(object: Resource, context: Context): Trap[] {
  return nodePortsOf(object).flatMap((place) => {
    const uses = holders(context.root).get(`${clusterOf(object)} ${place.number}`) ?? [];
    const hadIt = (it: KubeObject): boolean => {
      const old = changeTo(it, context.changes)?.base;
      return old !== undefined && nodePortsOf(old).some(({ number }) => number === place.number);
    };
    const rival = rivalAmong(
      object,
      uses.map((it) => it.object),
      { ...context, isNew: (it) => !hadIt(it) },
    );
    if (!rival) return [];
    return {
      problem: "node-port",
      place,
      related: rival.blocks,
      assumed: assumedBy([object, rival], [place, ...nodePortsOf(rival)]),
      title: "Another Service has this node port",
      message: `${code(rival.address)} has the node port ${shown(place)} too. The plan passes, and the apply fails with "provided port is already allocated". Choose another, or leave it to Kubernetes.`,
    };
  });
}
