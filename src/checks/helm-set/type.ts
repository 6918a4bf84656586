import { remove, set } from "../../edit/intent.ts";
import type { Release } from "../../objects/object.ts";
import type { Chart } from "../../providers/helm/chart.ts";
import { templatesOf } from "../../providers/helm/chart.ts";
import type { Setting } from "../../providers/helm/settings.ts";
import { coerced, keysOfName } from "../../providers/helm/settings.ts";
import type { Trap } from "../support/check.ts";
import { keepValues, remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";
import { TEXT_MAP } from "./name.ts";

const SWITCH = /^(enabled?|create|install)$|Enabled$/;
const UNREAD = "kubesnag cannot read this chart.";

/** What the type does depends on the template that reads the value. */
export function wrongType(setting: Setting, release: Release): Trap | undefined {
  const { name, value, type, list } = setting;
  if (list === "set_list" || name.string === undefined || value.string === undefined) return undefined;
  const keys = keysOfName(name.string).map(String);
  if (type.string === "string") return value.string === "false" ? falseAsText(setting, keys, release) : undefined;
  const isAuto = type.isAbsent || type.string === "" || type.string === "auto";
  return isAuto ? notText(setting, keys, release) : undefined;
}

function notText({ name, value, type }: Setting, keys: readonly string[], { chart }: Release): Trap | undefined {
  const [holder = "", read] = [keys.at(-2), coerced(value.string ?? "")];
  if (!TEXT_MAP.test(holder) || typeof read === "string" || read === null) return undefined;
  // A chart that goes through the map by itself mostly quotes each value.
  if (chart && !usesOf(chart, holder, 3).some((it) => /\bto(Yaml|Json)\b/.test(it) && !/\brange\b/.test(it)))
    return undefined;
  const harm = chart
    ? "The chart passes it on as it is, so the apply fails."
    : `Unless the chart quotes it, the apply fails. ${UNREAD}`;
  return {
    problem: "coerced",
    place: value,
    title: `Helm turns this value into a ${typeof read}`,
    message: `Whatever quotes it has in HCL, ${shown(name)} reaches the chart as a ${typeof read}, and Kubernetes takes only text there. ${harm} Add \`type = "string"\`.`,
    fixes: remedy("as-string", "Keep it text", [set(type, "string", { after: value.entry })], {
      premises: keepValues(name),
    }),
  };
}

function falseAsText({ name, type }: Setting, keys: readonly string[], { chart }: Release): Trap | undefined {
  const path = keys.join(".");
  const uses = chart && usesOf(chart, `.Values.${path}`, 1);
  const isTested = uses?.some((it) => /\bif\b/.test(it)) && !uses.some((it) => /\b(eq|ne|toString)\b/.test(it));
  if (chart ? !isTested : !SWITCH.test(keys.at(-1) ?? "")) return undefined;
  return {
    problem: "false-as-text",
    place: type,
    title: "The text `false` switches this on",
    message: `With \`type = "string"\`, ${shown(name)} is text, and to a template's \`if\` any text is true. ${chart ? "" : `${UNREAD} `}Delete the type.`,
    fixes: chart ? remedy("drop-type", "Delete the type", [remove(type)], { premises: keepValues(name) }) : [],
  };
}

/** Each stretch of so many lines that starts with a line of a template that has the text. */
function usesOf(chart: Chart, text: string, length: number): string[] {
  return templatesOf(chart).flatMap((file) => {
    const lines = file.text.split("\n");
    return lines.flatMap((line, index) =>
      line.includes(text) && line.includes("{{") ? lines.slice(index, index + length).join("\n") : [],
    );
  });
}
