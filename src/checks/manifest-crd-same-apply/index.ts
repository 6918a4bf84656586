import { groupBy } from "../../group-by.ts";
import { isInCollection } from "../../kubernetes/misfits.ts";
import { providerArgument } from "../../objects/clusters.ts";
import { groupOf, shapeBy } from "../../objects/definitions.ts";
import type { KubectlResource, KubeObject, ManifestResource, Resource } from "../../objects/object.ts";
import { dependsOn } from "../../objects/relations/order.ts";
import type { Root } from "../../objects/root.ts";
import { isImported, perRoot } from "../../objects/root.ts";
import { misfitsOf } from "../../objects/sent/index.ts";
import { assumedBy, conditionBeyond } from "../../objects/targets.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { fieldName } from "../support/change-wording.ts";
import type { Trap } from "../support/check.ts";
import { blockedAt, type Check, type Context } from "../support/check.ts";
import { isCustom } from "../support/definitions.ts";
import { waitFor } from "../support/wait-for.ts";
import { objectName } from "../support/wording.ts";
import type { Served } from "./served.ts";
import { definitionOf, whatIsNew } from "./served.ts";

export const manifestCrdSameApply: Check<ManifestResource | KubectlResource> = {
  id: "manifest-crd-same-apply",
  severity: "error",
  summary: "A custom resource whose CRD arrives in the same change",
  forms: ["manifest", "kubectl"],
  evidence: [providerSource("manifest/provider/plan.go")],
  proofs: ["new-kind", "new-version", "new-field", "crd-first", "from-kubectl", "from-chart", "depends-on"],

  *inspect(object, context) {
    if (!object.apiVersion?.includes(".") || !object.kind) return;
    const served = definitionOf(object, context.root);
    if (!served) return yield* fromUnreadChart(object, context);
    const { definition, owner } = served;
    const old = context.base && definitionOf(object, context.base)?.definition;
    if (old && object.form === "manifest") yield* newFields(object, old, served, context.kubernetes);
    const news = old ? undefined : whatIsNew(served, context);
    if (!news) return;
    const place = object.body.field(news === "kind" ? "kind" : "apiVersion");
    if (object.form === "kubectl") return yield* race(object, owner, place, context.root);
    // A switch on either side is how the two are applied one after the other.
    const gate = conditionBeyond(owner, object) ?? (object.repetition.by === "count" && conditionBeyond(object, owner));
    if (gate) return yield* blockedAt(place, gate);
    const added = news === "kind" ? `the CRD for ${code(object.kind)}` : `${code(object.apiVersion)} to its CRD`;
    yield {
      problem: news,
      place,
      title:
        news === "kind"
          ? "The CRD does not exist yet when this is planned"
          : "This version is not served yet when it is planned",
      message: `The same change adds ${added}, in ${code(owner.address)}. The provider asks the cluster for the schema while it plans, so the whole plan fails with \`API did not recognize GroupVersionKind from manifest\`, and \`depends_on\` does not help. Apply the CRD first, from an earlier change or with \`-target\`.`,
      assumed: assumedBy([object, owner], [place]),
      related: [definition.body.get("spec.versions").span ?? [], definition.blocks].flat(),
    };
  },
};

/** The provider reads the object by the schema that the cluster has before the apply. */
function newFields(object: ManifestResource, old: KubeObject, { definition, owner }: Served, release: string): Trap[] {
  const [before, after] = [old, definition].map((it) => {
    const shape = shapeBy(it, object);
    return shape && misfitsOf(object, shape, release).filter(({ problem }) => problem === "stray");
  });
  if (!before || !after) return [];
  const stillStray = new Set(after.map(({ place }) => place.label));
  const misfit = before.find(({ place }) => !stillStray.has(place.label) && !place.isAbsent);
  if (!misfit || conditionBeyond(owner, object)) return [];
  const { place } = misfit;
  const harm = isInCollection(misfit)
    ? "drops the field with no warning, and only a second apply sets it"
    : "fails the whole plan with `Manifest configuration incompatible with resource schema`";
  return [
    {
      problem: "field",
      place,
      ...(isInCollection(misfit) && { severity: "warning" }),
      title: "The CRD does not have this field yet when it is planned",
      message: `The same change adds ${fieldName(place)} to the CRD in ${code(owner.address)}. The provider plans with the schema that the cluster has, so it ${harm}. Apply the CRD first, from an earlier change or with \`-target\`.`,
      related: [definition.body.get("spec.versions").span ?? [], definition.blocks].flat(),
    },
  ];
}

/** A `kubectl_manifest` looks its kind up during the apply, so it only has to wait. */
function race(object: Resource, owner: Resource, place: Cursor, root: Root): Trap[] {
  if (dependsOn(root, object, owner) || providerArgument(object, "apply_retry_count")) return [];
  const isOneBlock = object.blockAddress === owner.blockAddress;
  return [
    {
      problem: "race",
      place,
      severity: "warning",
      related: owner.blocks,
      assumed: assumedBy([object, owner], [place]),
      title: "Nothing makes this wait for its CRD",
      message: `The same change adds the CRD for ${objectName(object)}, in ${code(owner.address)}. Terraform applies the two at the same time, so the apply can fail with \`isn't valid for cluster\`. ${isOneBlock ? "Give the CRDs a resource of their own, and list it" : "List that resource"} in \`depends_on\`.`,
      fixes: isOneBlock || dependsOn(root, owner, object) ? [] : waitFor(object, owner),
    },
  ];
}

/** A new release that the manifest waits for, and whose chart is called like the manifest's API group. */
function fromUnreadChart(object: Resource, { root, isNew }: Context): Trap[] {
  if (object.form !== "manifest" || !isCustom(object) || !isNew(object)) return [];
  const isMaker = (it: Resource): boolean =>
    isNew(it) &&
    !isImported(root, it) &&
    dependsOn(root, object, it) &&
    !conditionBeyond(it, object) &&
    !conditionBeyond(object, it);
  const release = groupOf(object)
    .split(".")
    .flatMap((it) => remoteReleases(root).get(it) ?? [])
    .find(isMaker);
  if (!release) return [];
  return [
    {
      problem: "kind",
      place: object.body.field("kind"),
      severity: "warning",
      related: release.blocks,
      assumed: assumedBy([object, release], []),
      title: "The CRD may not exist yet when this is planned",
      message: `The same change adds ${code(release.address)}, whose chart kubesnag cannot read. If that installs the CRD for ${code(object.kind ?? "")}, the whole plan fails, and \`depends_on\` does not help. Apply the release first, from an earlier change or with \`-target\`.`,
    },
  ];
}

const remoteReleases = perRoot((resources) =>
  groupBy(
    resources.filter((it) => it.form === "helm" && !it.chart),
    ({ body }) => body.field("chart").string?.split("/").at(-1),
  ),
);
