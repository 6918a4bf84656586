import { inspect, isDeepStrictEqual } from "node:util";
import type { Fields, KubeObject, Lab, Live } from "./kit/fixture.ts";

export function show(value: unknown): string {
  return inspect(value, { depth: 6, breakLength: Number.POSITIVE_INFINITY, compact: true });
}

/** How the cluster differs from what is expected, a line for each difference. */
export async function differences(lab: Pick<Lab, "get" | "list">, live: Live): Promise<string[]> {
  const found: string[] = [];
  for (const [reference, expected] of Object.entries(live)) {
    const lines = Array.isArray(expected)
      ? compareList(await lab.list(reference.replace("/*", "")), expected)
      : compareObject(await lab.get(reference), expected as Fields | null);
    found.push(...lines.map((line) => `${reference}: ${line}`));
  }
  return found;
}

function compareList(objects: readonly KubeObject[], expected: readonly Fields[]): string[] {
  if (objects.length !== expected.length) return [`there are ${objects.length}, not ${expected.length}`];
  const left = [...objects];
  for (const fields of expected) {
    const index = left.findIndex((object) => compareObject(object, fields).length === 0);
    if (index < 0) return left.flatMap((object) => compareObject(object, fields));
    left.splice(index, 1);
  }
  return [];
}

function compareObject(object: KubeObject | undefined, expected: Fields | null): string[] {
  if (expected === null) return object ? ["it still exists"] : [];
  if (!object) return ["it does not exist"];
  return Object.entries(expected).flatMap(([path, wanted]) => {
    const actual = valueAt(object, path.split("."));
    const same =
      wanted instanceof RegExp ? typeof actual === "string" && wanted.test(actual) : isDeepStrictEqual(actual, wanted);
    return same ? [] : [`${path} is ${show(actual)}, not ${show(wanted)}`];
  });
}

function valueAt(value: KubeObject | undefined, path: readonly string[]): unknown {
  const [first, ...rest] = path;
  if (first === undefined || value === undefined) return value;
  // The last key may hold dots, as a label's does.
  return value?.[path.join(".")] ?? valueAt(value?.[first], rest);
}
