import { rowIn } from "../../lazy-table.ts";
import type { Field } from "../field.ts";
import { CONFIG_KEY, keysHold } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { forbidden, missing, wrong } from "./requirement.ts";

const LARGEST = 1024 * 1024;

/** The keys that a type of Secret must have. Of an inner list, one will do. */
const SECRET_KEYS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  "kubernetes.io/tls": [["tls.crt"], ["tls.key"]],
  "kubernetes.io/dockerconfigjson": [[".dockerconfigjson"]],
  "kubernetes.io/dockercfg": [[".dockercfg"]],
  "kubernetes.io/basic-auth": [["username", "password"]],
  "kubernetes.io/ssh-auth": [["ssh-privatekey"]],
};

function bytesOf({ shape, text }: Field): Buffer | undefined {
  return text === undefined ? undefined : Buffer.from(text, shape.sort === "bytes" ? "base64" : "utf8");
}

function fitsInStore(...names: readonly string[]): Requirement {
  return (object) => {
    const maps = names.map((name) => object.at(name));
    const values = maps.flatMap((map) => map.members);
    const size = values.reduce(
      (sum, { shape, text = "" }) => sum + Buffer.byteLength(text, shape.sort === "bytes" ? "base64" : "utf8"),
      0,
    );
    return size > LARGEST ? wrong(maps.find((it) => it.isSet) as Field, "at most 1 MiB of data in all") : [];
  };
}

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && !Array.isArray(value);
  } catch {
    return false;
  }
}

function fitsType(secret: Field): Refusal[] {
  const type = secret.at("type");
  const why = `in a Secret of type \`${type.text}\``;
  if (type.text === "kubernetes.io/service-account-token")
    return missing(secret.get("metadata.annotations").at("kubernetes.io/service-account.name"), why, type);
  const [plain, encoded] = [secret.at("stringData"), secret.at("data")];
  const entryOf = (key: string): Field => (plain.at(key).isAbsent ? encoded : plain).at(key);
  const wanted = rowIn(SECRET_KEYS, type.text) ?? [];
  const lacking = wanted.filter((keys) => keys.every((key) => entryOf(key).isAbsent));
  if (lacking.length > 0) {
    const keys = lacking.map((it) => it.map((key) => `\`${key}\``).join(" or ")).join(" and ");
    const maps = [plain, encoded];
    const field = maps.find((it) => it.isPresent) ?? maps.find((it) => it.place.step === "data") ?? encoded;
    return [{ field, problem: "missing", demand: `needs ${keys} in it for the type \`${type.text}\``, others: [type] }];
  }
  const entry = wanted[0]?.[0] === undefined ? undefined : entryOf(wanted[0][0]);
  if (entry?.step === "ssh-privatekey") return missing(entry, why, type);
  const text = entry && String(entry.step).startsWith(".docker") ? bytesOf(entry)?.toString() : undefined;
  return entry && text !== undefined && !isJsonObject(text)
    ? wrong(entry, `a JSON object ${why}, encoded only once`, type)
    : [];
}

const distinctKeys: Requirement = (map) =>
  map.select("binaryData.*").flatMap((it) => {
    const other = map.at("data").at(String(it.step));
    return other.isPresent ? forbidden(it, "while `data` has the same key", other) : [];
  });

const keys = keysHold(CONFIG_KEY);

export const CONFIGURATION: Requirements = {
  ConfigMap: { data: keys, binaryData: keys, ".": [distinctKeys, fitsInStore("data", "binaryData")] },
  Secret: { data: keys, stringData: keys, ".": [fitsType, fitsInStore("data", "stringData")] },
};
