import { hash } from "node:crypto";
import { sizeOf } from "../../value/size.ts";
import { checkLength } from "../../value/text.ts";
import { firstAssumption, firstUnknown, unknownResult } from "../../value/unknown.ts";
import { assume, scalar, sortedFields, type Value } from "../../value/value.ts";
import { type Call, type FunctionTable, onStrings, required, type TerraformFunction } from "./arguments.ts";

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

function hashed(algorithm: string): TerraformFunction {
  return onStrings((text) => hash(algorithm, text));
}

export const encodingFunctions: FunctionTable = {
  base64decode: onStrings((text) => Buffer.from(required(/^[\w+/=\r\n]*$/.test(text) && text), "base64").toString()),
  base64encode: onStrings((text) => Buffer.from(text).toString("base64")),
  jsonencode,
  md5: hashed("md5"),
  sha1: hashed("sha1"),
  sha256: hashed("sha256"),
  sha512: hashed("sha512"),
  // Its exact text is of no use to any rule; what it was given is.
  yamlencode: (args, { at }) => ({ ...unknownResult("yamlencode()", args, at), encodes: required(args[0]) }),
};
