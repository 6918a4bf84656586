import type { Resource } from "../../objects/object.ts";
import { objectName } from "../support/wording.ts";

export function everyPlan(resource: Resource): string {
  return `Every plan then shows a change to ${objectName(resource)}, and no apply settles it.`;
}
