import { cached } from "../../cached.ts";
import type { Step } from "../../value/cursor.ts";
import { NEWEST_PROVIDER } from "./releases.ts";
import type { BlockRow } from "./schema.ts";
import { fieldOf, folded, nearestBuild, schemaOfType } from "./schema.ts";

/** The provider gathers a PersistentVolume's sources in a block that Kubernetes does not have. */
export const VOLUME_SOURCES = "persistent_volume_source";

const IRREGULAR_KINDS = new Map([
  ["api_service", "APIService"],
  ["csi_driver", "CSIDriver"],
  ["daemonset", "DaemonSet"],
]);

export function kindOfType(type: string): string {
  const name = type.replace(/^kubernetes_|_v\d+(beta\d+)?$/g, "");
  return IRREGULAR_KINDS.get(name) ?? name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** The names under which a typed resource writes a field of Kubernetes, inside the block or map at `holder`. */
export function providerNames(type: string, holder: readonly Step[], field: string): string[] {
  const newestBuild = nearestBuild(NEWEST_PROVIDER);
  let block = schemaOfType(type, newestBuild)?.block;
  for (const step of holder) {
    const inner = block && typeof step === "string" ? fieldOf(block, step, newestBuild) : undefined;
    // The keys of a map are the user's own.
    if (inner && !inner.block) return [field];
    if (typeof step === "string") block = inner?.block;
  }
  const own = block && spellingsIn(block).get(folded(field));
  if (own) return [own];
  const sources = block && fieldOf(block, VOLUME_SOURCES, newestBuild)?.block;
  const source = sources && spellingsIn(sources).get(folded(field));
  if (source) return [VOLUME_SOURCES, source];
  // A field that only the successor of a deprecated type has is spelt as it is there.
  if (schemaOfType(`${type}_v1`, newestBuild)) return providerNames(`${type}_v1`, holder, field);
  return [field.replace(/[A-Z]+/g, (letters) => `_${letters.toLowerCase()}`)];
}

const spellingsIn = cached(([fields, spellings = {}]: BlockRow) => {
  const pairs = [...Object.keys(fields).map((name) => [name, name] as const), ...Object.entries(spellings)];
  return new Map(pairs.map(([theirs, ours]) => [folded(theirs), ours]));
});
