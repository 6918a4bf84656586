import { isBlank, isNothing, takes, type WrittenBlock } from "../../objects/blocks.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { podSpec } from "../../objects/workload.ts";
import { ENDS_ITS_LIST, LOST_WHEN_BLANK } from "../../providers/kubernetes/blank-blocks.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { blankBlockAdvice, blockName } from "../support/blank-block.ts";
import type { BlockRow } from "../support/block-row.ts";
import type { Trap } from "../support/check.ts";
import { shown } from "../support/wording.ts";
import { everyPlan } from "./wording.ts";

/** The schema allows several of these, and Kubernetes has room for one. */
const ONE_ONLY = `label_selector namespace_selector tcp_socket grpc post_start pre_stop projected metric.selector scale_down scale_up
  update_strategy update_strategy.rolling_update persistent_volume_claim_retention_policy IngressClass.spec.parameters`;

/** The block, an argument or block in it, and the value that another argument must have for it to be stored. */
const NEEDS: readonly (readonly [end: string, name: string, other: string, value: string])[] = [
  ["Service.spec", "session_affinity_config", "session_affinity", "ClientIP"],
  ["Service.spec", "load_balancer_class", "type", "LoadBalancer"],
  ["spec", "backoff_limit_per_index", "completion_mode", "Indexed"],
  ["spec", "max_failed_indexes", "completion_mode", "Indexed"],
  ["seccomp_profile", "localhost_profile", "type", "Localhost"],
];

/** The block, an argument or block in it that never comes back, and the way out. */
const NEVER_READ: readonly (readonly [end: string, name: string, way: string])[] = [
  ["Deployment.spec", "paused", "Pause it with `kubectl rollout pause`, or add `paused` to `ignore_changes`."],
  ["sources.config_map", "optional", "Add it to `ignore_changes`."],
  ["volume", "ceph_fs", "Mount it through a PersistentVolume and a claim."],
  ["volume", "local", "A Pod cannot have this source, and gets an `emptyDir`. Use a PersistentVolume, or `host_path`."],
  [
    "volume.azure_file",
    "secret_namespace",
    "Delete it: a Pod's volume always takes the Secret from its own namespace.",
  ],
  ["volume.flex_volume.secret_ref", "namespace", "Delete it: the Secret is always in the Pod's own namespace."],
  ["volume.rbd.secret_ref", "namespace", "Delete it: the Secret is always in the Pod's own namespace."],
];

const NODE_CONDITION =
  /^node\.kubernetes\.io\/(not-ready|unreachable|unschedulable|(memory|disk|pid)-pressure|network-unavailable)$/;

/** What is written and is missing when the provider reads the object, so that each plan adds it again. */
export const NOT_READ_BACK: readonly BlockRow[] = [
  ...LOST_WHEN_BLANK.map((end) => ({
    proof: `blank ${end}`,
    ends: [end],
    look: (it: WrittenBlock) => blankBlock(it, false),
  })),
  {
    proof: "blank Endpoints.subset",
    ends: ["Endpoints.subset"],
    // Beside another it is not even planned.
    look: (block) => block.place.parent?.items().length === 1 && blankBlock(block, false),
  },
  ...ENDS_ITS_LIST.map((end) => ({
    proof: `blank ${end}`,
    ends: [end],
    look: (block: WrittenBlock) =>
      block.index === 0 && blankBlock(block, (block.place.parent?.items().length ?? 1) > 1),
  })),
  ...ONE_ONLY.split(/\s+/).map((end) => ({ proof: `second ${end}`, ends: [end], look: secondBlock })),
  ...NEEDS.map(([end, name, other, value]) => ({
    proof: `${name} alone`,
    ends: [end],
    look({ place: holder, resource }: WrittenBlock) {
      const [place, needed] = [holder.field(name), holder.field(other)];
      if (!isSet(place) || needed.unknown || needed.string === value) return undefined;
      return {
        problem: "needs-another",
        place,
        assumed: place.assumed ?? needed.assumed,
        title: `${code(name)} has no effect here`,
        message: `It is stored only beside ${code(`${other} = "${value}"`)}. ${everyPlan(resource)} Set that too, or delete ${code(name)}.`,
      };
    },
  })),
  ...NEVER_READ.map(([end, name, way]) => ({
    proof: `${end}.${name}`,
    ends: [end],
    look: (block: WrittenBlock) =>
      takes(block, name) &&
      isSet(block.place.field(name), true) && {
        problem: "never-read",
        place: block.place.field(name),
        title: `The provider never reads ${code(name)} back`,
        message: `${code(name)} does not come back from the cluster. ${everyPlan(block.resource)} ${way}`,
      },
  })),
  { proof: "shared sources", ends: ["projected.sources"], look: sharedSources },
  { proof: "token volume", ends: ["spec.volume"], look: tokenVolume },
  { proof: "node toleration", ends: ["Pod.spec.toleration"], look: nodeToleration },
];

