import type { WrittenBlock } from "../../objects/blocks.ts";
import type { BlockRow } from "../support/block-row.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName, shown } from "../support/wording.ts";

/** Values that are written, and that the provider leaves out of its request. */
export const DROPPED_VALUES: readonly BlockRow[] = [
  { proof: "empty class", ends: ["PersistentVolumeClaim.spec", "volume_claim_template.spec"], look: emptyClass },
  { proof: "CPU target", ends: ["HorizontalPodAutoscaler.spec"], look: ignoredCpuTarget },
  { proof: "slice protocol", ends: ["EndpointSlice.port"], look: ignoredProtocol },
  { proof: "min_ready_seconds", ends: ["StatefulSet.spec"], look: lateReadiness },
];

function emptyClass({ place: spec, resource }: WrittenBlock): Trap | false {
  const place = spec.field("storage_class_name");
  // An empty string that comes from a variable usually stands for "not set", which is what it does.
  return (
    place.written === '""' && {
      problem: "empty-class",
      place,
      title: "An empty `storage_class_name` is not sent",
      message: `To Kubernetes, \`""\` means no class. The provider leaves it out of ${objectName(resource)}, so the claim gets the cluster's default class if there is one, and then does not bind to a volume without a class. Give the claim and its volume the same class name, which need not exist, or use a \`kubernetes_manifest\`.`,
    }
  );
}

function ignoredCpuTarget({ place: spec, resource }: WrittenBlock): Trap | false {
  const place = spec.field("target_cpu_utilization_percentage");
  return (
    /_v2$/.test(resource.type) &&
    (place.number ?? 0) > 0 && {
      problem: "cpu-target",
      place,
      title: "This autoscaler ignores `target_cpu_utilization_percentage`",
      message: `The provider does not send ${shown(place)} for this resource type, and every plan shows it again. Without a \`metric\`, ${objectName(resource)} aims at 80%. Write the target as a \`metric\` block of type \`Resource\`.`,
    }
  );
}

function ignoredProtocol({ place: port, resource }: WrittenBlock): Trap | false {
  const place = port.field("protocol");
  return (
    /^(UDP|SCTP)$/.test(place.string ?? "") && {
      problem: "slice-protocol",
      place,
      title: "This port is stored as TCP",
      message: `The provider does not send the \`protocol\` of ${objectName(resource)}, and every plan shows it again. Use a \`kubernetes_manifest\`.`,
    }
  );
}

function lateReadiness({ place: spec, resource }: WrittenBlock, { isNew }: Context): Trap | false {
  const place = spec.field("min_ready_seconds");
  return (
    (place.number ?? 0) > 0 &&
    spec.field("volume_claim_template").isAbsent &&
    isNew(resource) && {
      problem: "min-ready-seconds",
      place,
      severity: "notice",
      title: "`min_ready_seconds` takes a second apply",
      message: `The provider leaves it out when it creates a StatefulSet without claim templates. The next plan shows an update of ${objectName(resource)}, which sets it.`,
    }
  );
}
