import { SCHEMA } from "../../src/providers/kubernetes/generated/schema.ts";
import { fieldOf, schemaOfType } from "../../src/providers/kubernetes/schema.ts";
import { kindOfType } from "../../src/providers/kubernetes/spelling.ts";

const table = JSON.parse(SCHEMA);
export const TYPES = Object.keys(table.types);

const exists = (field) => !field.addedIn && !field.isRemoved;

function* fieldsIn(block, prefix, build) {
  for (const name of Object.keys(block[0])) {
    const field = fieldOf(block, name, build);
    if (!exists(field)) continue;
    yield { ...field, path: prefix + name };
    // The schema lets a PersistentVolume have several `spec` blocks, but an object has one.
    const isList = !field.isSingle && prefix + name !== "spec";
    if (field.block) yield* fieldsIn(field.block, `${prefix}${name}.${isList ? "*." : ""}`, build);
  }
}

const known = new Map();

/** The fields of all resource types of a kind by path, with `*` for each block of a list, and each in all its builds. */
export function fieldsOfKind(kind) {
  if (known.has(kind)) return known.get(kind);
  const fields = new Map();
  for (const type of TYPES.filter((it) => kindOfType(it) === kind)) {
    for (const build of table.builds.filter((it) => exists(schemaOfType(type, it)))) {
      for (const field of fieldsIn(schemaOfType(type, build).block, "", build)) {
        if (!fields.has(field.path)) fields.set(field.path, []);
        fields.get(field.path).push({ ...field, build });
      }
    }
  }
  known.set(kind, fields);
  return fields;
}

/** The paths in a kind that a row's path stands for. */
export function pathsOf(kind, path) {
  const job = kind === "CronJob" ? "spec.job_template.spec" : "spec";
  const pod = kind === "Pod" ? "spec" : `${job}.template.spec`;
  const [first, ...rest] = path.split(".");
  const starts = { job: [job], pod: [pod], containers: [`${pod}.container`, `${pod}.init_container`] };
  return (starts[first] ?? [first]).map((start) => [start, ...rest].join("."));
}