/** Whether it certainly differs from what the state holds for a field that is missing. */
function isSet(place: Cursor, orBlank = false): boolean {
  if (place.isBlock)
    return place.items().some((it) => !it.map?.repeatedBy && (orBlank || !it.fields().every(isNothing)));
  return place.isKnown && !/^(|0|false)$/.test(place.string ?? "");
}

function blankBlock(block: WrittenBlock, hidesOthers: boolean): Trap | undefined {
  if (!isBlank(block)) return undefined;
  const { way, ...advice } = blankBlockAdvice(block);
  const effect = hidesOthers ? `so the provider sends no ${blockName(block)} at all` : "so it is not read back";
  return {
    ...advice,
    problem: "blank-block",
    title: `An empty ${blockName(block)} shows in every plan`,
    message: `Nothing is set in this block, ${effect}. ${everyPlan(block.resource)} ${way}`,
  };
}

function secondBlock(block: WrittenBlock): Trap | undefined {
  const { place, index, resource } = block;
  if (index !== 1 || place.parent?.items().some((it) => !it.map || it.map.repeatedBy)) return undefined;
  return {
    problem: "second-block",
    place,
    title: `Only the first ${blockName(block)} is sent`,
    message: `Kubernetes has room for one ${blockName(block)} here, and the provider drops the others. ${everyPlan(resource)} Keep one block, with all that it should hold.`,
  };
}

function sharedSources({ place, resource }: WrittenBlock): Trap | undefined {
  const sources = place.fields().flatMap((it) => it.items());
  if (sources.filter((it) => it.map && !it.map.repeatedBy).length < 2) return undefined;
  return {
    problem: "shared-sources",
    place,
    title: "Each source needs a `sources` block of its own",
    message: `The provider reads them back as one \`sources\` block each. ${everyPlan(resource)} Write them that way.`,
  };
}

/** The provider takes it for the volume that the server adds to a Pod, and hides it. */
function tokenVolume({ place: volume, resource }: WrittenBlock): Trap | undefined {
  const [place, account] = [volume.field("name"), podSpec(resource)?.field("service_account_name")];
  const name = place.string ?? "";
  const prefix = `${account?.string || "default"}-token-`;
  const isOldName =
    !account?.unknown && name.split(prefix).some((rest, index) => index > 0 && /^[a-z\d]{5}/.test(rest));
  if (!isOldName && !(name.startsWith("kube-api-access") && providerAtLeast(resource, "2.10"))) return undefined;
  return {
    problem: "token-volume",
    place,
    title: "The provider hides a volume with this name",
    message: `It takes ${shown(place)} for the service account's own token volume, and leaves it out when it reads the object. ${everyPlan(resource)} Give the volume and its mounts another name.`,
  };
}

function nodeToleration({ place: toleration, resource }: WrittenBlock): Trap | undefined {
  const place = toleration.field("key");
  if (!NODE_CONDITION.test(place.string ?? "")) return undefined;
  return {
    problem: "node-toleration",
    place,
    title: "The provider hides this toleration of a Pod",
    message: `It takes ${shown(place)} for a toleration that the server added, and leaves it out when it reads the Pod. ${everyPlan(resource)} That change is a replacement. Add \`spec[0].toleration\` to \`ignore_changes\`.`,
  };
}
