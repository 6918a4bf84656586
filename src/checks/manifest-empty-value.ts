import { baseOf } from "../changes/change.ts";
import { isLiteral, remove } from "../edit/intent.ts";
import { OMITTED_WHEN_ZERO, type Zero } from "../kubernetes/omitted-fields.ts";
import { isComputedField } from "../objects/computed-fields.ts";
import type { ManifestResource } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import { podSpec } from "../objects/workload.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { contains } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Check, Context, Trap } from "./support/check.ts";
import { inconsistentResult, UNTAINT } from "./support/inconsistent-result.ts";
import { remedy } from "./support/remedy.ts";

const OMITTED: typeof OMITTED_WHEN_ZERO = {
  ...OMITTED_WHEN_ZERO,
  CustomResourceDefinitionSpec: { preserveUnknownFields: "false" },
};

export const manifestEmptyValue: Check<ManifestResource> = {
  id: "manifest-empty-value",
  severity: "error",
  summary: "An empty, false or zero value in a `kubernetes_manifest` that Kubernetes leaves out",
  forms: ["manifest"],
  supersedes: ["manifest-secret-string-data"],
  evidence: [providerSource("manifest/provider/apply.go")],
  proofs: [
    "delete-line",
    ...Object.entries(OMITTED).flatMap(([type, fields]) => Object.keys(fields).map((it) => `${type}.${it}`)),
  ],

  *inspect(object, context) {
    for (const { type, place: holder } of api(object).parts()) {
      for (const [name, zero] of Object.entries(OMITTED[type] ?? {})) {
        if (!holder.map?.fields.has(name)) continue;
        const place = holder.field(name);
        if (isZero(place, zero) && !isComputedField(object, place)) yield omitted(object, place, zero, context);
      }
    }
  },
};

/** The provider converts `"false"` and `"0"` to the field's type. */
function isZero({ value, string }: Cursor, zero: Zero): boolean {
  if (value?.kind === "list") return zero === "[]" && value.items.length === 0;
  if (value?.kind === "map") return zero === "{}" && value.fields.size === 0 && !value.rest;
  return zero === '""' ? string === "" : string === zero;
}

function omitted(object: ManifestResource, place: Cursor, zero: Zero, context: Context): Trap {
  const name = code(String(place.step));
  const isConstant = isWrittenOut(place);
  const sticks = place.step === "serviceAccountName" && hadServiceAccount(object, context);
  let way = isConstant
    ? "Delete the line: to Kubernetes that means the same."
    : "Add the key with `merge` or a template's `if` only when it has a value, as `null` leaves an update in the next plan.";
  if (sticks) way = "Write `default` here and in `serviceAccount`, as without them the object keeps its old account.";
  return {
    problem: "omitted",
    place,
    title: "Kubernetes drops this empty value, and the apply fails",
    message: `Kubernetes does not keep ${code(zero)} in ${name}, ${inconsistentResult(object)} ${way} ${UNTAINT}`,
    fixes: isConstant && !sticks ? remedy("delete-line", `Delete ${name}`, [remove(place)]) : [],
  };
}

/** Deleting a line that passes a variable on would cut the variable off. */
function isWrittenOut(place: Cursor): boolean {
  const { entry, value, written = "" } = place;
  if (!entry || !value || !contains(entry.value, value.at)) return false;
  return /^(""|''|\[\s*\]|\{\s*\})$/.test(written) || (/^["']?\w+["']?$/.test(written) && isLiteral(place));
}

/** The server refills `serviceAccountName` from its old alias, which Terraform does not own. */
function hadServiceAccount(object: ManifestResource, { changes }: Context): boolean {
  const base = baseOf(object, changes);
  const account = base && podSpec(base)?.field("serviceAccountName");
  return account !== undefined && !account.isAbsent && account.string !== "";
}
