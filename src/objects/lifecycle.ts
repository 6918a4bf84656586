import { constantOf, stepsOf } from "../syntax/hcl/query.ts";
import { lifecycleArgument } from "../terraform/module.ts";
import type { Cursor, Step } from "../value/cursor.ts";
import type { Resource } from "./object.ts";

function ignoredPaths(resource: Resource): string[][] {
  const ignored = lifecycleArgument(resource.declaration, "ignore_changes")?.node.value;
  if (ignored?.kind !== "tuple") return ignored ? [[]] : [];
  return ignored.items.map((item) => {
    const steps =
      stepsOf(item) ??
      String(constantOf(item))
        .split(/[.[\]]+/)
        .filter(Boolean);
    return steps.map((step) => (typeof step === "string" ? step : String(constantOf(step))));
  });
}

/** Whether `ignore_changes` covers the place, or something that holds it. */
export function ignoresChanges(resource: Resource, place: Cursor): boolean {
  return ignoredPaths(resource).some((ignored) => startsWith(place.path, ignored));
}

/** Whether `ignore_changes` covers the path, something that holds it, or something in it. */
export function ignoresPartOf(resource: Resource, path: readonly Step[]): boolean {
  return ignoredPaths(resource).some((ignored) => startsWith(path, ignored) || startsWith(ignored, path));
}

function startsWith(whole: readonly Step[], start: readonly Step[]): boolean {
  const path = whole.map(String);
  let next = 0;
  for (const step of start.map(String)) {
    if (step === path[next]) next += 1;
    // The path of a place inside an absent block has no index for that block.
    else if (step !== "0" || /^\d+$/.test(path[next] ?? "")) return false;
  }
  return true;
}

export function hasLifecycleFlag(resource: Resource, name: "prevent_destroy" | "create_before_destroy"): boolean {
  return constantOf(lifecycleArgument(resource.declaration, name)?.node.value) === true;
}
