import type { Root } from "../../objects/root.ts";
import { hasBackend } from "../../terraform/requirements.ts";

const SAMPLE = /(^|\/)_?(examples?|samples?|fixtures?)(\/|$)/;
/** These may as well be an environment. */
const TEST = /(^|\/)_?(tests?|e2e)(\/|$)/;

/** Whether a folder's name says that it shows or tests some module, and so stands for none of its real users. */
export function isDemonstration(directory: string): boolean {
  return SAMPLE.test(directory) || TEST.test(directory);
}

/** Whether it is an example for which nobody keeps state. */
export function isSampleRoot({ path, modules: [top] }: Root): boolean {
  return SAMPLE.test(path) && top !== undefined && !hasBackend(top.module);
}
