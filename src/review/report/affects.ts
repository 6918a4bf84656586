import { changeTo } from "../../changes/change.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import type { Affected } from "../../report.ts";
import { directoryOf } from "../../source/snapshot.ts";
import { code, listed } from "../../text/markdown.ts";
import { isSensitive } from "../../value/cursor.ts";
import { environmentName } from "../environments/environment.ts";
import type { PlacedSighting, Sightings } from "../gather/gather.ts";

const NAMED_OBJECTS = 10;

/** Every object that the sightings are about, once for each root and environment. */
export function affectedBy(sightings: Sightings): Affected[] {
  const entryOf = (
    { object, examination: { unit, base, head, pairing } }: PlacedSighting,
    environment: string | undefined,
  ): Affected => ({
    root:
      unit.environment?.terragrunt ?? (isResource(object) ? (head ?? base)?.path : directoryOf(unit.head ?? "")) ?? "",
    environment: environment ?? null,
    address: object.address,
    // What a change hits is the object that is there now.
    object: objectLabel(changeTo(object, pairing.changes)?.base ?? object) ?? objectLabel(object) ?? null,
  });
  const entries = new Map(sightings.map((it) => [it, entryOf(it, environmentName(it.examination.unit.environment))]));
  // A named value adds nothing where the object is hit whatever the value is.
  const always = new Set(
    sightings.flatMap((it) => (it.examination.unit.variedFrom ? [] : JSON.stringify(entries.get(it)))),
  );
  const isImplied = (it: PlacedSighting): boolean => {
    const { variedFrom } = it.examination.unit;
    return variedFrom !== undefined && always.has(JSON.stringify(entryOf(it, environmentName(variedFrom.environment))));
  };
  const distinct = new Map(
    [...entries]
      .filter(([it]) => !isImplied(it))
      .map(([, it]) => [JSON.stringify(it), { ...it, root: it.root || "." }]),
  );
  return [...distinct.values()];
}

/** As kubectl takes it. `namespace/name` would look like an import id, and one that holds in this environment alone. */
function objectLabel(object: KubeObject): string | undefined {
  const [namespace, name] = [namespaceOf(object), nameOf(object)];
  if (!object.kind || name.string === undefined || isSensitive(name)) return undefined;
  const where = namespace.string && !isSensitive(namespace) ? ` -n ${namespace.string}` : "";
  return `${object.kind}/${name.string}${where}`;
}

/** Says where the finding applies, unless that is one root as it runs without flags. */
export function whereSentence(
  affects: readonly Affected[],
  { examination: { unit } }: PlacedSighting,
): string | undefined {
  const isOneRoot = new Set(affects.map(({ root }) => root)).size === 1;
  if (isOneRoot && affects.every(({ environment }) => environment === null)) return undefined;
  const chosen = Array.from(unit.environment?.chosen ?? [], ([name, value]) => `${code(name)} is ${code(value)}`);
  const placeOf = ({ root, environment }: Affected): string => {
    if (environment === null) return isOneRoot ? "the root as it runs without flags" : code(root);
    return environment === root
      ? code(root)
      : `environment ${code(environment)}${isOneRoot ? "" : ` of ${code(root)}`}`;
  };
  const [only, second] = affects;
  if (only && !second) return `This is in ${placeOf(only)}${chosen.length > 0 ? `, where ${listed(chosen)}` : ""}.`;
  const named = affects.slice(0, NAMED_OBJECTS).map((it) => `${code(it.object ?? it.address)} in ${placeOf(it)}`);
  return `It affects ${listed([...named, ...(affects.length > named.length ? [`${affects.length - named.length} more`] : [])])}.`;
}
