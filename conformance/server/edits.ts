import { groupBy } from "../../src/group-by.ts";
import type { KubeObject } from "../kit/fixture.ts";

type Step = string | number;

/** One small change to a valid object. */
export interface Edit {
  readonly sample: KubeObject;
  /** Such as `spec.replicas: set to -1`. */
  readonly title: string;
  /** It makes another object, and so is no update. */
  readonly isOfIdentity: boolean;
  /** It turns text into a number or the like, which the provider would turn back. */
  readonly isConverted: boolean;
  apply(): KubeObject;
}

interface Place {
  readonly path: readonly Step[];
  readonly value: unknown;
}

/** Alters the list or map that holds a place. `outer` holds that in turn. */
type Change = readonly [title: string, alter: (holder: KubeObject, step: Step, outer: KubeObject) => unknown];

const isMap = (value: unknown): value is KubeObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function placesIn(value: unknown, path: readonly Step[] = []): Place[] {
  const members: [Step, unknown][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(isMap(value) ? value : {});
  return [{ path, value }, ...members.flatMap(([step, member]) => placesIn(member, [...path, step]))];
}

const nameOf = ({ path }: Place): string => `${path.findLast((it) => typeof it === "string")} ${typeof path.at(-1)}`;
const misspelt = (text: string): string => text.slice(0, text.length >> 1) + text.slice((text.length >> 1) + 1);
const otherCase = (text: string): string =>
  /[A-Z]/.test(text) ? text.toLowerCase() : text.charAt(0).toUpperCase() + text.slice(1);

function setTo(value: unknown): Change {
  return [`set to ${JSON.stringify(value).slice(0, 60)}`, (holder, step) => Object.assign(holder, { [step]: value })];
}

function renameTo(name: string): Change {
  return [
    `rename to ${name}`,
    (holder, step) => Object.assign(holder, { [name]: holder[step] }) && delete holder[step],
  ];
}

function otherValues(value: unknown): unknown[] {
  if (typeof value === "boolean") return [!value, [value]];
  if (typeof value === "number") return [-1, 0, value + 1, value * 1000, 2 ** 31, "many", [value]];
  if (typeof value !== "string") return Array.isArray(value) ? [[], value[0]] : [{}, [value]];
  const marked = ["_", " ", ".", "/", ":", "-"].flatMap((sign) => [`${value}${sign}x`, `${sign}${value}`]);
  return [
    "",
    otherCase(value),
    value.toUpperCase(),
    misspelt(value),
    `${value}B`,
    value.padEnd(64, "x"),
    value.padEnd(254, "x"),
    `../${value}`,
    [value],
    ...marked,
  ];
}

/** `alike` are the values that places of the same name have in any sample. */
function changesAt({ path, value }: Place, alike: readonly unknown[]): Change[] {
  const step = path.at(-1) as Step;
  const structural: Change[] =
    typeof step === "number"
      ? [
          ["delete", (list) => list.splice(step, 1)],
          ["repeat", (list) => list.push(value)],
        ]
      : [["delete", (map) => delete map[step]], ...[misspelt(step), otherCase(step)].map(renameTo)];
  if (typeof step === "string" && typeof path.at(-2) === "string")
    structural.push(["move up", (map, _, outer) => Object.assign(outer, { [step]: value }) && delete map[step]]);
  const borrowed = typeof value === "object" ? [] : alike.filter((it) => typeof it === typeof value).slice(0, 6);
  const added = new Map(isMap(value) ? alike.filter(isMap).flatMap((it) => Object.entries(it)) : []);
  return [
    ...structural,
    ...[...new Set([...otherValues(value), ...borrowed])].filter((it) => it !== value && it !== undefined).map(setTo),
    ...[...added]
      .filter(([name]) => !(name in (value as KubeObject)))
      .map(([name, inner]): Change => [`add ${name}`, (holder) => Object.assign(holder[step], { [name]: inner })]),
  ];
}

/** Every edit of every sample. */
export function editsOf(samples: readonly KubeObject[]): Edit[] {
  const byName = groupBy(
    samples.flatMap((it) => placesIn(it)),
    nameOf,
  );
  return samples.flatMap((sample) => {
    const relatives = groupBy(
      samples.filter(({ kind }) => kind === sample.kind).flatMap((it) => placesIn(it)),
      nameOf,
    );
    return placesIn(sample)
      .filter(({ path }) => path.length > 0 && path.join() !== "metadata,namespace")
      .flatMap((place) => {
        const alike = (place.path.length === 1 ? relatives : byName).get(nameOf(place)) ?? [];
        const plain = changesAt(place, [...new Set(alike.map(({ value }) => value))]);
        const converted = /^(number|boolean)$/.test(typeof place.value)
          ? [String(place.value)]
          : typeof place.value === "string"
            ? [7, true]
            : [];
        return [
          ...plain.map((it) => editOf(sample, place, it, false)),
          ...converted.map((it) => editOf(sample, place, setTo(it), true)),
        ];
      })
      .filter((edit) => isStillAnObject(edit.apply()));
  });
}

/** kubectl tells a document from other YAML by these. */
function isStillAnObject({ apiVersion, kind }: KubeObject): boolean {
  return [apiVersion, kind].every((it) => typeof it === "string" && it !== "");
}

function editOf(sample: KubeObject, { path }: Place, [title, alter]: Change, isConverted: boolean): Edit {
  return {
    sample,
    title: `${path.join(".")}: ${title}`,
    isOfIdentity: /^(apiVersion|kind|metadata|metadata,name)$/.test(path.join()),
    isConverted,
    apply() {
      const copy = structuredClone(sample);
      const reach = (steps: readonly Step[]): KubeObject => steps.reduce((it, step) => it[step], copy);
      alter(reach(path.slice(0, -1)), path.at(-1) as Step, reach(path.slice(0, -2)));
      return JSON.parse(JSON.stringify(copy));
    },
  };
}
