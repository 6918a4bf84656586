import { posix } from "node:path";
import type { Call } from "../../terraform/functions/arguments.ts";
import { NotEvaluable } from "../../terraform/functions/arguments.ts";
import { functionNamed } from "../../terraform/functions/index.ts";
import type { ReadData } from "../../terraform/run.ts";
import { readYamlText } from "../../terraform/yaml-text.ts";
import { Cursor } from "../../value/cursor.ts";
import { varying } from "../../value/input.ts";
import type { Text } from "../../value/text.ts";
import { fromText, sliceText, toText } from "../../value/text.ts";
import { betweenHoles, firstAssumption, inputIn, isFailure, unknownResult } from "../../value/unknown.ts";
import type { MapValue, Value } from "../../value/value.ts";
import { asString, assume, isNull, list, map, scalar } from "../../value/value.ts";

const SEPARATOR = /\n---[^\n]*(\n|$)/g;

/** The data sources that cut YAML into documents. */
export function isDocumentSource(type: string | undefined): boolean {
  return type === "kubectl_file_documents" || type === "kubectl_path_documents";
}

export const readData: ReadData = (type) => {
  if (!isDocumentSource(type)) return undefined;
  return (body, call) => {
    const own = new Cursor(body);
    const texts = type === "kubectl_file_documents" ? [own.field("content").value] : filesOf(own, call);
    const result = attributesOf(texts, body, call);
    return varying(assume(result, firstAssumption(body)), inputIn(body));
  };
};

function filesOf(own: Cursor, call: Call): (Value | undefined)[] {
  const { at } = call;
  const pattern = own.field("pattern");
  const apply = (name: string, ...args: Value[]): Value | undefined => {
    try {
      return functionNamed(name)?.(args, call);
    } catch (error) {
      if (error instanceof NotEvaluable) return undefined;
      throw error;
    }
  };
  // To Go's own globs, two stars are one.
  const glob = pattern.string?.replace(/\*+/g, "*") ?? "";
  const folder = posix.dirname(glob.replace(/[*?[].*/s, "x"));
  const names = glob ? apply("fileset", scalar(folder, at), scalar(posix.relative(folder, glob), at)) : undefined;
  if (names?.kind !== "list") return [pattern.unknown];
  const maps = ["vars", "sensitive_vars"].flatMap((it) => (own.field(it).isAbsent ? [] : (own.field(it).value ?? [])));
  const variables = maps.length > 0 ? apply("merge", ...maps) : map([], at);
  return names.items.map((name) => {
    const path = scalar(posix.join(folder, asString(name) ?? ""), at);
    return own.field("disable_template").boolean
      ? apply("file", path)
      : variables && apply("templatefile", path, variables);
  });
}

function attributesOf(texts: readonly (Value | undefined)[], body: MapValue, call: Call): Value {
  const { at } = call;
  const hidden = texts.findIndex((it) => !it || isFailure(it) || betweenHoles(toText(it)?.text ?? "").every(isBlank));
  const opaque = texts[hidden];
  if (hidden >= 0 && opaque?.kind !== "scalar")
    return opaque && isFailure(opaque) ? opaque : unknownResult("documents", [opaque ?? body, body], at);

  const parts = texts.flatMap((it) => split(toText(it as Value))).map((it) => fromText(it, at));
  const documents = parts
    .map((text) => ({ text, content: readYamlText(text, call).value }))
    .filter(({ content }) => !isNull(content));
  const linked = documents.map(
    ({ text, content }) => [selfLink(new Cursor(content)), { ...text, encodes: content }] as const,
  );
  const unnamed = documents.filter((_, index) => linked[index]?.[0] === undefined).map(({ text }) => text);
  const manifests = map(
    linked.flatMap(([link, value]) => (link ? [[link, value] as const] : [])),
    at,
  );
  const attributes = {
    documents: list(
      documents.map(({ text }) => text),
      at,
    ),
    manifests: { ...manifests, rest: unnamed.length > 0 ? unknownResult("manifests", unnamed, at) : undefined },
  };
  return { ...map(Object.entries(attributes), at), rest: unknownResult("id", parts, at, "only Terraform knows it") };
}

const isBlank = (text: string): boolean => text.trim() === "";

/** At every line that starts with dashes, and without the blanks around each part. */
function split(whole: Text | undefined): Text[] {
  if (!whole) return [];
  const cuts = [...whole.text.matchAll(SEPARATOR)];
  return [undefined, ...cuts].map((cut, index) => {
    const [from, to] = [cut ? cut.index + cut[0].length : 0, cuts[index]?.index ?? whole.text.length];
    const part = whole.text.slice(from, to);
    const start = to - part.trimStart().length;
    return sliceText(whole, start, start + part.trim().length);
  });
}

/** The key of a document in `manifests`. */
function selfLink(document: Cursor): string | undefined {
  const places = ["apiVersion", "kind", "metadata.namespace", "metadata.name"].map((it) => document.get(it));
  if (places.some((it) => it.unknown)) return undefined;
  const [apiVersion, kind, namespace, name] = places.map((it) => it.string);
  const plural = kind && `${kind.toLowerCase()}${kind.endsWith("s") ? "es" : "s"}`;
  const steps = [
    apiVersion === "v1" ? "api" : "apis",
    apiVersion,
    namespace && `namespaces/${namespace}`,
    plural,
    name,
  ];
  return `/${steps.filter(Boolean).join("/")}`;
}
