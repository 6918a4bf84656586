import { rewrite, setLiteral } from "../../edit/intent.ts";
import { hclString } from "../../edit/write-value.ts";
import type { Setting } from "../../providers/helm/settings.ts";
import { splitBare } from "../../providers/helm/settings.ts";
import type { Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";
import { type Cursor, identifyingText } from "../../value/cursor.ts";
import { hasHole } from "../../value/unknown.ts";
import type { Trap } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";

const ESCAPE_COMMAS = "Put `\\\\` before each comma, or set it in `values`.";

/** The provider hands `NAME=VALUE` to the parser of `helm --set`. */
export function misreadValue(setting: Setting): Trap | undefined {
  if (setting.type.string === "literal") return undefined;
  if (setting.list === "set_list") return inList(setting);
  const text = identifyingText(setting.value) ?? "";
  return text.startsWith("{") ? inBraces(setting, text) : (commas(setting, text) ?? backslashes(setting, text));
}

function commas({ name, value }: Setting, text: string): Trap | undefined {
  const rest = splitBare(text, ",").slice(1).filter(Boolean);
  const separator = commaOfJoin(value);
  if (rest.length === 0 && !(separator && value.unknown)) return undefined;
  const fails = rest.some((it) => !it.includes("=") && !hasHole(it));
  const harm = fails
    ? "The apply fails with `has no value`."
    : value.unknown
      ? "What follows a comma is taken for another setting, or fails the apply."
      : "The apply succeeds with the value cut short, and each later part becomes a setting of its own.";
  return {
    problem: "comma",
    place: value,
    ...(fails && { severity: "error" }),
    title: "Helm splits this value at its commas",
    message: `A comma ends the value of ${shown(name)}, whatever its \`type\`. ${harm} ${ESCAPE_COMMAS} A list is written in braces.`,
    fixes: separator
      ? remedy("separator", "Escape the separator", [rewrite(separator, hclString("\\,"), value)])
      : escaping(value),
  };
}

function commaOfJoin({ value, entry }: Cursor): Span | undefined {
  const call = value?.kind === "scalar" || value?.kind === "unknown" ? value.call : undefined;
  const [separator] = call?.name === "join" ? call.args : [];
  return separator && entry && textOf(separator) === '","' ? separator : undefined;
}

function inBraces({ name, value }: Setting, text: string): Trap | undefined {
  if (/^\{\s*"[^"]*"\s*:/.test(text)) {
    return {
      problem: "json",
      place: value,
      title: "Helm reads this JSON as a list",
      message: `A value in braces is a list to Helm, so ${shown(name)} gets pieces of the text, or the apply fails. Set it in \`values\`, with \`yamlencode\`.`,
    };
  }
  const [, after, ...more] = splitBare(text, "}");
  if (after === undefined ? value.unknown : more.length === 0 && /^(,|$)/.test(after)) return undefined;
  return {
    problem: "brace",
    place: value,
    severity: "error",
    title: "Helm reads a value that starts with a brace as a list",
    message: `The value of ${shown(name)} is no such list, so the apply fails. Put \`\\\\\` before the first brace, or set it in \`values\`.`,
    fixes: escaping(value),
  };
}

/** People escape dots and other signs in a value out of habit, which does no harm. */
function backslashes({ name, value }: Setting, text: string): Trap | undefined {
  if (!text.match(/\\./gs)?.some((it) => /\w/.test(it))) return undefined;
  return {
    problem: "backslash",
    place: value,
    title: "Helm drops the backslashes in this value",
    message: `To Helm a backslash is an escape, so the apply succeeds and ${shown(name)} arrives without it. Double each one, or set it in \`values\`.`,
    fixes: escaping(value),
  };
}

function inList({ name, value }: Setting): Trap | undefined {
  if (value.value?.kind === "list" && value.items().length === 0 && !value.assumed) {
    return {
      problem: "empty-list",
      place: value,
      title: "An empty `set_list` is not an empty list",
      message: `The chart gets ${shown(name)} as a list with one empty text in it. Set it in \`values\`.`,
    };
  }
  const place = value.items().find((it) => splitBare(identifyingText(it) ?? "", ",").length > 1);
  return (
    place && {
      problem: "comma",
      place,
      title: "Helm splits this element at its commas",
      message: `The apply succeeds, and ${shown(name)} gets an element for each part. ${ESCAPE_COMMAS}`,
      fixes: escaping(place),
    }
  );
}

/** In a text that has some of Helm's escapes already, a backslash may be meant either way. */
function escaping(place: Cursor): Remedy[] {
  const text = place.string;
  if (text === undefined || /\\[\\,{]/.test(text)) return [];
  return remedy("escape", "Escape the value", [setLiteral(place, text.replace(/[\\,]|^\{/g, "\\$&"))]);
}
