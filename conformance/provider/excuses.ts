import type { Observation, Outcome } from "./observation.ts";

/** Why an outcome has no finding. */
export interface Excuse {
  readonly verdict: "harmless" | "not covered";
  readonly reason: string;
  readonly outcomes: readonly Outcome[];
  /** Matches the resource type, path and step, as in `kubernetes_job_v1.spec.parallelism remove`. */
  readonly field: RegExp;
}

const excuse =
  (verdict: Excuse["verdict"]) =>
  (outcomes: Outcome | readonly Outcome[], field: RegExp, reason: string): Excuse => ({
    verdict,
    reason,
    outcomes: [outcomes].flat(),
    field,
  });
const [harmless, notCovered] = [excuse("harmless"), excuse("not covered")];

const EXCUSES: readonly Excuse[] = [
  harmless(
    "dropped",
    /\.(run_as_user|run_as_group|fs_group|toleration_seconds|replicas|max_unavailable|min_available) empty/,
    'These numbers are strings so that `""` can mean none.',
  ),
  harmless("dropped", /\.(zone|service\.path) empty/, "To the server, an empty one means the same as none."),
  harmless("dropped", /\.starting_deadline_seconds empty/, "0 is the provider's default, and stands for no deadline."),
  harmless("kept", /template\.metadata\.name remove/, "Controllers name what they make from a template themselves."),
  harmless(
    "kept",
    /volume_claim_v1\.spec\.(storage_class_name|volume_mode|volume_name) remove|\.claim_ref remove/,
    "The claim stays bound. Any other value would replace it and lose its data.",
  ),
  harmless(
    "kept",
    /persistent_volume_source\..*\.(kind|keyring|namespace) remove/,
    "Any other value would replace the volume.",
  ),
  harmless(
    "kept",
    /daemon_set_v1\.spec\.strategy(\.type)? set/,
    "`OnDelete` does not read the `rollingUpdate` that stays.",
  ),
  harmless("kept", /\.update_strategy remove/, "It ends with no partition, and a new one with 0, which is the same."),
  harmless("replaced", /persistent_volume_v1\.spec change/, "The schema allows a second `spec`, which is never sent."),

  notCovered("kept", /volume_claim_template\.spec\.volume_(mode|name) remove/, "New claims still get the old value."),
  notCovered("kept", /\.limit\.default remove/, "The default request that the server derived from it stays."),
  notCovered(
    ["kept", "unsent"],
    /\.volume\.(azure_disk\.kind|rbd\.keyring) (remove|set)/,
    "The server chooses a value, and kubesnag does not know which.",
  ),
  notCovered(
    ["always different", "kept", "replaced"],
    /\.container\.restart_policy /,
    "A feature gate decides whether the server keeps it on a container that is no init container.",
  ),
  notCovered("always different", /(csi_driver|resource_quota)_v1\.spec leave out/, "Without a `spec` it is of no use."),
  notCovered("always different", /\.target_ref(\.name)? empty/, "A reference without a name is of no use."),
];

/** The values that the provider adds, by the end of `path=value`, and why each does no harm. */
const HARMLESS_DEFAULTS: readonly (readonly [added: RegExp, reason: string])[] = [
  [
    /(optional|immutable|manualSelector|shareProcessNamespace|privileged|readOnly|readOnlyRootFilesystem|hostProcess)=false$/,
    "To Kubernetes, that is what a missing one means.",
  ],
  [/(fsType|options\.\d+\.value)=""$|divisor="1"$|operator="Equal"$|mountPropagation="None"$/, "The same."],
  [/(enableServiceLinks|allowPrivilegeEscalation)=true$|backoffLimit=6$|parallelism=1$/, "The same."],
  [
    /automountServiceAccountToken=true$/,
    "The same, unless the account says otherwise, which provider-default reports.",
  ],
  [/runAsNonRoot=false$/, "The same, unless the Pod says otherwise, which provider-default reports."],
  [/completions=1$/, "The same, unless `parallelism` is higher, which provider-default reports."],
  [/subjects\.\d+\.namespace="default"$/, "Only a ServiceAccount has one, and provider-default reports that."],
  [
    /(Ref|volumeClaimTemplates\.\d+\.metadata)\.namespace="default"$/,
    "It is what the object's own namespace would be.",
  ],
  [/conditions\.(serving|terminating)=false$/, "Traffic goes by `ready`."],
  [/allowVolumeExpansion=true$/, "It only allows more, and the driver still decides."],
  [/revisionHistoryLimit=0$/, "Terraform rolls back by applying the old files. Writing 10 would replace the object."],
  [/(odePort=1|"allocated")$/, "The server chose it."],
  [/(data\.key|caBundle)="[\w=]+"$/, "It is what is written, as base64."],
];

export function excuseFor({ type, path, step, outcome, detail }: Observation): Excuse["verdict"] | undefined {
  if (outcome === "defaulted") {
    const isHarmless = (value: string): boolean => HARMLESS_DEFAULTS.some(([added]) => added.test(value));
    return detail.split(" ").every(isHarmless) ? "harmless" : undefined;
  }
  return EXCUSES.find(({ outcomes, field }) => outcomes.includes(outcome) && field.test(`${type}.${path} ${step}`))
    ?.verdict;
}
