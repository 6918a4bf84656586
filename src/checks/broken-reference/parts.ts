import { changeTo } from "../../changes/change.ts";
import { isPartialWriter, writtenKind } from "../../objects/field-managers.ts";
import { nameOf } from "../../objects/identity.ts";
import { ignoresChanges, ignoresPartOf } from "../../objects/lifecycle.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import type { Declared } from "../../objects/relations/directory.ts";
import { resolvedText } from "../../objects/relations/directory.ts";
import type { Link } from "../../objects/relations/links.ts";
import type { Root } from "../../objects/root.ts";
import { isImported, perRoot } from "../../objects/root.ts";
import { api } from "../../objects/view.ts";
import { code, listed } from "../../text/markdown.ts";
import { nearestSpelling } from "../../text/spelling.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName, shown } from "../support/wording.ts";
import { harmOf } from "./harm.ts";

/** Controllers write further keys into an object with such an annotation. */
const FILLED_IN = /inject|replicat|reflect|generat|sync|vault|cert-manager/i;
const DATA = ["data", "binaryData", "stringData", "binary_data", "data_wo", "binary_data_wo"];

/** The keys or the port that a link wants, and that its target certainly lacks. */
export function missingParts(link: Link, target: Declared, context: Context): Trap[] {
  const wanted = link.parts.filter(
    ({ string }) => string && !(link.from.form === "yaml" && looksLikePlaceholder(string)),
  );
  if (link.kind === "Service") return wanted.flatMap((port) => missingPort(link, port, target.object));
  return wanted.flatMap((key) => missingKey(link, key, target, context));
}

function hasKey(object: KubeObject, key: string): boolean {
  return DATA.some((name) => !object.body.field(name).field(key).isAbsent);
}

function missingKey(link: Link, place: Cursor, target: Declared, { root, changes }: Context): Trap[] {
  const [key, { object }] = [place.string as string, target];
  if (hasKey(object, key) || isFilledByOthers(root, target)) return [];
  const keys = DATA.flatMap((name) => object.body.field(name).fields()).map(({ step }) => String(step));
  const old = changeTo(object, changes)?.base;
  const isTakenAway = old !== undefined && DATA.some((name) => old.body.field(name).field(key).hasKey);
  // An object without data is a place for someone else to put it.
  if (keys.length === 0 && !isTakenAway) return [];
  const near = nearestSpelling(key, keys)?.text;
  return [
    {
      problem: "key",
      place,
      related: object.blocks,
      assumed: place.assumed ?? DATA.map((name) => object.body.field(name).assumed).find(Boolean),
      title: `The ${link.kind} has no such key`,
      message: `${objectName(link.from)} reads the key ${shown(place)}, which ${isTakenAway ? "this change takes out of" : "is not in"} ${objectName(object)}. ${harmOf(link)}${near ? ` The nearest key is ${code(near)}.` : ""}`,
    },
  ];
}

const writtenInto = perRoot(
  (resources, root) =>
    new Set(resources.filter(isPartialWriter).map((it) => `${writtenKind(it)} ${resolvedText(root, nameOf(it))}`)),
);

function isFilledByOthers(root: Root, { object, kind, name }: Declared): boolean {
  const metadata = object.body.field("metadata");
  const marks = [...metadata.field("annotations").fields(), ...metadata.field("labels").fields()];
  const isShared =
    isResource(object) &&
    (DATA.some((it) => ignoresPartOf(object, object.body.field(it).path)) || isImported(root, object));
  return (
    isShared ||
    marks.some(({ step }) => FILLED_IN.test(String(step))) ||
    object.body.field("type").string === "kubernetes.io/service-account-token" ||
    object.body.field("sops").hasKey ||
    writtenInto(root).has(`${kind} ${name}`)
  );
}

function missingPort(link: Link, place: Cursor, service: KubeObject): Trap[] {
  const ports = api(service).select("spec.ports.*");
  const field = place.number === undefined ? "name" : "port";
  const has = (port: Cursor): boolean => {
    const { string, unknown } = port.field(field);
    return (
      unknown !== undefined ||
      string === place.string ||
      (service.form === "yaml" && looksLikePlaceholder(string ?? ""))
    );
  };
  const isOpen = isResource(service) && ignoresChanges(service, api(service).get("spec.ports"));
  if (ports.length === 0 || ports.some(has) || isOpen || api(service).get("spec.type").string === "ExternalName")
    return [];
  const isTarget = ports.some((it) => api(service, it).get("targetPort").string === place.string);
  const offered = ports.flatMap((it) => (it.field(field).string ? shown(it.field(field)) : []));
  return [
    {
      problem: "port",
      place,
      related: service.blocks,
      assumed: place.assumed ?? ports.map((it) => it.field(field).assumed).find(Boolean),
      title: "The Service has no such port",
      message: `${objectName(link.from)} sends requests to port ${shown(place)} of ${objectName(service)}, which has ${offered.length > 0 ? `only ${listed(offered)}` : "no named port"}. ${harmOf(link)}${isTarget ? " An Ingress names the Service's own port, not its target port." : ""}`,
    },
  ];
}
