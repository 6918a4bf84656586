import { setLiteral } from "../edit/intent.ts";
import type { KubectlResource, KubeObject, ManifestResource } from "../objects/object.ts";
import { isBuiltIn, isKind } from "../objects/object.ts";
import { podSpec } from "../objects/workload.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { textOf } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Check, Context, Trap } from "./support/check.ts";
import { remedy } from "./support/remedy.ts";

const MODES = ["*.*.defaultMode", "*.*.items.*.mode", "*.projected.sources.*.*.items.*.mode"];
const LARGEST_MODE = 0o777;
/** Their decimal forms pass for octal, so `0420` may be a 0644 with a stray zero. */
const USUAL_MODES = [0o400, 0o644, 0o777];
/** How deep a custom resource keeps its pod templates. */
const SEARCH_DEPTH = 7;

export const manifestOctalMode: Check<ManifestResource | KubectlResource> = {
  id: "manifest-octal-mode",
  severity: "warning",
  summary: "A file mode with a leading zero, which Terraform reads as decimal",
  forms: ["manifest", "kubectl"],
  supersedes: ["invalid-object"],
  evidence: [providerSource("manifest/morph/morph.go")],
  proofs: ["decimal"],

  *inspect(object, context) {
    const lists = isBuiltIn(object) ? (podSpec(object)?.select("volumes") ?? []) : volumesIn(object.body.field("spec"));
    for (const place of lists.flatMap((volumes) => MODES.flatMap((pattern) => volumes.select(pattern)))) {
      const digits = misreadDigits(place);
      // A `kubectl_manifest` sends text as text, which is no mode at all.
      const isText = object.form === "kubectl" && place.value?.kind === "scalar" && place.value.value === digits;
      if (digits && !isText) yield misread(object, place, digits, context);
    }
  },
};

function volumesIn(place: Cursor, depth: number = SEARCH_DEPTH): Cursor[] {
  if (place.step === "volumes") return [place];
  if (depth === 0 || (place.value?.kind !== "map" && place.value?.kind !== "list")) return [];
  return place.select("*").flatMap((member) => volumesIn(member, depth - 1));
}

/** The mode as it is written, if that looks octal and was read as decimal. */
function misreadDigits({ value, number }: Cursor): string | undefined {
  if (value?.kind !== "scalar") return undefined;
  const written = typeof value.value === "string" ? value.value : (value.decodedFrom ?? textOf(value.at));
  return /^0+[1-7][0-7]{1,3}$/.test(written) && Number(written) === number ? written : undefined;
}

function misread(object: KubeObject, place: Cursor, digits: string, { isNew }: Context): Trap {
  const [read, meant] = [Number(digits), Number.parseInt(digits, 8)];
  const isRefused = read > LARGEST_MODE;
  const isAmbiguous = USUAL_MODES.includes(read);
  const mode = `0${read.toString(8).padStart(3, "0")}`;
  const harm = isRefused
    ? "That is beyond the largest mode, so Kubernetes refuses it."
    : `The files get mode ${mode}, without any error.`;
  const isFrozen = isKind(object, "Job", "Pod") && !isRefused && !isNew(object);
  const ways = [
    meant > LARGEST_MODE
      ? "Write a mode up to 0777, in decimal."
      : `Write \`${meant}\`, which is that mode in decimal.`,
    isAmbiguous && `If ${mode} is what is meant, write \`${read}\`.`,
    isFrozen && `An applied ${object.kind} must be replaced for that.`,
  ];
  const isSafe = !isAmbiguous && !isFrozen && meant <= LARGEST_MODE;
  return {
    problem: "decimal",
    place,
    severity: isRefused ? "error" : "warning",
    title: "Terraform reads this file mode as decimal",
    message: `Terraform reads ${code(digits)} as the decimal number ${read}, not as octal. ${harm} ${ways.filter(Boolean).join(" ")}`,
    fixes: isSafe ? remedy("decimal", `Write \`${meant}\``, [setLiteral(place, meant)]) : [],
  };
}
