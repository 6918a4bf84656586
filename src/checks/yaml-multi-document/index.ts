import { rewrite } from "../../edit/intent.ts";
import { providerAtLeast, type Resource } from "../../objects/object.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { firstLineOf, type Span, textOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import { firstFault } from "../../value/unknown.ts";
import type { YamlFault } from "../../value/value.ts";
import type { Check, Context } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";
import { USE_DATA_SOURCE, unreadDocuments } from "./unread.ts";

const TITLES: Readonly<Record<YamlFault["kind"], string>> = {
  several: "The decoder takes one YAML document, and gets more",
  empty: "`split` leaves a part with no YAML document",
  cut: "`split` also cuts at dashes that separate nothing",
};

export const yamlMultiDocument: Check<Resource> = {
  id: "yaml-multi-document",
  severity: "error",
  summary: "Several YAML documents where one is read, or a `split` that cuts in the wrong place",
  forms: ["typed", "manifest", "kubectl", "helm"],
  evidence: [providerSource("internal/framework/provider/functions/decode.go")],
  proofs: [
    "several",
    "empty",
    "cut",
    "delete-marker",
    "decode-multi",
    "split-at-lines",
    "second-body",
    "second-values",
    "blank-body",
    "list",
  ],

  *inspect(object, context) {
    const fault = object.module.run.hasYamlFault ? faultIn(object) : undefined;
    if (!fault) return yield* unreadDocuments(object);
    const { kind, call, dashes } = fault;
    yield {
      problem: kind,
      place: object.body,
      at: firstLineOf(changesOnlyData(context, dashes) ? dashes : call),
      related: [dashes],
      explainsUnknowns: true,
      stopsPlan: kind !== "cut" && !object.body.variesWith,
      title: TITLES[kind],
      message: `${harm(fault)} ${wayOut(fault, object)}`,
      fixes: deleteMarker(fault, object),
    };
  },
};

function faultIn({ arguments: own, repeatedBy, module }: Resource): YamlFault | undefined {
  const loops = [...module.callers.map(({ instance }) => instance.repeatedBy), repeatedBy];
  return [...loops, own.value].map((value) => value && firstFault(value)).find(Boolean);
}

/** Whether the change is to the YAML file, and to no Terraform file of the root. */
function changesOnlyData({ root, base }: Context, dashes: Span): boolean {
  if (!base?.run || !root.run) return false;
  const [before = [], after = []] = [base.run, root.run].map(({ modules }) =>
    [...modules.values()].flatMap((module) => module?.files ?? []),
  );
  const isSame = before.length === after.length && before.every(({ text }, index) => text === after[index]?.text);
  return isSame && dashes.file.side === "head";
}

function harm({ kind, dashes, isSpare, call }: YamlFault): string {
  const where = `line ${dashes.file.lineAt(dashes.start)} of ${code(dashes.file.path)}`;
  if (kind === "cut") {
    return `It cuts at the dashes on ${where}, which are no document marker. The parts fail to decode, which blocks the whole plan, or they decode with a value cut short.`;
  }
  if (kind === "empty") {
    return `The \`---\` on ${where} has no document on one side. Decoding that part fails, which blocks the whole plan.`;
  }
  const error = /^[\w:]*yamldecode/.test(textOf(call)) ? " with `unexpected extra content after value`" : "";
  return `The \`---\` on ${where} starts a second document${isSpare ? ", even with nothing after it" : ""}. The call fails${error}, which blocks the whole plan.`;
}

function wayOut({ kind, isSpare }: YamlFault, object: Resource): string {
  if (isSpare) return "Delete that line.";
  if (object.form === "kubectl") return USE_DATA_SOURCE;
  const atLines = '`split("\\n---\\n", …)`';
  if (object.form === "helm" || !providerAtLeast(object, "2.28.0")) {
    return kind === "cut"
      ? `Cut at whole lines, with ${atLines}.`
      : `Give each document its own file, or use \`for_each\` over ${atLines}.`;
  }
  const multi = "`provider::kubernetes::manifest_decode_multi(…)`";
  const caution = "drops the final newline of a block scalar that ends a document";
  return kind === "cut"
    ? `Use ${multi} or ${atLines}; either ${caution}.`
    : `Give each document its own file, or use \`for_each\` over ${multi}, which changes the resource's address and ${caution}.`;
}

function deleteMarker({ isSpare, dashes: { file, start } }: YamlFault, { body }: Resource): Remedy[] {
  const number = file.lineAt(start);
  if (!isSpare || file.line(number).trim() !== "---") return [];
  const line = file.span({ start: file.lineSpan(number).start, end: file.lineSpan(number + 1).start });
  return remedy("delete-marker", "Delete the spare `---`", [rewrite(line, "", body)]);
}
