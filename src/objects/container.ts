import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { hasHole } from "../value/unknown.ts";

/** The pull policy that Kubernetes gives a container without one. Undefined when its image's tag is unknown. */
export function defaultPullPolicy(container: Cursor): string | undefined {
  const last = identifyingText(container.field("image"))?.split("/").at(-1);
  if (last === undefined) return undefined;
  const [name = "", digest] = last.split("@");
  const [repository = "", tag] = name.split(":");
  if (tag === "latest") return "Always";
  if (tag === undefined && digest === undefined) return hasHole(repository) ? undefined : "Always";
  return tag !== undefined && hasHole(tag) && !/^v?\d/.test(tag) ? undefined : "IfNotPresent";
}

/** Whether a pull policy is what the container would get anyway, or with an unknown tag most likely is. */
export function isDefaultPullPolicy(policy: Cursor, container: Cursor): boolean {
  return policy.string === (defaultPullPolicy(container) ?? "IfNotPresent");
}

/** The default to write into a container's block. Undefined if a dynamic block gives containers that need different ones. */
export function pullPolicyToWrite(container: Cursor): string | undefined {
  const alike = container.parent?.items().filter(({ value }) => value?.at.start === container.value?.at.start) ?? [];
  const policy = defaultPullPolicy(container);
  return alike.every((it) => defaultPullPolicy(it) === policy) ? policy : undefined;
}
