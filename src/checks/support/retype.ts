import type { Intent } from "../../edit/intent.ts";
import { rewrite } from "../../edit/intent.ts";
import type { Resource } from "../../objects/object.ts";

/** Gives a resource another type. The engine withholds that while anything refers to the old address. */
export function retype({ declaration }: Resource, type: string): Intent[] {
  return declaration.flatMap(({ file, node }) =>
    node.labels[0] ? rewrite(file.span(node.labels[0]), `"${type}"`) : [],
  );
}
