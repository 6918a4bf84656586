import { type Intent, type Obstacle, remove, set, setLiteral, UNSUITED_TEXT } from "../edit/intent.ts";
import { numberAsSent, stableForm, storedForm } from "../kubernetes/quantity.ts";
import { isComputedField } from "../objects/computed-fields.ts";
import type { ManifestResource } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { blockedAt, type Check, type Outcome } from "./support/check.ts";
import { inconsistentResult, UNTAINT } from "./support/inconsistent-result.ts";
import { remedy } from "./support/remedy.ts";

const HOLDS_QUANTITIES = new Set(["Quantity", "ResourceRequirements", "VolumeResourceRequirements"]);

export const manifestNoncanonicalQuantity: Check<ManifestResource> = {
  id: "manifest-noncanonical-quantity",
  severity: "error",
  summary: "A quantity in a `kubernetes_manifest` that Kubernetes writes differently",
  forms: ["manifest"],
  evidence: [providerSource("manifest/provider/plan.go")],
  proofs: ["canonical-form", "round-up"],

  *inspect(object) {
    for (const { type, place } of api(object).parts()) {
      if (!HOLDS_QUANTITIES.has(type) || isComputedField(object, place)) continue;
      yield* blockedAt(place);
      if (type === "Quantity") yield* rewritten(object, place);
    }
  },
};

function* rewritten(object: ManifestResource, place: Cursor): Generator<Outcome> {
  const { value, string: text } = place;
  if (value?.kind !== "scalar" || text === undefined) return;
  const sent = typeof value.value === "number" ? numberAsSent(value.value) : text;
  const [stored, stable] = [storedForm(sent), stableForm(text)];
  if (!stored || !stable || stored === sent) return;
  const subject = sent === text ? code(text) : `this number, which the provider sends as ${code(sent)},`;
  const wanted = code(sent === text ? stable.text : `"${stable.text}"`);
  const entry = keyEntry(object, place);
  const way = `Write ${wanted}${stable.isRounded ? ", which rounds it up" : ""}${entry ? `, and take ${code(entry)} out of \`computed_fields\`: it drops the value from the object` : ""}.`;
  const alongside = entry ? [withoutEntry(object.arguments.field("computed_fields"), entry)] : [];
  const fixes = stable.isRounded
    ? remedy("round-up", `Round it up to ${wanted}`, [...roundTogether(place, stable.text), ...alongside])
    : remedy("canonical-form", `Write ${wanted}`, [setLiteral(place, stable.text), ...alongside]);
  yield {
    problem: "rewritten",
    place,
    title: "Kubernetes rewrites this quantity, and the apply fails",
    message: `Kubernetes stores ${subject} as ${code(stored)}, ${inconsistentResult(object)} ${way} ${UNTAINT}`,
    fixes,
  };
}

/** The entry of `computed_fields` that names this one key, such as `spec.hard["cpu"]`. */
function keyEntry(object: ManifestResource, place: Cursor): string | undefined {
  const steps = (path: string): string => path.replace(/[.[\]"]+/g, ".").replace(/\.$/, "");
  const own = place.path.slice(object.body.path.length).join(".");
  const entries = object.arguments.select("computed_fields.*").flatMap((item) => item.string ?? []);
  return entries.find((entry) => entry.endsWith('"]') && steps(entry) === own);
}

/** Only in a list of plain strings, as writing it anew would lose anything else. */
function withoutEntry(list: Cursor, entry: string): Intent | Obstacle {
  if (!/^\[\s*("(?:[^"$\\]|\\")*"[\s,]*)*\]$/.test(list.written ?? "")) return UNSUITED_TEXT;
  const others = list.items().flatMap(({ string = "" }) => (string === entry ? [] : string));
  return others.length > 0 ? set(list, others) : remove(list);
}

/** A request that is rounded alone would exceed the equal limit beside it. */
function roundTogether(place: Cursor, text: string): (Intent | Obstacle)[] {
  const alike = (place.parent?.parent?.fields() ?? [])
    .map((map) => map.field(String(place.step)))
    .filter((other) => other.parent?.step !== place.parent?.step && other.string === place.string);
  const literals = new Map([place, ...alike].map((it) => [it.value?.at.start, it]));
  return Array.from(literals.values(), (it) => setLiteral(it, text));
}
