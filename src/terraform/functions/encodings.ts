import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { sizeOf } from "../../value/size.ts";
import { checkLength } from "../../value/text.ts";
import { firstAssumption, firstUnknown, unknownResult } from "../../value/unknown.ts";
import { assume, scalar, sortedFields, type Value } from "../../value/value.ts";
import { type Call, type FunctionTable, onStrings, refuse, required, type TerraformFunction } from "./arguments.ts";
import { withParameters } from "./parameters.ts";

function toJson(value: Value, call: Call): string {
  let json: string;
  if (value.kind === "list") json = `[${value.items.map((item) => toJson(item, call)).join()}]`;
  else if (value.kind === "map") {
    json = `{${sortedFields(value)
      .map(([key, field]) => `${JSON.stringify(key)}:${toJson(field.value, call)}`)
      .join()}}`;
  } else json = JSON.stringify(value.kind === "scalar" ? value.value : null);
  checkLength(json.length);
  call.scope.run.spend(1 + (json.length >> 7));
  return json;
}

function jsonencode([argument]: readonly Value[], call: Call): Value {
  const value = required(argument);
  if (firstUnknown(value)) return { ...unknownResult("jsonencode()", [value], call.at), encodes: value };
  call.scope.run.spend(sizeOf(value));
  const json = toJson(value, call).replace(
    /[<>&\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return assume({ ...scalar(json, call.at), encodes: value }, firstAssumption(value));
}

/** Node decodes whatever it is given. Go skips line breaks, and insists on the standard alphabet and on padding. */
function base64decode(text: string): string {
  const encoded = text.replace(/[\r\n]/g, "");
  if (encoded.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) refuse("text that is not base64");
  const bytes = Buffer.from(encoded, "base64");
  return isUtf8(bytes) ? bytes.toString().normalize() : refuse("base64 of bytes that are not UTF-8");
}

function hashed(algorithm: string): TerraformFunction {
  return onStrings((text) => hash(algorithm, text));
}

const functions = {
  base64decode: onStrings(base64decode),
  base64encode: onStrings((text) => Buffer.from(text).toString("base64")),
  jsonencode,
  md5: hashed("md5"),
  sha1: hashed("sha1"),
  sha256: hashed("sha256"),
  sha512: hashed("sha512"),
  // Its exact text is of no use to any rule; what it was given is.
  yamlencode: (args, { at }) => ({ ...unknownResult("yamlencode()", args, at), encodes: required(args[0]) }),
} satisfies FunctionTable;

export const encodingFunctions: FunctionTable = withParameters(functions, {
  base64decode: ["string"],
  base64encode: ["string"],
  jsonencode: ["any"],
  md5: ["string"],
  sha1: ["string"],
  sha256: ["string"],
  sha512: ["string"],
  yamlencode: ["any"],
});
