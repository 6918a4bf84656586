import type { Expression } from "../hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, stepsOf } from "../hcl/query.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Resource } from "./object.ts";

/** An argument of the resource's `lifecycle` block, after overrides. */
export function lifecycleArgument({ declaration }: Resource, name: string): Expression | undefined {
  const blocks = declaration.flatMap(({ node }) => blocksOf(node.body, "lifecycle"));
  return blocks.map(({ body }) => attributeOf(body, name)?.value).findLast(Boolean);
}

function ignoredPaths(resource: Resource): string[][] {
  const ignored = lifecycleArgument(resource, "ignore_changes");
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
  const path = place.path.map(String);
  return ignoredPaths(resource).some((ignored) => {
    let next = 0;
    for (const step of ignored) {
      if (step === path[next]) next += 1;
      // The path of a place inside an absent block has no index for that block.
      else if (step !== "0" || /^\d+$/.test(path[next] ?? "")) return false;
    }
    return true;
  });
}

export function hasLifecycleFlag(resource: Resource, name: "prevent_destroy" | "create_before_destroy"): boolean {
  return constantOf(lifecycleArgument(resource, name)) === true;
}
