import type { Pair } from "../../changes/change.ts";
import { stayingRelease } from "../../changes/upgrade.ts";
import { hclString } from "../../edit/write-value.ts";
import type { KubectlResource, Release } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { helmSource } from "../../providers/helm/provider.ts";
import { SETTING_LISTS } from "../../providers/helm/settings.ts";
import { nameOfKeys, valuesOf } from "../../providers/helm/values.ts";
import { kubectlSource } from "../../providers/kubectl/provider.ts";
import { code, listed } from "../../text/markdown.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import { firstUnknown } from "../../value/unknown.ts";
import type { Check, Trap } from "../support/check.ts";
import { secretTest } from "./secret-test.ts";

export const helmSensitiveValue: Check<Release | KubectlResource> = {
  id: "helm-sensitive-value",
  severity: "warning",
  summary: "A sensitive value that plans will print",
  forms: ["kubectl", "helm"],
  evidence: [helmSource("helm/resource_helm_release.go"), kubectlSource("kubernetes/resource_kubectl_manifest.go")],
  proofs: ["values", "set", "index", "escaped-dot", "body"],
  inspect: (object) => (object.form === "helm" ? inRelease(object) : inBody(object)),
  // The plan of an upgrade prints the old values, so this is the change that shows them.
  compare(change) {
    const pair = stayingRelease(change);
    if (!pair || !changesValues(pair)) return [];
    const old = new Set(inRelease(pair.base).map(({ place }) => place.label));
    return inRelease(pair.head)
      .filter(({ place }) => old.has(place.label))
      .slice(0, 1)
      .map((trap) => ({ ...trap, message: `${trap.message} The plan of this change is one that prints it.` }));
  },
};

const PRINTED =
  "The first plan hides it, but each plan that changes other values or destroys the release prints it under `metadata.values`.";

function changesValues({ base, head }: Pair<Release>): boolean {
  return ["values", ...SETTING_LISTS].some(
    (it) => compareValues(base.body.field(it).value, head.body.field(it).value) === "different",
  );
}

function inRelease(release: Release): Trap[] {
  const holdsSecret = secretTest(release);
  const { known } = valuesOf(release.body);
  const open = known.filter(
    ({ place, setting }) => !/^set_(sensitive|wo)$/.test(setting?.list ?? "") && holdsSecret(place),
  );
  const unmasked = known.filter(
    ({ keys, setting }) =>
      setting?.list === "set_sensitive" && keys.some((it) => typeof it === "number" || it.includes(".")),
  );
  const names = listed([...new Set(open.map(({ keys }) => code(nameOfKeys(keys))))]);
  return [
    ...open
      .slice(0, 1)
      .map(({ place }) =>
        discreet(
          "printed",
          place,
          `A sensitive value reaches ${names}. ${PRINTED} Move it to \`set_sensitive\`, or to a Secret that the chart reads.`,
        ),
      ),
    ...unmasked.map(({ place, keys }) =>
      discreet(
        "unmasked",
        place,
        `The provider masks only a name of plain keys, and ${code(nameOfKeys(keys))} has an index or an escaped dot. ${PRINTED} Use a plain name, or a Secret that the chart reads.`,
      ),
    ),
  ];
}

function inBody(resource: KubectlResource): Trap[] {
  const fields = resource.arguments.field("sensitive_fields");
  if (fields.value && firstUnknown(fields.value)) return [];
  // gavinbunney's provider, whose releases are 1.x, masks only `data`.
  const byDefault =
    resource.kind !== "Secret" ? [] : providerAtLeast(resource, "2.0") ? ["data", "stringData"] : ["data"];
  const masked = fields.items().length > 0 ? fields.items().map(({ string }) => string) : byDefault;
  const holdsSecret = secretTest(resource);
  const pathOf = (place: Cursor): string => place.path.slice(1).join(".");
  const shownIn = (place: Cursor): Cursor[] => {
    if (masked.includes(pathOf(place))) return [];
    return place.value?.kind === "list" || place.map ? place.select("*").flatMap(shownIn) : [place];
  };
  const place = resource.kind ? shownIn(resource.body).find(holdsSecret) : undefined;
  if (!place) return [];
  const field = pathOf(place).replace(/\.\d+(\..*)?$/, "");
  return [
    discreet(
      "printed",
      place,
      `A sensitive value reaches ${code(pathOf(place))}, and every plan that touches the object prints it under \`yaml_body_parsed\`. Add ${code(hclString(field))} to \`sensitive_fields\`, or keep the value in a Secret.`,
    ),
  ];
}

function discreet(problem: string, place: Cursor, message: string): Trap {
  return {
    problem,
    place,
    message,
    title: "Plans will print this sensitive value",
    assumed: undefined,
    isDiscreet: true,
    isOfAnyValue: true,
  };
}
