import { hclString } from "../../edit/write-value.ts";
import { versionsOfKind } from "../../kubernetes/shapes.ts";
import { addressOfCluster } from "../../objects/clusters.ts";
import { nameOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import { code } from "../../text/markdown.ts";
import { isSensitive } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import { hasHole } from "../../value/unknown.ts";
import type { Context, Neighbour } from "./check.ts";

/** The same object in another root or file, to which this change adds it. */
export function heirOf(object: Resource, { base, root, surroundings }: Context): Neighbour | undefined {
  const declared = base && directoryOfRoot(base).of(object);
  if (!declared || hasHole(declared.name)) return undefined;
  const [own, cluster] = [root.run?.setup.wrapper?.directory ?? root.path, addressOfCluster(object)];
  return surroundings
    .arrivals(declared.kind, declared.name)
    .find(
      (it) =>
        it.root !== own &&
        !textsDiffer(it.namespace, declared.namespace) &&
        (it.cluster ?? cluster) === (cluster ?? it.cluster),
    );
}

/** How the heir adopts the object, in a sentence. */
export function importAdvice(object: Resource, { address, form, namespace }: Neighbour): string {
  if (form === "kubectl") return "A `kubectl_manifest` then takes it over, with no import.";
  const [name, apiVersion] = [nameOf(object).string, object.apiVersion ?? versionsOfKind(object.kind ?? "").at(-1)];
  const id =
    form === "manifest"
      ? `apiVersion=${apiVersion},kind=${object.kind},${namespace && `namespace=${namespace},`}name=${name}`
      : `${namespace && `${namespace}/`}${name}`;
  const ofId = hasHole(id) || isSensitive(nameOf(object)) ? "" : ` and ${code(`id = ${hclString(id)}`)}`;
  return `Add an \`import\` block there, with ${code(`to = ${address}`)}${ofId}.`;
}
