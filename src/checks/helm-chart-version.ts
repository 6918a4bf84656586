import { posix } from "node:path";
import { stayingRelease, upgrades } from "../changes/upgrade.ts";
import type { Release } from "../objects/object.ts";
import { providerAtLeast } from "../objects/object.ts";
import type { Chart } from "../providers/helm/chart.ts";
import { CHART_FILE, templatesOf, versionOf } from "../providers/helm/chart.ts";
import { helmSource } from "../providers/helm/provider.ts";
import type { SourceFile, Span } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import { compareValues } from "../value/compare.ts";
import type { Unknown } from "../value/value.ts";
import { leavesOf } from "../value/value.ts";
import type { Check } from "./support/check.ts";
import { blockedAt } from "./support/check.ts";
import { firstDifference } from "./support/first-difference.ts";
import { shown } from "./support/wording.ts";

/** Helm renders none of these into an object, or never upgrades it. */
const UNRENDERED =
  /(^|\/)(crds|tests|ci)\/|(^|\/)(NOTES\.txt|Chart\.lock|\.helmignore|LICENSE|values\.schema\.json|values[-_.].+\.ya?ml)$|\.md(\.gotmpl)?$/;
/** What such a resource gives stays the same for as long as its arguments do. */
const SETTLED =
  /^(?!data\.|ephemeral\.|null_|random_|time_|terraform|local_|archive_|docker_)\w+\.[\w-]+ is known only to Terraform$/;

export const helmChartVersion: Check<Release> = {
  id: "helm-chart-version",
  severity: "warning",
  summary: "An edit of a local chart that no plan sees, or a `version` that is not the chart's",
  forms: ["helm"],
  evidence: [helmSource("helm/resource_helm_release.go")],
  proofs: ["template", "defaults", "pin"],
  *inspect(release, { surroundings, base }) {
    const { chart, body } = release;
    const [pin, own] = [body.field("version"), chart && versionOf(chart)];
    if (!chart || !own?.text || !pin.string || !providerAtLeast(release, "3.0")) return;
    if (pin.string.replace(/^v/, "") === own.text.replace(/^v/, "")) return;
    const { span } = own.place;
    const isRaised = base && span && surroundings.touchedIn(chart.directory).includes(span.file.path);
    yield {
      problem: "pin",
      place: pin,
      ...(isRaised && { at: span }),
      severity: "error",
      title: "The release asks for another version than its local chart has",
      message: `${code(release.address)} has \`version\` ${shown(pin)}, and its chart is at ${code(own.text)}. Provider 3 takes no other version of a local chart, and no range, so an upgrade fails its plan. Keep the two equal, or leave \`version\` out.`,
    };
  },
  *compare(change, { surroundings }) {
    const pair = stayingRelease(change);
    const [before, after] = [pair?.base.chart, pair?.head.chart];
    if (!pair || !before || !after || upgrades(pair) === "different") return;
    const names = surroundings
      .touchedIn(after.directory)
      .map((path) => posix.relative(`/${after.directory}`, `/${path}`));
    const [at] = names.filter((it) => !UNRENDERED.test(it)).flatMap((it) => renderedEdit(it, before, after) ?? []);
    if (!at) return;
    const { head } = pair;
    const place = head.body.field("chart");
    const doubt = leavesOf(head.given).find(
      (it): it is Unknown => it.kind === "unknown" && (upgrades(pair) === "unknown" || !SETTLED.test(it.reason)),
    );
    if (doubt) return yield* blockedAt(place, doubt);
    const pin = head.body.field("version").isAbsent ? "" : ", and the release's `version` with it";
    yield {
      problem: "unseen",
      place,
      at,
      title: "No plan sees this edit of the chart",
      message: `Of a local chart the provider watches only the version, and nothing else changes in ${code(head.address)}. The plan is empty, and the edit goes out with the next unrelated update. Raise \`version\` in \`${CHART_FILE}\`${pin}.`,
    };
  },
};

/** Where a file changes in a way that the chart's objects can show. */
function renderedEdit(name: string, before: Chart, after: Chart): Span | undefined {
  const mentions = (text: string): boolean => templatesOf(after).some((it) => it.text.includes(text));
  if (name === CHART_FILE) {
    const [old, now] = [before, after].map((it) => it.read(name).field("appVersion"));
    return old?.written !== now?.written && mentions(".Chart.AppVersion") ? now?.span : undefined;
  }
  const isValues = /^(charts\/.*\/)?values\.yaml$/.test(name);
  if (isValues && compareValues(before.read(name).value, after.read(name).value) === "same") return undefined;
  if (
    !isValues &&
    !/^(templates|charts)\//.test(name) &&
    !(mentions(".Files") && mentions(name.split("/")[0] as string))
  )
    return undefined;
  const [old, now] = [before.files.get(name), after.files.get(name)];
  if (!old && !now) return versionOf(after).place.span;
  return withoutComments(old) === withoutComments(now) ? undefined : firstDifference(old, now);
}

function withoutComments(file: SourceFile | undefined): string {
  const lines = file?.text.replace(/\{\{-?\s*\/\*.*?\*\/\s*-?\}\}/gs, "").split("\n") ?? [];
  return lines
    .map((it) => it.trimEnd())
    .filter((it) => !/^\s*(#|$)/.test(it))
    .join("\n");
}
