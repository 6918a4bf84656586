import { rename } from "../../edit/intent.ts";
import { move } from "../../edit/move.ts";
import { fitsSort } from "../../kubernetes/fit.ts";
import type { Misfit } from "../../kubernetes/misfits.ts";
import { existsIn, isInCollection } from "../../kubernetes/misfits.ts";
import { isBeyondTables } from "../../kubernetes/release.ts";
import { rowIn } from "../../lazy-table.ts";
import { appliesServerSide } from "../../objects/forms.ts";
import type { KubeObject } from "../../objects/object.ts";
import { code, listed } from "../../text/markdown.ts";
import type { Respelling } from "../../text/spelling.ts";
import { bare, nearestSpelling } from "../../text/spelling.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";
import { objectName } from "../support/wording.ts";
import type { RightPlace } from "./right-place.ts";
import { rightPlace } from "./right-place.ts";

/** Fields that an earlier version of a kind, or its neighbour, calls otherwise. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  "DaemonSetSpec.strategy": "updateStrategy",
  "DeploymentSpec.updateStrategy": "strategy",
  "IngressBackend.serviceName": "service.name",
  "IngressBackend.servicePort": "service.port.number",
  "IngressSpec.backend": "defaultBackend",
  "SecretVolumeSource.name": "secretName",
  "StatefulSetSpec.strategy": "updateStrategy",
};

const HARMS = {
  droppedByTools: "kubectl refuses the object, and other tools drop the field.",
  droppedByProvider:
    "Inside a list the provider drops such a field with no warning at all, so it never reaches the cluster.",
  droppedByServer: "A client-side apply succeeds, and the server drops the field.",
  failsApply: "The server refuses it, so the apply fails.",
  failsPlan: "The plan of the whole root module fails with `Manifest configuration incompatible with resource schema`.",
};

const TAKES_EFFECT = "It has had no effect so far, so make sure that it is still wanted.";

/** A field that its holder does not have, with what may have been meant. */
export interface Stray {
  readonly misfit: Misfit;
  readonly spelling?: Respelling | undefined;
  readonly home?: RightPlace | undefined;
}

/** Undefined if it may be a field of a release that is newer than the tables. */
export function strayOf(misfit: Misfit, release: string): Stray | undefined {
  const { place, holder, problem } = misfit;
  if (problem === "other-release") return { misfit };
  const name = String(place.step);
  const fields = [...(holder.shape.fields ?? [])].filter(([, shape]) => existsIn(shape, release));
  const near = nearestSpelling(
    name,
    fields.map(([it]) => it),
  );
  const isCaseOnly = near !== undefined && bare(near.text) === bare(name);
  if (isBeyondTables(release) && holder.shape.name && !isCaseOnly) return undefined;
  const other = rowIn(OTHER_NAMES, `${holder.shape.name}.${name}`);
  if (other) return { misfit, spelling: { text: other, isCertain: false } };
  const home = isCaseOnly ? undefined : rightPlace(misfit, release);
  if (home || !near) return { misfit, home };
  const shape = holder.shape.fields?.get(near.text);
  const fits = shape && place.value && fitsSort(place.value, shape, true) && !holder.place.field(near.text).hasKey;
  return { misfit, spelling: { ...near, isCertain: near.isCertain && fits === true } };
}

export function strayTrap(
  object: KubeObject,
  strays: readonly [Stray, ...Stray[]],
  authority: string,
  release: string,
): Trap {
  const [{ misfit, spelling, home }] = strays;
  const { place, holder, problem } = misfit;
  const names = listed(strays.map((it) => code(String(it.misfit.place.step))));
  const where = holder.parent ? `in ${code(shortPath(object, holder.place))}` : "at its top";
  const knower =
    problem === "other-release" || (authority === "Kubernetes" && !spelling && !home)
      ? `Kubernetes ${release}`
      : authority;
  const fate = fateOf(object, misfit);
  const ways = [
    spelling && `${spelling.isCertain ? "Write" : "The nearest field is"} ${code(spelling.text)}.`,
    home?.place.parent &&
      `${strays.length > 1 ? "They belong" : "It belongs"} ${home.place.parent === object.body ? "at the top" : `in ${code(shortPath(object, home.place.parent))}`}.`,
  ];
  return {
    problem: problem === "stray" ? "field" : problem,
    place,
    assumed: undefined,
    stopsPlan: fate === "failsPlan" && !place.variesWith,
    title: home ? "This field is in the wrong place" : "There is no such field",
    message: [`${objectName(object)} has ${names} ${where}, where ${knower} has no such field.`, HARMS[fate], ...ways]
      .filter(Boolean)
      .join(" "),
    fixes: remedies(strays, fate.startsWith("dropped") ? TAKES_EFFECT : undefined),
  };
}

function fateOf(object: KubeObject, misfit: Misfit): keyof typeof HARMS {
  if (object.form === "yaml") return "droppedByTools";
  if (object.form === "kubectl") return appliesServerSide(object) ? "failsApply" : "droppedByServer";
  // The provider passes a CRD's schema on as it is.
  if (misfit.holder.shape.name === "JSONSchemaProps") return "failsApply";
  return isInCollection(misfit) ? "droppedByProvider" : "failsPlan";
}

function remedies(strays: readonly [Stray, ...Stray[]], note: string | undefined): Remedy[] {
  const [{ misfit, spelling, home }, second] = strays;
  if (spelling?.isCertain)
    return remedy("rename", `Rename it to ${code(spelling.text)}`, [rename(misfit.place, spelling.text)], { note });
  return home?.isCertain && !second ? remedy("move", "Move it there", move(misfit.place, home.place), { note }) : [];
}

/** Such as `spec.template.spec.containers`, without the indexes. */
export function shortPath({ body }: KubeObject, { path }: Cursor): string {
  return path
    .slice(body.path.length)
    .filter((step) => typeof step === "string")
    .join(".");
}
