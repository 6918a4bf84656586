import { clusterOf, hasProviderBlock, providerArgument } from "../../objects/clusters.ts";
import { isPartialWriter, writtenKind } from "../../objects/field-managers.ts";
import { nameOf } from "../../objects/identity.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { Resource } from "../../objects/object.ts";
import { directoryOfRoot, isClusterWide, namespaceText, resolvedText } from "../../objects/relations/directory.ts";
import { assumedBy, conditionBeyond } from "../../objects/targets.ts";
import { traitsAt } from "../../providers/kubernetes/traits.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** By the writer's argument: where the typed resource of the whole object has the same map. */
const MAPS: Readonly<Record<string, string>> = {
  labels: "metadata.labels",
  annotations: "metadata.annotations",
  data: "data",
};

/** The provider overlooks such keys where they are not written. */
const INTERNAL =
  /^(?!app\.kubernetes\.io\/|service\.beta\.kubernetes\.io\/)([^/]*\.)?kubernetes\.io\/|^deprecated\.daemonset\.template\.generation$/;

/** A typed resource reads its maps back whole, and takes out the keys that another resource has put in. */
export function besideWholeObject(writer: Resource, { root, surroundings }: Context): Trap[] {
  const [kind, name] = [writtenKind(writer), resolvedText(root, nameOf(writer))];
  if (!isPartialWriter(writer) || !kind || !name) return [];
  const namespace = isClusterWide(kind) ? "" : (namespaceText(root, writer) ?? "");
  const owner = directoryOfRoot(root).exactly({ cluster: clusterOf(writer), kind, namespace, name })[0]?.object;
  if (owner?.form !== "typed" || (conditionBeyond(writer, owner) && conditionBeyond(owner, writer))) return [];
  return Object.entries(MAPS).flatMap(([argument, path]): Trap[] => {
    const own = owner.body.get(path);
    if (own.isAbsent && traitsAt(owner.type, owner.providerVersion, own.path).computed) return [];
    const isFought = ({ step }: Cursor): boolean => {
      const theirs = own.field(String(step));
      return theirs.isAbsent && !ignoresChanges(owner, theirs) && (argument === "data" || !INTERNAL.test(String(step)));
    };
    const key = writer.body.field(argument).fields().find(isFought);
    // A provider that is configured elsewhere, as Terragrunt does it, may be told to overlook the key too.
    const mayOverlook = (setting: string): boolean =>
      hasProviderBlock(owner) ? providerArgument(owner, setting) !== undefined : surroundings.mayMention(setting);
    if (!key || (argument !== "data" && mayOverlook(`ignore_${argument}`))) return [];
    const ignored = path.replace("metadata.", "metadata[0].");
    return [
      {
        problem: "whole-object",
        place: writer.body.field(argument),
        related: owner.blocks,
        assumed: assumedBy([writer, owner], [key, own]),
        title: "The resource of the whole object takes this out again",
        message: `${code(owner.address)} manages all of ${objectName(owner)}, and does not have the key ${code(String(key.step))}. So one apply removes it and the next puts it back. Move it into that resource, or give that one \`ignore_changes = [${ignored}]\`.`,
      },
    ];
  });
}
