import type { Context, Trap } from "../checks/check.ts";
import type { KubeObject, Resource } from "../kubernetes/object.ts";
import { type Change, pairObjects } from "../kubernetes/pairing.ts";
import { type Root, withoutKeys } from "../kubernetes/root.ts";
import { code } from "../text/markdown.ts";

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
  return object.form !== "yaml" && object.dormant && object.assumed !== undefined;
}

function switchedOn(root: Root, other: Root): Root {
  const liveThere = new Set(
    other.objects.flatMap((it) => (it.form !== "yaml" && it.dormant ? [] : withoutKeys(it.address))),
  );
  const wakes = (object: KubeObject): object is Resource =>
    isSwitchedOff(object) && !liveThere.has(withoutKeys(object.address));
  return { ...root, objects: root.objects.map((it) => (wakes(it) ? { ...it, dormant: false } : it)) };
}

/** The other defaults of a switched-off block are often placeholders, and its instances' addresses are not known. */
export function ifSwitchedOn(trap: Trap, { base }: Change): Trap | undefined {
  if (trap.place.assumed ?? (trap.assumed === base.assumed ? undefined : trap.assumed)) return undefined;
  return {
    ...trap,
    message: `${trap.message} This applies wherever the resource exists: with the default of ${code(base.assumed ?? "")} it has no instances.`,
    assumed: undefined,
    fixes: trap.fixes?.filter(({ intents }) => intents.every(({ place }) => place !== undefined)) ?? [],
  };
}
