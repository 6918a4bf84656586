import { baseOf } from "../changes/change.ts";
import { isInCollection } from "../kubernetes/misfits.ts";
import { shapeBy } from "../objects/definitions.ts";
import type { ManifestResource, Resource } from "../objects/object.ts";
import { isKind } from "../objects/object.ts";
import { perRoot } from "../objects/root.ts";
import { misfitsOf } from "../objects/sent/index.ts";
import { assumedBy, clusterOf, conditionBeyond } from "../objects/targets.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import { fieldName } from "./support/change-wording.ts";
import type { Trap } from "./support/check.ts";
import { blockedAt, type Check, type Context } from "./support/check.ts";

export const manifestCrdSameApply: Check<ManifestResource> = {
  id: "manifest-crd-same-apply",
  severity: "error",
  summary: "A custom resource whose CRD arrives in the same change",
  forms: ["manifest"],
  evidence: [providerSource("manifest/provider/plan.go")],
  proofs: ["new-kind", "new-version", "new-field", "crd-first"],

  *inspect(object, context) {
    if (!object.apiVersion?.includes(".") || !object.kind) return;
    const key = keyOf(object, object.apiVersion, object.kind);
    const definition = definitions(context.root).get(key);
    const old = context.base && definitions(context.base).get(key);
    if (definition && old) yield* newFields(object, old, definition, context.kubernetes);
    if (!definition || old) return;
    const news = whatIsNew(definition, context);
    if (!news) return;
    const place = object.body.field(news === "kind" ? "kind" : "apiVersion");
    // A switch on either side is how the two are applied one after the other.
    const gate =
      conditionBeyond(definition, object) ?? (object.repetition.by === "count" && conditionBeyond(object, definition));
    if (gate) return yield* blockedAt(place, gate);
    const added = news === "kind" ? `the CRD for ${code(object.kind)}` : `${code(object.apiVersion)} to its CRD`;
    yield {
      problem: news,
      place,
      title:
        news === "kind"
          ? "The CRD does not exist yet when this is planned"
          : "This version is not served yet when it is planned",
      message: `The same change adds ${added}, in ${code(definition.address)}. The provider asks the cluster for the schema while it plans, so the whole plan fails with \`API did not recognize GroupVersionKind from manifest\`, and \`depends_on\` does not help. Apply the CRD first, from an earlier change or with \`-target\`.`,
      assumed: assumedBy([object, definition], [place]),
      related: [definition.body.get("spec.versions").span ?? [], definition.blocks].flat(),
    };
  },
};

/** The provider reads the object by the schema that the cluster has before the apply. */
function newFields(object: ManifestResource, old: Resource, definition: Resource, release: string): Trap[] {
  const [before, after] = [old, definition].map((it) => {
    const shape = shapeBy(it, object);
    return shape && misfitsOf(object, shape, release).filter(({ problem }) => problem === "stray");
  });
  if (!before || !after) return [];
  const stillStray = new Set(after.map(({ place }) => place.label));
  const misfit = before.find(({ place }) => !stillStray.has(place.label) && !place.isAbsent);
  if (!misfit || conditionBeyond(definition, object)) return [];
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
      message: `The same change adds ${fieldName(place)} to the CRD in ${code(definition.address)}. The provider plans with the schema that the cluster has, so it ${harm}. Apply the CRD first, from an earlier change or with \`-target\`.`,
      related: [definition.body.get("spec.versions").span ?? [], definition.blocks].flat(),
    },
  ];
}

function keyOf(resource: Resource, apiVersion: string, kind: string | undefined): string {
  return `${clusterOf(resource)} ${apiVersion} ${kind}`;
}

const definitions = perRoot((resources) => {
  const found = resources.filter((it) => it.form === "manifest" && isKind(it, "CustomResourceDefinition"));
  return new Map(found.flatMap((definition) => servedBy(definition).map((key) => [key, definition])));
});

const imported = perRoot((_, { imports }) => imports.map(({ to }) => String(to.block)));

function servedBy(definition: Resource): string[] {
  const spec = definition.body.field("spec");
  const versions = spec.select("versions.*").filter((it) => it.field("served").boolean !== false);
  return [...versions.map((it) => it.field("name")), spec.field("version")].flatMap(({ string: version }) =>
    version ? keyOf(definition, `${spec.field("group").string}/${version}`, spec.get("names.kind").string) : [],
  );
}

function whatIsNew(definition: Resource, { isNew, changes, root }: Context): "kind" | "version" | undefined {
  // What is imported is in the cluster already.
  if (isNew(definition)) return imported(root).includes(definition.blockAddress) ? undefined : "kind";
  const old = baseOf(definition, changes);
  if (!old || clusterOf(old) !== clusterOf(definition)) return undefined;
  const parts = ["group", "names.kind", "versions.*.name"].flatMap((path) => old.body.select(`spec.${path}`));
  if (parts.some((it) => it.unknown)) return undefined;
  return old.body.get("spec.names.kind").string === definition.body.get("spec.names.kind").string ? "version" : "kind";
}
