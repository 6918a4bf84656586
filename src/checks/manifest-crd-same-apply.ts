import { baseOf } from "../changes/change.ts";
import type { ManifestResource, Resource } from "../objects/object.ts";
import { isKind } from "../objects/object.ts";
import { perRoot } from "../objects/root.ts";
import { assumedBy, clusterOf, conditionBeyond } from "../objects/targets.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import { blockedAt, type Check, type Context } from "./support/check.ts";

export const manifestCrdSameApply: Check<ManifestResource> = {
  id: "manifest-crd-same-apply",
  severity: "error",
  summary: "A custom resource whose CRD arrives in the same change",
  forms: ["manifest"],
  evidence: [providerSource("manifest/provider/plan.go")],
  proofs: ["new-kind", "new-version", "crd-first"],

  *inspect(object, context) {
    if (!object.apiVersion?.includes(".") || !object.kind) return;
    const key = keyOf(object, object.apiVersion, object.kind);
    const definition = definitions(context.root).get(key);
    if (!definition || (context.base && definitions(context.base).has(key))) return;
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
