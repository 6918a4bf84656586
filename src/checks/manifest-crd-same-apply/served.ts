import { baseOf } from "../../changes/change.ts";
import { objectsOfChart } from "../../objects/chart-objects.ts";
import { clusterOf } from "../../objects/clusters.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { isImported, perRoot } from "../../objects/root.ts";
import type { Context } from "../support/check.ts";

/** A CRD, and the resource that installs it: itself, or the release of the local chart that has it. */
export interface Served {
  readonly definition: KubeObject;
  readonly owner: Resource;
}

export function definitionOf(object: Resource, root: Root): Served | undefined {
  return definitions(root).get(`${clusterOf(object)} ${object.apiVersion} ${object.kind}`);
}

const definitions = perRoot((resources) => {
  const found = resources.flatMap((owner) =>
    (owner.form === "helm" ? objectsOfChart(owner) : [owner])
      .filter((it) => isKind(it, "CustomResourceDefinition"))
      .map((definition): Served => ({ definition, owner })),
  );
  return new Map(found.flatMap((it) => keysOf(it).map((key) => [key, it])));
});

function keysOf({ definition, owner }: Served): string[] {
  const spec = definition.body.field("spec");
  const versions = spec.select("versions.*").filter((it) => it.field("served").boolean !== false);
  return [...versions.map((it) => it.field("name")), spec.field("version")].flatMap(({ string: version }) =>
    version ? `${clusterOf(owner)} ${spec.field("group").string}/${version} ${spec.get("names.kind").string}` : [],
  );
}

/** For a CRD that the base does not serve in the version at hand. */
export function whatIsNew(
  { definition, owner }: Served,
  { isNew, changes, root }: Context,
): "kind" | "version" | undefined {
  // What is imported is in the cluster already.
  if (isNew(owner)) return isImported(root, owner) ? undefined : "kind";
  const old = baseOf(owner, changes);
  if (!old || clusterOf(old) !== clusterOf(owner)) return undefined;
  const kind = definition.body.get("spec.names.kind").string;
  if (old.form === "helm") {
    const isMentioned = [...(old.chart?.files.values() ?? [])].some(({ text }) => text.includes(`kind: ${kind}`));
    return old.chart && !isMentioned ? "kind" : undefined;
  }
  const parts = ["group", "names.kind", "versions.*.name"].flatMap((path) => old.body.select(`spec.${path}`));
  if (parts.some((it) => it.unknown)) return undefined;
  return old.body.get("spec.names.kind").string === kind ? "version" : "kind";
}
