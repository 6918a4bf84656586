import type { Change } from "../../changes/change.ts";
import { hasExpired } from "../../changes/fate.ts";
import { addressOfCluster } from "../../objects/clusters.ts";
import { nameOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import type { Declared } from "../../objects/relations/directory.ts";
import { firstLineOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import { hasHole } from "../../value/unknown.ts";
import type { Context, Neighbour, Trap } from "../support/check.ts";
import { heirOf, importAdvice } from "../support/heir.ts";
import { objectName } from "../support/wording.ts";
/** A cluster-wide name that another root holds, where both name the same cluster. */
export function heldElsewhere({ object, kind, namespace, name }: Declared, context: Context): Trap | undefined {
  const { root, isAudit, isNew, isSample, surroundings } = context;
  if (namespace || hasHole(name) || isSample || !isResource(object) || !(isAudit || isNew(object))) return undefined;
  const cluster = object.instance.standsForAny || nameOf(object).assumed ? undefined : addressOfCluster(object);
  if (!cluster) return undefined;
  const own = root.run?.setup.wrapper?.directory ?? root.path;
  // Of two that are equally old, one comment is enough.
  const isEarlier = (it: Neighbour): boolean => (isAudit || it.isNew ? it.root < own : it.root !== own);
  const holder = surroundings.holders(kind, name).find((it) => it.cluster === cluster && isEarlier(it));
  return (
    holder && {
      problem: "other-root",
      place: nameOf(object),
      assumed: object.assumed,
      title: "Another root module holds this name",
      message: `${code(holder.address)} in ${code(holder.root || ".")} is ${objectName(object)} too, and both providers name the same cluster. Whichever is applied second fails with "already exists". Keep it in one root module.`,
    }
  );
}

/** An object that one root lets go of, and that another is to create. */
export function notImported({ fate, base }: Change<Resource>, context: Context): Trap[] {
  const heir = fate === "forgotten" && !hasExpired(base) ? heirOf(base, context) : undefined;
  if (!heir || heir.isImported || heir.form === "yaml" || heir.form === "kubectl") return [];
  return [
    {
      problem: "not-imported",
      place: base.body,
      object: base,
      at: firstLineOf(base.blocks[0]),
      severity: "warning",
      title: "The other root module does not import this object",
      message: `The \`removed\` block keeps ${objectName(base)}, and ${code(heir.address)} in ${code(heir.root || ".")} is to create it, which fails with "already exists". ${importAdvice(base, heir)}`,
    },
  ];
}
