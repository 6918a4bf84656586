import { member } from "../../terraform/access.ts";
import type { ReadBack } from "../../terraform/run.ts";
import type { MapValue, Value } from "../../value/value.ts";
import { scalar } from "../../value/value.ts";

export function isProviderType(type: string): boolean {
  return type.startsWith("kubernetes_");
}

/** The provider's resources give back what is written in them. A namespace's id is its name, and often used for it. */
export const readBack: ReadBack = (type) => {
  if (!isProviderType(type)) return undefined;
  return /^kubernetes_namespace(_v1)?$/.test(type) ? withNameAsId : (body) => body;
};

function withNameAsId(body: MapValue): MapValue {
  const name = ["metadata", 0, "name"].reduce<Value>(
    (target, key) => member(target, scalar(key, body.at), body.at),
    body,
  );
  return { ...body, fields: new Map(body.fields).set("id", { value: name, entries: [] }) };
}
