import type { Pair } from "../changes/change.ts";
import { dataEdits, isImmutable } from "../changes/secret-edits.ts";
import { type Intent, type Obstacle, rename, rewrite, UNSUITED_TEXT } from "../edit/intent.ts";
import { isComputedField } from "../objects/computed-fields.ts";
import { ignoresChanges } from "../objects/lifecycle.ts";
import type { ManifestResource } from "../objects/object.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { contains, firstLineOf, type Span, textOf } from "../source/file.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Outcome } from "./support/check.ts";
import { blockedAt, type Check } from "./support/check.ts";
import { whileItStays } from "./support/in-place.ts";
import type { Remedy } from "./support/remedy.ts";
import { remedy } from "./support/remedy.ts";

const WAY_OUT = "Put the values in `data`, encoded as base64, or use `kubernetes_secret_v1`.";

/** The Secret holds the same bytes after the fix. */
const SAME_VALUES = { secretValues: [] };

export const manifestSecretStringData: Check<ManifestResource> = {
  id: "manifest-secret-string-data",
  severity: "error",
  summary: "`stringData` in a Secret that a `kubernetes_manifest` applies",
  forms: ["manifest"],
  evidence: [providerSource("manifest/provider/apply.go")],
  proofs: ["encode-values", "encode-map", "edit-fails", "removed-key-stays"],

  *inspect(object, { isNew }) {
    const place = stringDataOf(object);
    if (!place || isComputedField(object, place)) return;
    yield {
      problem: "string-data",
      place,
      title: "`stringData` fails the apply, and the error can print the secret",
      message: `The API server never returns \`stringData\`, so the apply fails with \`Provider produced inconsistent result after apply\` and prints every value that is not marked sensitive. A new Secret is left tainted, so each later apply replaces it and fails again. ${WAY_OUT}`,
      fixes: isImmutable(object) && !isNew(object) ? [] : encode(object, place),
    };
  },

  compare: (change) => (change.isReaddressed ? [] : whileItStays(change, edited)),
};

function* edited({ base, head }: Pair<ManifestResource>): Generator<Outcome> {
  const place = stringDataOf(head);
  if (!place || !isComputedField(head, place) || ignoresChanges(head, place)) return;
  const { written, removed, doubt } = dataEdits(base.body.field("stringData").value, place.value);
  if (written.length + removed.length === 0) return yield* blockedAt(place, doubt);
  const harm =
    written.length > 0
      ? "This edit changes the Secret's `data` behind the provider's back, so the apply fails once with `Provider produced inconsistent result after apply`, and the error can print the values."
      : "The key that this change removes stays in the Secret, and the plan does not show it.";
  yield {
    problem: "edited",
    place: written[0] === undefined ? place : place.field(written[0]),
    severity: written.length > 0 ? "error" : "warning",
    title: "`computed_fields` does not make `stringData` editable",
    message: `${harm} ${WAY_OUT}`,
  };
}

function stringDataOf(object: ManifestResource): Cursor | undefined {
  if (object.kind !== "Secret" || object.apiVersion !== "v1") return undefined;
  const place = object.body.field("stringData");
  const isAllNull = !place.map?.rest && place.fields().length > 0 && place.fields().every((it) => it.isAbsent);
  return place.hasKey && !place.isAbsent && !isAllNull ? place : undefined;
}

function encode({ body }: ManifestResource, place: Cursor): Remedy[] {
  const { entry, map, written = "" } = place;
  const fields = place.fields();
  // `base64encode` refuses null, and so does `for`.
  const mayBeNull = fields.some((it) => it.isAbsent) || /\bnull\b/.test(written);
  if (entry?.style !== "hcl-object" || body.field("data").hasKey || mayBeNull) return [];
  const title = "Use `data` with `base64encode`";
  const values = fields.flatMap((it) => it.entry?.value ?? []);
  if (map?.style && !map.rest && contains(entry.value, map.at)) {
    const wrapped = values.map((span) => wrap(span, place));
    return remedy("encode-values", title, [rename(place, "data"), ...wrapped], SAME_VALUES);
  }
  const source = written.includes("?") ? `(${written})` : written;
  const loop = rewrite(entry.value, `{ for k, v in ${source} : k => base64encode(v) }`, place);
  return remedy("encode-map", title, [rename(place, "data"), loop], SAME_VALUES);
}

/** A heredoc's last line can take no bracket. */
function wrap(span: Span, place: Cursor): Intent | Obstacle {
  const isHeredoc = textOf(firstLineOf(span)).startsWith("<<");
  return isHeredoc ? UNSUITED_TEXT : rewrite(span, `base64encode(${textOf(span).replaceAll("\r\n", "\n")})`, place);
}
