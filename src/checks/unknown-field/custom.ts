import { shapeOfAnyKind } from "../../kubernetes/custom-shape.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import { schemaRefusals } from "../../kubernetes/validation/custom.ts";
import { definitionsInRoot, groupOf, shapeBy } from "../../objects/definitions.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { code, listed } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Context, Trap } from "../support/check.ts";
import { definitionsFor } from "../support/definitions.ts";
import { certainRefusals } from "../support/judged.ts";
import { refusalTrap } from "../support/refusal-trap.ts";
import { failureOf, objectName } from "../support/wording.ts";
import { misfitTraps } from "./misfit-traps.ts";

/** A repository may hold several copies of a CRD, so only what all of them refuse is reported. */
export function customResourceTraps(object: KubeObject, context: Context): Trap[] {
  const definitions = definitionsFor(object, context);
  const shapes = definitions.flatMap((it) => shapeBy(it, object) ?? []);
  const isOwn = definitionsInRoot(context.root, object).length > 0;
  // A copy elsewhere in the repository may well be older than the cluster's.
  if (isOwn && definitions.every((it) => lacksVersion(it, object))) return [unservedVersion(object, definitions)];
  if (!definitions[0] || shapes.length < definitions.length)
    return isResource(object) ? misfitTraps(object, { shape: shapeOfAnyKind(), name: "Kubernetes" }, context) : [];
  const [first = [], ...others] = definitions.map((it, index) => trapsBy(it, shapes[index] as Shape, object, context));
  const keyOf = ({ problem, place }: Trap): string => `${problem} ${place.path.join()}`;
  const common = first.filter((trap) => others.every((traps) => traps.some((it) => keyOf(it) === keyOf(trap))));
  if (isOwn) return common;
  return common.map((trap) => ({
    ...trap,
    severity: "warning",
    message: `${trap.message} This holds if that CRD is the one in the cluster.`,
  }));
}

function trapsBy(definition: KubeObject, shape: Shape, object: KubeObject, context: Context): Trap[] {
  const name = `the CRD in ${code(definition.body.map?.at.file.path ?? definition.address)}`;
  const consequence = object.form === "manifest" ? "The apply fails, if the plan has not." : failureOf(object);
  const traps = [
    ...misfitTraps(object, { shape, name }, context),
    ...certainRefusals(object, shape, context, schemaRefusals).map((it) => ({
      ...refusalTrap(object, it, name, consequence),
      title: "The CRD refuses this",
    })),
  ];
  return traps.map((trap) => ({
    ...trap,
    related: [...(trap.related ?? []), ...(shape.schema?.span ? [shape.schema.span] : [])],
  }));
}

function servedNames({ body }: KubeObject): Cursor[] {
  const versions = body.select("spec.versions.*").filter((it) => it.field("served").boolean !== false);
  return versions.map((it) => it.field("name"));
}

function lacksVersion(definition: KubeObject, object: KubeObject): boolean {
  const names = servedNames(definition).map(({ string }) => string && `${groupOf(object)}/${string}`);
  return names.length > 0 && names.every((it) => it !== undefined && it !== object.apiVersion);
}

function unservedVersion(object: KubeObject, definitions: readonly KubeObject[]): Trap {
  const names = definitions.flatMap(servedNames);
  const served = listed([...new Set(names.map(({ string = "" }) => code(string)))]);
  return {
    problem: "apiVersion",
    place: object.body.field("apiVersion"),
    related: names.flatMap(({ span }) => span ?? []),
    title: "The CRD does not serve this version",
    message: `${objectName(object)} has the \`apiVersion\` ${code(object.apiVersion ?? "")}, and its CRD serves only ${served}. ${object.form === "manifest" ? "Once that CRD is applied, the plan of the whole root module fails." : failureOf(object)}`,
  };
}
