import type { Cursor } from "../value/cursor.ts";
import type { ManifestResource } from "./object.ts";

const DEFAULT_PATHS = ["metadata.annotations", "metadata.labels"];

/** Maps with free keys. The provider matches no dotted path to one of their keys. */
const KEYED_MAP =
  /^(annotations|labels|matchLabels|nodeSelector|(binary|string)Data|data|requests|limits|hard|capacity|overhead|min|max|default|defaultRequest|maxLimitRequestRatio)$/;

/**
 * Whether a manifest's `computed_fields` covers the place, or something that holds it. A list that is not known may
 * cover anything. A path to one key of a map covers nothing, as the apply fails all the same.
 */
export function isComputedField(resource: ManifestResource, place: Cursor): boolean {
  const listed = resource.arguments.field("computed_fields");
  if (listed.unknown || listed.items().some((item) => item.unknown)) return true;
  const paths = listed.isAbsent ? DEFAULT_PATHS : listed.items().flatMap((item) => item.string ?? []);
  const steps = place.path.slice(resource.body.path.length).map(String);
  return paths.some((path) => covers(path, steps));
}

function covers(path: string, steps: readonly string[]): boolean {
  if (path.includes('"')) return false;
  const wanted = path.split(/[.[\]\s]+/).filter(Boolean);
  const isKey = KEYED_MAP.test(wanted.at(-2) ?? "") && !path.endsWith("]");
  return wanted.length > 0 && !isKey && wanted.every((step, index) => step === steps[index]);
}
