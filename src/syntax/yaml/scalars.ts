import type { Primitive } from "../../value/value.ts";

/** `terraform` is `yamldecode`. `kubernetes` is kubectl and the provider's `manifest_decode`. */
export type Dialect = "terraform" | "kubernetes";

const NULL = /^(|~|null|Null|NULL)$/;
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const PREFIXED = /^0(x[\da-fA-F]+|o[0-7]+)$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt ](\d\d?):(\d\d?):(\d\d?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

/** Both read YAML 1.1's booleans, but only Kubernetes takes a leading zero as octal. */
export function resolvePlain(text: string, dialect: Dialect): Primitive {
  if (NULL.test(text)) return null;
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (dialect === "kubernetes" && /^0[0-7]+$/.test(text)) return Number.parseInt(text, 8);
  if (DECIMAL.test(text) || PREFIXED.test(text)) return Number(text);
  return dialect === "terraform" ? withTimestampRewritten(text) : text;
}

function withTimestampRewritten(text: string): string {
  const [, year, ...rest] = TIMESTAMP.exec(text) ?? [];
  const zone = rest.pop();
  // A `T` needs a zone, and a blank must have none.
  if (!year || /t/i.test(text) !== (zone !== undefined)) return text;
  const [month, day, hour, minute, second] = rest.map((part = "") => part.padStart(2, "0"));
  return `${year}-${month}-${day}T${hour}:${minute}:${second}${zone ?? "Z"}`;
}
