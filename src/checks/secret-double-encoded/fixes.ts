import { Code, remove, rename, rewrite, set, UNSUITED_TEXT } from "../../edit/intent.ts";
import { indentOf } from "../../edit/layout.ts";
import type { Resource } from "../../objects/object.ts";
import { contains, textOf } from "../../source/file.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Remedy } from "../support/remedy.ts";
import { keepValues, remedy } from "../support/remedy.ts";
import type { Encoding } from "./encodings.ts";

export function dropCall({ call, argument, place }: Encoding): Remedy[] {
  if (!argument) return [];
  const around = [
    { ...call, end: argument.start },
    { ...call, start: argument.end },
  ];
  const between = around.map(textOf).join("");
  if (/[#/]/.test(between)) return [];
  const outdented = textOf(argument)
    .replaceAll("\r\n", "\n")
    .replaceAll(`\n${indentOf(argument)}`, `\n${indentOf(call)}`);
  // The lines inside the argument may hold literal values, so they are left out of the edit where they can be.
  const intents = between.includes("\n")
    ? [rewrite(call, outdented, place)]
    : around.map((it) => rewrite(it, "", place));
  return remedy("drop-call", "Drop `base64encode`", intents);
}

/** All the files of one map move together, as two suggestions would each add the other map. */
export function moveToBinary(secret: Resource, data: Cursor, files: readonly Encoding[], old?: Resource): Remedy[] {
  const { body } = secret;
  const name = `binary_${data.step}`;
  const binary = body.field(name);
  const title = `Move it to \`${name}\``;
  const isWriteOnly = data.step === "data_wo";
  if (body.field(isWriteOnly ? "binary_data" : "binary_data_wo").hasKey || !data.map || data.map.rest) return [];
  // A value that is not just the call may be plain text with other inputs.
  const chosen = files.filter(({ place, call }) => place.entry?.value.start !== call.start).map(({ place }) => place);
  const terms = {
    secretValues: files.map(({ place }) => place),
    premises: [{ keepsKeys: data }, ...keepValues(...chosen)],
  };
  const moved = new Set(files.map(({ place }) => String(place.step)));
  if (moved.size === data.map.fields.size && !binary.hasKey) {
    // Without `data` the provider keeps the keys that it had.
    const leavesKeys = old?.body
      .field("data")
      .fields()
      .some(({ step }) => !moved.has(String(step)));
    const revision = body.field("data_wo_revision");
    const renames = [rename(data, name), ...(revision.hasKey ? [rename(revision, `${name}_revision`)] : [])];
    return leavesKeys ? [] : remedy(isWriteOnly ? "rename-write-only" : "rename-map", title, renames, terms);
  }
  const { entry } = data;
  const isInline = files.every(({ place }) => entry && place.entry && contains(entry.value, place.entry.span));
  if (isWriteOnly || !isInline || moved.size === data.map.fields.size) return [];
  const values = files.map(({ place }): [string, Code] => [String(place.step), new Code(place.written ?? "")]);
  const additions = binary.hasKey
    ? values.map(([key, value]) => (binary.field(key).hasKey ? UNSUITED_TEXT : set(binary.field(key), value)))
    : [set(binary, Object.fromEntries(values), { after: entry })];
  return remedy("move-entry", title, [...files.map(({ place }) => remove(place)), ...additions], terms);
}
