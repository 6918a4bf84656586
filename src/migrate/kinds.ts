import type { Resource } from "../objects/object.ts";
import { NEWEST_PROVIDER } from "../providers/kubernetes/releases.ts";
import { nearestBuild, schemaOfType } from "../providers/kubernetes/schema.ts";
import { attributeOf, constantOf } from "../syntax/hcl/query.ts";
import type { Declaration, Module } from "../terraform/module.ts";
import { argumentOf } from "../terraform/module.ts";
import { referencesIn } from "../terraform/references.ts";
import { code } from "../text/markdown.ts";
import type { Candidate } from "./candidate.ts";
import { convertIngress } from "./ingress.ts";
import { nestedBlocks } from "./nested-blocks.ts";

/** What some types need beyond a new name, and what keeps their objects from being imported safely. */
export function adapt(module: Module, declaration: Declaration, candidate: Candidate): void {
  const has = (name: string): boolean => argumentOf(declaration, name) !== undefined;
  const inSpec = (name: string): boolean =>
    nestedBlocks(declaration, "spec").some(({ body }) => attributeOf(body, name));
  if (candidate.type === "kubernetes_ingress") convertIngress(module, declaration, candidate);
  if (candidate.isData) return;
  switch (candidate.type) {
    case "kubernetes_certificate_signing_request":
      candidate.leave(
        "Its certificate is only in the state, so there is nothing to import. Rename it by hand, with a `signer_name`, when a new certificate may be issued.",
      );
      break;
    case "kubernetes_horizontal_pod_autoscaler": {
      const blocks = ["spec.metric", "spec.behavior"].flatMap((it) => nestedBlocks(declaration, it));
      if (blocks.length > 0) candidate.successor = "kubernetes_horizontal_pod_autoscaler_v2";
      if (blocks.length > 0 && inSpec("target_cpu_utilization_percentage"))
        candidate.leave(
          "Only `_v1` sends `target_cpu_utilization_percentage`, and only `_v2` has `metric` and `behavior`. Write the CPU target as a `metric`, apply that, and run this again.",
        );
      break;
    }
    case "kubernetes_job":
      if (inSpec("ttl_seconds_after_finished"))
        candidate.leave(
          "Its time to live may have deleted the Job, and the import would then fail. Leave the `import` out where it is gone.",
          "blocks",
        );
      break;
    case "kubernetes_secret": {
      const isImmutable = has("immutable") && constantOf(argumentOf(declaration, "immutable")?.node.value) !== false;
      if (has("data_wo") || has("binary_data_wo"))
        candidate.leave(
          "An import would copy its write-only values into the state. Make a second Secret with the new type, and move its readers there.",
        );
      if (isImmutable && (has("binary_data") || !has("data")))
        candidate.leave(
          "An import reads every value into `data`, so Terraform would replace this immutable Secret. Make a second Secret with the new type, and move its readers there.",
        );
    }
  }
  leaveIfWatched(module, declaration, candidate);
}

/** For what only the values show. */
export function judgeInstance(object: Resource, candidate: Candidate): void {
  const selects = (name: string): boolean => {
    const place = object.body.get(`spec.selector.${name}`);
    return !place.isAbsent && place.map?.fields.size !== 0;
  };
  if (
    object.kind === "PodDisruptionBudget" &&
    !object.dormant &&
    !selects("match_labels") &&
    !selects("match_expressions")
  )
    candidate.leave(
      "Its empty selector matches no Pod in the old API, and every Pod in the new one. Give it a selector or delete it, apply that, and run this again.",
    );
}

/** An import plans an update for the settings that only Terraform has, and that would set off a trigger. */
function leaveIfWatched(module: Module, declaration: Declaration, candidate: Candidate): void {
  const fields = schemaOfType(candidate.successor, nearestBuild(NEWEST_PROVIDER))?.block?.[0] ?? {};
  if (!Object.keys(fields).some((it) => it.startsWith("wait_")) && nestedBlocks(declaration, "timeouts").length === 0)
    return;
  for (const { site } of referencesIn(module).to(candidate.address)) {
    const above = site.parent?.node.kind === "index" ? site.parent.parent : site.parent;
    if (site.holder.names.at(-1) !== "replace_triggered_by" || above?.node.kind !== "tuple") continue;
    const watcher = site.holder.block.labels.map(({ value }) => value).join(".");
    candidate.leave(
      `Its import comes with an update, which would replace ${code(watcher)} through \`replace_triggered_by\`. Take that entry out until the migration is applied, and run this again.`,
    );
  }
}
