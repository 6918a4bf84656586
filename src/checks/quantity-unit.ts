import { kubernetesSource } from "../kubernetes/evidence.ts";
import type { Field } from "../kubernetes/field.ts";
import { refusalsOf } from "../kubernetes/validation/index.ts";
import type { KubeObject } from "../objects/object.ts";
import { asSent, builtInShape } from "../objects/sent/index.ts";
import { code } from "../text/markdown.ts";
import { fieldName } from "./support/change-wording.ts";
import type { Check, Trap } from "./support/check.ts";
import { involved, isNeverSent } from "./support/judged.ts";
import { objectName } from "./support/wording.ts";

/** A larger count of thousandths is how the server writes a size such as `1.7Gi`. */
const MOST_THOUSANDTHS = 1_000_000;
const MOST_BYTES = 100_000;
/** No node has as many. */
const FEWEST_CORES = 500;
/** A floor, a ratio or a divisor may well be tiny. */
const MAY_BE_TINY = /\.(min|maxLimitRequestRatio|divisor)$/;

interface Slip {
  readonly problem: string;
  /** Follows "which is". */
  readonly meaning: string;
  readonly likely: string;
}

export const quantityUnit: Check = {
  id: "quantity-unit",
  severity: "warning",
  summary: "A valid quantity that nobody means, such as `256m` of memory",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  readsOnlyTheObject: true,
  supersedes: ["invalid-object", "manifest-noncanonical-quantity"],
  evidence: [kubernetesSource("staging/src/k8s.io/apimachinery/pkg/api/resource/quantity.go")],
  proofs: ["thousandths", "bytes", "cores"],

  *inspect(object, { kubernetes }) {
    const shape = isNeverSent(object) ? undefined : builtInShape(object);
    const top = shape && asSent(object, shape, kubernetes);
    for (const field of top ? quantitiesIn(top) : []) {
      const slip = MAY_BE_TINY.test(field.key) ? undefined : slipIn(field);
      if (slip) yield trap(object, field, slip);
    }
  },
};

function quantitiesIn(field: Field): Field[] {
  const { sort, name } = field.shape;
  if (sort === "quantity") return [field];
  const mayHoldOne = (field.shape.member ?? field.shape).sort;
  const isWorthIt = name !== "JSONSchemaProps" && name !== "ObjectMeta" && /^(object|quantity)$/.test(mayHoldOne);
  return isWorthIt ? field.members.flatMap((it) => quantitiesIn(it.ifPresent)) : [];
}

function slipIn(field: Field): Slip | undefined {
  const [, digits = "0", unit = ""] = /^(\d+(?:\.\d+)?)(m|[MG]i?|)$/.exec(field.text ?? "") ?? [];
  const amount = Number(digits);
  const resource = field.key.startsWith("MetricTarget") ? field.parent?.parent?.at("name").text : String(field.step);
  if (amount === 0) return undefined;
  if (/(^|\.)cpu$/.test(resource ?? "")) {
    const isTooMany =
      unit === "" ? amount >= FEWEST_CORES && field.key === "ResourceRequirements.requests" : unit !== "m";
    return isTooMany
      ? { problem: "cores", meaning: `${unit ? "millions of" : digits} whole cores`, likely: `${digits}m` }
      : undefined;
  }
  if (!/(^|[./-])(memory|storage)$|^sizeLimit$/.test(resource ?? "")) return undefined;
  if (unit === "m" && amount < MOST_THOUSANDTHS)
    return {
      problem: "thousandths",
      meaning: `${amount / 1000} bytes, as \`m\` means thousandths`,
      likely: `${digits}Mi`,
    };
  // A storage of 1 is a usual filler where a volume has no size.
  const isBytes = unit === "" && amount < MOST_BYTES && !(amount === 1 && resource === "storage");
  const isMemory = resource?.endsWith("memory") && amount > 64;
  return isBytes
    ? { problem: "bytes", meaning: `${digits} bytes`, likely: `${digits}${isMemory ? "Mi" : "Gi"}` }
    : undefined;
}

function trap(object: KubeObject, field: Field, { problem, meaning, likely }: Slip): Trap {
  const isRefused = refusalsOf(field.top).some((it) => involved(it).includes(field));
  const harm = isRefused
    ? "That clashes with another amount, so the server refuses the object."
    : "The server stores it without complaint.";
  return {
    problem,
    place: field.place,
    ...(isRefused && { severity: "error" }),
    title: "This quantity has the wrong unit",
    message: `In ${objectName(object)}, ${fieldName(field.place)} is ${code(field.text ?? "")}, which is ${meaning}. ${harm} Most likely ${code(likely)} is meant.`,
  };
}
