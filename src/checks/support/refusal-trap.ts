import { setLiteral } from "../../edit/intent.ts";
import type { Field } from "../../kubernetes/field.ts";
import type { Refusal } from "../../kubernetes/validation/requirement.ts";
import type { KubeObject } from "../../objects/object.ts";
import { code } from "../../text/markdown.ts";
import { blankAround } from "./blank-block.ts";
import { fieldName } from "./change-wording.ts";
import type { Trap } from "./check.ts";
import { involved } from "./judged.ts";
import { remedy } from "./remedy.ts";
import { objectName, shown } from "./wording.ts";

const TITLES: Readonly<Record<Refusal["problem"], string>> = {
  missing: "Kubernetes requires something that is missing",
  value: "Kubernetes refuses this value",
  key: "Kubernetes refuses this key",
  conflict: "Kubernetes refuses this combination",
  duplicate: "Kubernetes refuses this repetition",
  "not-found": "This name matches nothing in the object",
};

/** `judge` is who demands it, and `consequence` is the last sentences. */
export function refusalTrap(object: KubeObject, refusal: Refusal, judge: string, consequence: string): Trap {
  const { field, problem, demand, meant, isByDefault, others = [] } = refusal;
  const { place } = field;
  const setting = isByDefault ? ", unless the cluster is set up otherwise" : "";
  return {
    problem,
    place,
    ...(isByDefault && { severity: "warning" }),
    restsOn: [...others.map((it) => it.place), ...blankAround(place)],
    related: others.flatMap((it) => it.place.span ?? []),
    assumed: involved(refusal).find((it) => it.place.assumed)?.place.assumed,
    title: TITLES[problem],
    message: `In ${objectName(object)}, ${state(refusal)}, and ${judge} ${demand}${setting}. ${consequence}`,
    fixes: meant ? remedy("respell", `Write ${code(meant)}`, [setLiteral(place, meant)]) : [],
  };
}

function state({ field, problem }: Refusal): string {
  const { place, parent } = field;
  if (problem === "key" && parent) return `${fieldName(parent.place)} has the key ${code(String(field.step))}`;
  const name = fieldName(place);
  if (place.isAbsent) return `${name} is not set`;
  if (field.isAbsent && place.string) return `${name} is ${shown(place)}, which the provider does not send`;
  if (field.isUnset) return `${name} is empty`;
  if (field.content === "collection" || isSecretValue(field))
    return `${name} is ${problem === "missing" ? "incomplete" : "set"}`;
  return `${name} ${typeof field.step === "number" ? "holds" : "is"} ${shown(place)}`;
}

function isSecretValue({ key }: Field): boolean {
  return /^Secret\.(data|stringData)$/.test(key);
}
