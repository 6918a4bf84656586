import { setLiteral } from "../../edit/intent.ts";
import type { Release } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import type { Setting } from "../../providers/helm/settings.ts";
import { splitBare } from "../../providers/helm/settings.ts";
import { code } from "../../text/markdown.ts";
import { type Cursor, identifyingText } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";

/** Charts pass these on as maps of text, whose keys often hold dots. */
export const TEXT_MAP: RegExp = /(annotations|labels|nodeSelector)$/i;
const END_OF_DOMAIN = /^(io|com|org|net|dev|sh)\//;

export function misreadName({ name, type }: Setting, release: Release): Trap | undefined {
  const text = identifyingText(name);
  if (text === undefined) return undefined;
  const parts = splitBare(text, ".");
  if (type.string !== "literal") return bareDots(name, parts) ?? escapedSeparator(name, parts);
  if (parts.length < 2 || !providerAtLeast(release, "3.0")) return undefined;
  return {
    problem: "literal",
    place: type,
    title: "A `literal` name is not split at its dots",
    message: `With this type, ${shown(name)} becomes one key at the top of the values, which the chart does not read. Leave the type out, and escape each comma and backslash in the value.`,
  };
}

function bareDots(name: Cursor, parts: readonly string[]): Trap | undefined {
  const slash = parts.findIndex((it) => it.includes("/"));
  // Whoever escaped a dot of the key knows the rule, and the chart may well nest its maps.
  if (slash < 0 || parts[slash]?.includes("\\.")) return undefined;
  const holder = parts.slice(0, slash).findLastIndex((it) => TEXT_MAP.test(it));
  const key = parts.slice(holder + 1);
  if (holder < 0 ? slash === 0 || !END_OF_DOMAIN.test(parts[slash] ?? "") : key.length < 2) return undefined;
  const meant = [...parts.slice(0, holder + 1), key.join("\\.").replace(/^(["'])(.*)\1$/, "$2")].join(".");
  const canFix = holder >= 0 && name.string !== undefined;
  return {
    problem: "dots",
    place: name,
    title: "Helm splits this key at its dots",
    message: `Each bare dot in ${shown(name)} opens another map, also between quotes, so the chart gets nested maps in place of one key. Depending on its templates, the apply fails or the key is wrong. Put \`\\\\\` before each dot inside the key, or set it in \`values\`.`,
    fixes: canFix ? remedy("escape-dots", "Escape the dots", [setLiteral(name, meant)]) : [],
  };
}

function escapedSeparator(name: Cursor, parts: readonly string[]): Trap | undefined {
  const segments = splitBare(parts.at(-1) ?? "", ".")[0]?.split("\\.") ?? [];
  const holder = segments.findIndex((it) => TEXT_MAP.test(it));
  const key = segments.slice(holder + 1).join("\\.");
  if (
    holder < 0 ||
    !key.includes("/") ||
    segments[holder]?.includes("/") ||
    parts.slice(0, -1).some((it) => TEXT_MAP.test(it))
  )
    return undefined;
  const meant = [...parts.slice(0, -1), ...segments.slice(0, holder + 1), key].join(".");
  return {
    problem: "separator",
    place: name,
    title: "This dot separates two keys, and must not be escaped",
    message: `In ${shown(name)} the dot after ${code(segments[holder] ?? "")} is escaped, so the map's name becomes a part of the key. The apply succeeds, and the chart ignores the value. Leave that dot bare.`,
    fixes: name.string ? remedy("bare-dot", "Leave the dot bare", [setLiteral(name, meant)]) : [],
  };
}
