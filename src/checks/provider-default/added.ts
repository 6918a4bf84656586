import { takes, type WrittenBlock } from "../../objects/blocks.ts";
import { podSpec } from "../../objects/workload.ts";
import { isAtLeast } from "../../terraform/versions.ts";
import type { BlockRow } from "../support/block-row.ts";
import { blockedAt, type Context, type Outcome, type Trap } from "../support/check.ts";
import { objectName, shown } from "../support/wording.ts";

const JOB_SPECS = ["Job.spec", "job_template.spec"];

/** Values that the provider sends for an argument that is left out, where Kubernetes would do otherwise. */
export const ADDED_VALUES: readonly BlockRow[] = [
  {
    proof: "run_as_non_root",
    ends: ["container.security_context", "init_container.security_context"],
    look: undoesNonRoot,
  },
  { proof: "seccomp type", ends: ["seccomp_profile"], look: unconfined },
  { proof: "stabilization", ends: ["behavior.scale_down"], look: noStabilization },
  { proof: "completions", ends: JOB_SPECS, look: oneCompletion },
  { proof: "indexed limits", ends: JOB_SPECS, look: indexedLimits },
  { proof: "backoff_limit", ends: JOB_SPECS, look: overallBackoff },
  { proof: "grace period", ends: ["ReplicationController.spec.template.spec"], look: noGracePeriod },
];

function undoesNonRoot({ place: context, resource }: WrittenBlock): Outcome[] {
  const place = context.field("run_as_non_root");
  const ofPod = podSpec(resource)?.get("security_context.run_as_non_root");
  const user = context.field("run_as_user");
  // A container that asks for root needs the `false`.
  if (!ofPod || !place.isAbsent || user.number === 0) return [];
  if (!ofPod.boolean) return blockedAt(ofPod);
  if (user.unknown) return blockedAt(user);
  return [
    {
      problem: "run-as-non-root",
      place,
      assumed: ofPod.assumed ?? place.assumed,
      title: "This block undoes the Pod's `run_as_non_root`",
      message: `The provider sends \`runAsNonRoot: false\` for a container's \`security_context\` that leaves it out, and that overrides the Pod's \`true\`. So nothing checks that this container of ${objectName(resource)} does not run as root, and the \`restricted\` Pod Security level refuses its Pods. Write \`run_as_non_root = true\` here too.`,
    },
  ];
}

function unconfined({ place: profile, resource }: WrittenBlock): Trap | false {
  const place = profile.field("type");
  return (
    place.isAbsent &&
    profile.field("localhost_profile").isAbsent && {
      problem: "unconfined",
      place,
      title: "A `seccomp_profile` without `type` switches seccomp off",
      message: `The provider sends \`Unconfined\` for a missing \`type\`, so ${objectName(resource)} gets no profile. Write the type that it should have, such as \`RuntimeDefault\`.`,
    }
  );
}

function noStabilization({ place: rules, resource, index }: WrittenBlock): Trap | false {
  const place = rules.field("stabilization_window_seconds");
  return (
    index === 0 &&
    place.isAbsent &&
    rules.field("select_policy").string !== "Disabled" && {
      problem: "no-stabilization",
      place,
      title: "This block also switches off the wait before scaling down",
      message: `The provider sends 0 for a missing \`stabilization_window_seconds\`, where Kubernetes would wait 300 seconds. So ${objectName(resource)} removes Pods at each dip in load. Write \`stabilization_window_seconds = 300\`, or 0 if that is meant.`,
    }
  );
}

function oneCompletion({ place: spec, resource }: WrittenBlock): Trap | false {
  const place = spec.field("parallelism");
  return (
    spec.field("completions").isAbsent &&
    (place.number ?? 1) > 1 && {
      problem: "one-completion",
      place,
      title: "Only one Pod runs, whatever `parallelism` says",
      message: `The provider sends 1 for a missing \`completions\`, so ${objectName(resource)} runs one Pod and not ${shown(place)}. Write \`completions\`. A work queue, which has none, needs a \`kubernetes_manifest\`.`,
    }
  );
}

/** Before 1.29 the server drops the limits for each index. */
function limitsEachIndex(block: WrittenBlock, { kubernetes }: Context): boolean {
  const isIndexed = block.place.field("completion_mode").string === "Indexed";
  return isIndexed && takes(block, "backoff_limit_per_index") && isAtLeast(kubernetes, "1.29");
}

function indexedLimits(block: WrittenBlock, context: Context): Trap | false {
  const { place: spec, resource } = block;
  const place = spec.field("completion_mode");
  if (!limitsEachIndex(block, context)) return false;
  const effects = [
    spec.field("backoff_limit_per_index").isAbsent &&
      "It sends 0 for a missing `backoff_limit_per_index`, so a Pod that fails is not retried, whatever `backoff_limit` says.",
    spec.field("max_failed_indexes").isAbsent &&
      "It sends 0 for a missing `max_failed_indexes`, so the first index that fails ends the whole Job.",
  ].filter(Boolean);
  return (
    effects.length > 0 && {
      problem: "indexed-limits",
      place,
      title: "The provider gives an indexed Job limits of 0",
      message: `The provider fills in what ${objectName(resource)} leaves out. ${effects.join(" ")} Write the limits that it should have.`,
    }
  );
}

function overallBackoff(block: WrittenBlock, context: Context): Trap | false {
  const { place: spec, resource } = block;
  const [place, completions] = [spec.field("backoff_limit_per_index"), spec.field("completions")];
  const mostFailures = (completions.isAbsent ? 1 : (completions.number ?? 0)) * ((place.number ?? -1) + 1);
  return (
    limitsEachIndex(block, context) &&
    spec.field("backoff_limit").isAbsent &&
    mostFailures > 6 && {
      problem: "overall-backoff",
      place,
      title: "A limit of 6 failures in all still holds",
      message: `The provider sends 6 for a missing \`backoff_limit\`, where Kubernetes would lift that limit beside one for each index. So ${objectName(resource)} fails at its seventh failed Pod, across all indexes. Write \`backoff_limit = 2147483647\`.`,
    }
  );
}

function noGracePeriod({ place: spec, resource }: WrittenBlock, { isNew }: Context): Trap | false {
  const place = spec.field("termination_grace_period_seconds");
  return (
    // One that exists keeps whatever it has.
    place.isAbsent &&
    isNew(resource) && {
      problem: "no-grace-period",
      place,
      title: "These Pods get no time to shut down",
      message: `The provider creates ${objectName(resource)} with a grace period of 0, where Kubernetes would give 30 seconds. Write \`termination_grace_period_seconds = 30\`.`,
    }
  );
}
