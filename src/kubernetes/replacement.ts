import { compareValues } from "../value/compare.ts";
import type { Cursor } from "../value/cursor.ts";
import { ignoresChanges } from "./lifecycle.ts";
import type { Resource } from "./object.ts";
import { containerLists, isKind } from "./workload.ts";

const MANIFEST_IDENTITY = ["apiVersion", "kind", "metadata.name", "metadata.namespace"];
const JOB_TEMPLATE = ["completions", "completion_mode", "backoff_limit_per_index", "pod_failure_policy", "selector"];
const CONTAINER = ["name", "image", "command", "args", "env", "env_from", "security_context"];

/** The first place in the head whose edit certainly makes Terraform replace the object. */
export function replacementCause(base: Resource, head: Resource): Cursor | undefined {
  const differs = (before: Cursor, after: Cursor): boolean =>
    compareValues(before.value, after.value) === "different" &&
    !ignoresChanges(head, after) &&
    !isDefaultNamespace(before, after);
  const paths = head.form === "manifest" ? MANIFEST_IDENTITY : ["metadata.name", "metadata.namespace"];
  const pairs = [
    ...paths,
    ...(head.form === "typed" && isKind(head, "Deployment", "StatefulSet") ? ["spec.selector"] : []),
    ...(head.form === "typed" && isKind(head, "CronJob")
      ? JOB_TEMPLATE.map((name) => `spec.job_template.spec.${name}`)
      : []),
  ].map((path): [Cursor, Cursor] => [base.body.get(path), head.body.get(path)]);
  if (head.form === "typed" && isKind(head, "Job", "Pod", "ReplicationController")) {
    for (const [list, containers] of containerLists(head).entries()) {
      const old = containerLists(base)[list] as Cursor;
      for (let index = 0; index < Math.max(old.items().length, containers.items().length); index += 1) {
        pairs.push(
          ...CONTAINER.map((name): [Cursor, Cursor] => [
            old.item(index).field(name),
            containers.item(index).field(name),
          ]),
        );
      }
    }
  }
  return pairs.find(([before, after]) => differs(before, after))?.[1];
}

function isDefaultNamespace(...places: readonly Cursor[]): boolean {
  return places.every((it) => it.step === "namespace" && (it.isAbsent || it.string === "default"));
}
