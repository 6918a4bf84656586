import type { Change } from "../../changes/change.ts";
import { pairObjects } from "../../changes/pairing.ts";
import type { Context } from "../../checks/support/check.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isDormant, isResource } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { code } from "../../text/markdown.ts";
import type { Result } from "./sighting.ts";
import { isCrash, isSighting } from "./sighting.ts";

/**
 * What the change does to blocks that a variable's default leaves without instances on both sides. Whoever runs the
 * module probably switches them on, or they would not be there.
 */
export function contextIfSwitchedOn(context: Context): Context {
  const { base, root } = context;
  if (!base?.objects.some(isSwitchedOff)) return { ...context, changes: [] };
  const [before, after] = [switchedOn(base, root), switchedOn(root, base)];
  const live = new Set(base.objects);
  const changes = pairObjects(before, after).changes.filter((change) => !live.has(change.base));
  return { ...context, base: before, root: after, changes };
}

function isSwitchedOff(object: KubeObject): object is Resource {
  return isResource(object) && object.dormant && object.assumed !== undefined;
}

function switchedOn(root: Root, other: Root): Root {
  const liveThere = new Set(other.objects.flatMap((it) => (isDormant(it) ? [] : it.blockAddress)));
  const wakes = (object: KubeObject): object is Resource =>
    isSwitchedOff(object) && !liveThere.has(object.blockAddress);
  return { ...root, objects: root.objects.map((it) => (wakes(it) ? { ...it, dormant: false } : it)) };
}

/** The other defaults of a switched-off block are often placeholders, and its instances' addresses are not known. */
export function ifSwitchedOn(result: Result, { base }: Change): Result[] {
  if (!isSighting(result) || !isResource(base)) return isCrash(result) ? [result] : [];
  const { trap } = result;
  if (trap.place.assumed ?? (trap.assumed === base.assumed ? undefined : trap.assumed)) return [];
  const message = `${trap.message} This applies wherever the resource exists: with the default of ${code(base.assumed ?? "")} it has no instances.`;
  const fixes =
    trap.fixes?.map((it) => (it.intents.every(({ place }) => place) ? it : { ...it, obstacle: NO_ADDRESSES })) ?? [];
  return [{ ...result, trap: { ...trap, message, assumed: undefined, fixes } }];
}

const NO_ADDRESSES = new Obstacle("the addresses of its instances are not known while it is switched off");
