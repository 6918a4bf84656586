import type { Release } from "../../objects/object.ts";
import { CHART_FILE } from "../../providers/helm/chart.ts";
import { coerced } from "../../providers/helm/settings.ts";
import type { ChartValue } from "../../providers/helm/values.ts";
import { nameOfKeys, overlap, valuesOf } from "../../providers/helm/values.ts";
import { code } from "../../text/markdown.ts";
import { nearestSpelling } from "../../text/spelling.ts";
import { Cursor } from "../../value/cursor.ts";
import type { Primitive } from "../../value/value.ts";
import type { Trap } from "../support/check.ts";

const SCHEMA = "values.schema.json";
const FAILURE = "The plan passes, and the apply fails with `don't meet the specifications`.";
const MOST_REFERENCES = 10;

/** What a local chart's schema certainly refuses. Alternatives, conditions and patterns are left to Helm. */
export function schemaTraps(release: Release): Trap[] {
  const { chart, body } = release;
  const top = chart?.read(SCHEMA);
  if (!chart || !top?.map) return [];
  const { known, doubt } = valuesOf(body);
  const refused = known.flatMap((given, index) => {
    const isOverridden = (): boolean => known.slice(index + 1).some((it) => overlap(it.keys, given.keys));
    const found = given.place.isAbsent ? undefined : refusalOf(given, top);
    return found && !isOverridden() && (found.problem === "schema-key" || !doubt) ? found : [];
  });
  // Subcharts and earlier revisions bring values of their own.
  const isOpen =
    doubt ||
    body.field("reuse_values").boolean ||
    chart.read(CHART_FILE).field("dependencies").hasKey ||
    chart.names.some((it) => it.startsWith("charts/"));
  const missing = isOpen ? [] : missingKeys(top, top, [], chart.read("values.yaml"), known).slice(0, 1);
  const lacking = missing.map(
    (keys): Trap => ({
      problem: "schema-required",
      place: body.field("values"),
      title: "The chart's schema requires a value",
      message: `Neither the chart's defaults nor the release set ${code(nameOfKeys(keys))}. ${FAILURE}`,
    }),
  );
  const related = [top.map.at];
  return [...new Map(refused.map((it) => [it.message, it])).values(), ...lacking].map((it) => ({
    ...it,
    related,
    isDiscreet: true,
  }));
}

function resolved(schema: Cursor, top: Cursor): Cursor {
  let found = schema;
  for (let hops = 0; hops < MOST_REFERENCES && found.field("$ref").hasKey; hops += 1) {
    const [anchor, ...steps] = found.field("$ref").string?.split("/") ?? [];
    found = anchor === "#" ? steps.reduce((place, step) => place.field(step), top) : new Cursor(undefined);
  }
  return found;
}

function refusalOf(given: ChartValue, top: Cursor): Trap | undefined {
  const { keys, place, setting } = given;
  let schema = resolved(top, top);
  for (const [index, key] of keys.entries()) {
    const named = schema.field("properties").field(String(key));
    const others = schema.field("patternProperties").hasKey
      ? new Cursor(undefined)
      : schema.field("additionalProperties");
    if (typeof key === "string" && !named.hasKey && others.boolean === false) {
      const near = nearestSpelling(
        key,
        schema
          .field("properties")
          .fields()
          .map(({ step }) => String(step)),
      );
      return {
        problem: "schema-key",
        place: setting?.name ?? place.lineage[keys.length - 1 - index] ?? place,
        title: "The chart's schema has no such key",
        message: `\`${SCHEMA}\` does not allow ${code(nameOfKeys(keys.slice(0, index + 1)))}. ${FAILURE}${near ? ` The nearest key is ${code(near.text)}.` : ""}`,
      };
    }
    schema = resolved(typeof key === "number" ? schema.field("items") : named.hasKey ? named : others, top);
  }
  const demand = demandOn(asHelmReads(given), schema);
  return demand === undefined
    ? undefined
    : {
        problem: "schema-value",
        place,
        title: "The chart's schema refuses this value",
        message: `\`${SCHEMA}\` wants ${code(nameOfKeys(keys))} to be ${demand}. ${FAILURE}`,
      };
}

function asHelmReads({ place: { value }, setting }: ChartValue): Primitive | undefined {
  if (value?.kind !== "scalar" || setting?.type.unknown) return undefined;
  if (!setting) return value.value;
  const text = String(value.value);
  if (/[\\,{]/.test(text)) return undefined;
  return /^(string|literal)$/.test(setting.type.string ?? "") ? text : coerced(text);
}

function demandOn(value: Primitive | undefined, schema: Cursor): string | undefined {
  if (value === undefined || value === null) return undefined;
  const type = schema.field("type");
  const types = type.string ? [type.string] : type.items().map(({ string = "" }) => string);
  const own: string[] = Number.isInteger(value) ? ["integer", "number"] : [typeof value];
  if (types.length > 0 && !own.some((it) => types.includes(it))) return `of the type ${types.map(code).join(" or ")}`;
  const choices = schema.field("enum").items();
  if (choices.length > 0 && !choices.some((it) => it.value?.kind === "scalar" && it.value.value === value))
    return `one of ${choices.map(({ string = "" }) => code(string)).join(", ")}`;
  if (typeof value !== "number") return undefined;
  const [least = -Infinity, most = Infinity] = [schema.field("minimum").number, schema.field("maximum").number];
  return value < least ? `at least ${least}` : value > most ? `at most ${most}` : undefined;
}

function missingKeys(
  unresolved: Cursor,
  top: Cursor,
  keys: readonly string[],
  defaults: Cursor,
  known: readonly ChartValue[],
): string[][] {
  const schema = resolved(unresolved, top);
  const isSet = (key: string): boolean =>
    key === "global" || defaults.field(key).value !== undefined || known.some((it) => overlap(it.keys, [...keys, key]));
  const required = schema
    .field("required")
    .items()
    .flatMap(({ string }) => string ?? []);
  const inner = schema
    .field("properties")
    .fields()
    .filter(({ step }) => defaults.field(String(step)).map);
  return [
    ...required.filter((key) => !isSet(key)).map((key) => [...keys, key]),
    ...inner.flatMap((it) => missingKeys(it, top, [...keys, String(it.step)], defaults.field(String(it.step)), known)),
  ];
}
