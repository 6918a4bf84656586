import { rewrite, setLiteral } from "../../edit/intent.ts";
import type { KubectlResource, Release } from "../../objects/object.ts";
import { helmSource } from "../../providers/helm/provider.ts";
import type { ChartValue } from "../../providers/helm/values.ts";
import { nameOfKeys, valuesOf } from "../../providers/helm/values.ts";
import { contains, firstLineOf, ParseError, textOf } from "../../source/file.ts";
import type { YamlText } from "../../terraform/yaml-text.ts";
import { code } from "../../text/markdown.ts";
import { Cursor } from "../../value/cursor.ts";
import type { Check, Outcome, Trap } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { repeatedKeys } from "./repeated-keys.ts";
import { schemaTraps } from "./schema.ts";

/** The two parsers differ on much else, such as how far a quoted line must be indented. */
const CERTAIN_ERROR =
  /same column|nested mappings are not allowed|implicit (map )?keys need|block sequence may not be used|tabs are not allowed/;

export const helmValues: Check<Release | KubectlResource> = {
  id: "helm-values",
  severity: "error",
  summary: "Values that do not parse, that lose a key or a digit, or that the chart's schema refuses",
  forms: ["kubectl", "helm"],
  evidence: [helmSource("helm/resource_helm_release.go"), "https://helm.sh/docs/topics/charts/#schema-files"],
  proofs: ["syntax", "load-file", "repeated-key", "quote", "schema"],
  *inspect(object) {
    if (object.form === "kubectl") return yield* repeatedKeys(object.yaml, object.body);
    for (const [index, entry] of object.entries.entries()) {
      const place = object.body.field("values").item(index);
      const given = new Cursor(object.given).field("values").item(index);
      yield* unparsed(entry, place, given);
      yield* notAMap(object, place, given);
      yield* repeatedKeys(entry, place);
    }
    yield* valuesOf(object.body).known.flatMap(numericTag);
    yield* schemaTraps(object);
  },
};

function unparsed({ documents, spanOf }: YamlText, place: Cursor, given: Cursor): Outcome[] {
  const error = documents[0]?.root;
  if (!(error instanceof ParseError)) return [];
  if (given.unknown || !CERTAIN_ERROR.test(error.message)) return blockedAt(place);
  return [
    {
      problem: "syntax",
      place,
      at: firstLineOf(spanOf({ start: error.offset, end: error.offset + 1 })),
      isDiscreet: true,
      explainsUnknowns: true,
      title: "These values are not valid YAML",
      message: `The text cannot be read: ${code(error.message)}. The plan passes, and the apply fails with \`error converting YAML to JSON\`.`,
    },
  ];
}

function notAMap({ module: { run }, blocks }: Release, place: Cursor, given: Cursor): Trap[] {
  const { value } = place;
  if (value?.kind !== "scalar" || value.value === null || value.value === "" || !given.value) return [];
  const [path, { at }] = [run.treePath(given.string ?? ""), given.value];
  const isFile = path !== undefined && run.snapshot.entries.has(path);
  // A template needs its variables, which only its author knows.
  const canLoad = isFile && /\.(ya?ml|json)$/.test(path) && blocks.some((it) => contains(it, at));
  return [
    {
      problem: "not-a-map",
      place,
      isDiscreet: true,
      title: isFile ? "`values` takes YAML, and not a path" : "These values are not a map",
      message: `Helm reads the entry as one piece of text, so the plan passes and the apply fails with \`cannot unmarshal\`. ${isFile ? "Load the file with `file` or `templatefile`." : "Write `key: value`, or load a file with `file`."}`,
      fixes: canLoad ? remedy("load-file", "Load the file", [rewrite(at, `file(${textOf(at)})`, place)]) : [],
    },
  ];
}

/** Helm reads every number as a float, and prints one from a million with an exponent. */
function numericTag({ keys, place, setting }: ChartValue): Trap[] {
  const { value } = place;
  if (setting || value?.kind !== "scalar" || typeof value.value !== "number" || !/^tag$|Tag$/.test(String(keys.at(-1))))
    return [];
  const written = value.decodedFrom ?? textOf(value.at);
  const isLarge = value.value >= 1e6;
  if (!/^\d/.test(written) || (!isLarge && written === String(value.value))) return [];
  const printed = isLarge ? value.value.toExponential().replace(/e\+(\d)$/, "e+0$1") : String(value.value);
  return [
    {
      problem: "numeric-tag",
      place,
      severity: "warning",
      title: "This tag is read as a number",
      message: `Without quotes, ${code(written)} in ${code(nameOfKeys(keys))} is a number, which a template prints as ${code(printed)}. The apply succeeds with that tag. Put it in quotes.`,
      fixes: remedy("quote", `Write ${code(`"${written}"`)}`, [setLiteral(place, written)]),
    },
  ];
}
