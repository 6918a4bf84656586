import { baseOf } from "../../changes/change.ts";
import { isImmutable } from "../../changes/secret-edits.ts";
import type { KubectlResource, Resource, TypedResource } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { isOwnText } from "../../objects/positions.ts";
import { api } from "../../objects/view.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { firstLineOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Check, Context, Trap } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { type Encoding, encodingsIn } from "./encodings.ts";
import { dropCall, moveToBinary } from "./fixes.ts";

const TYPES = /^kubernetes_secret(_v1|_v1_data)?$/;
/** A key that says so is meant to hold base64 text. */
const MEANT = /(^|[^a-z])(b|base_?)64($|[^a-z\d])|[a-z]B(ase)?64($|[A-Z])|(^|[^A-Z])(B|BASE_?)64($|[^A-Z\d])/;

export const secretDoubleEncoded: Check<TypedResource | KubectlResource> = {
  id: "secret-double-encoded",
  severity: "warning",
  summary: "`base64encode` or `filebase64` where a Secret takes plain text",
  forms: ["typed", "kubectl"],
  supersedes: ["invalid-object"],
  evidence: [providerSource("kubernetes/resource_kubernetes_secret_v1.go")],
  proofs: ["drop-call", "rename-map", "rename-write-only", "move-entry", "docker-config"],

  *inspect(object, context) {
    if (object.form === "kubectl" ? !isKind(object, "Secret") : !TYPES.test(object.type)) return;
    for (const { place: data, encoding: takes } of api(object).secretMaps()) {
      if (data.isAbsent || takes !== "plain") continue;
      const encodings = encodingsIn(object, data).filter(({ place }) => !MEANT.test(String(place.step)));
      const files = encodings.filter(({ name }) => name === "filebase64");
      const move = files.length > 0 ? fileFixes(object, data, files, context) : [];
      for (const encoding of encodings) {
        const fixes = encoding.name === "filebase64" ? move : dropCall(encoding);
        yield {
          ...describe(object, data, encoding),
          fixes: isImmutable(object) && !context.isNew(object) ? [] : fixes,
        };
      }
    }
  },
};

function fileFixes(secret: Resource, data: Cursor, files: readonly Encoding[], { changes }: Context): Remedy[] {
  return secret.form === "typed" && secret.kind === "Secret"
    ? moveToBinary(secret, data, files, baseOf(secret, changes))
    : [];
}

function describe(secret: Resource, data: Cursor, { place, name, call }: Encoding): Trap {
  const type = secret.body.field("type").string;
  const isChecked =
    /^\.docker(configjson|cfg)$/.test(String(place.step)) && type === `kubernetes.io/${String(place.step).slice(1)}`;
  const subject = place === data ? "each value" : code(String(place.step));
  const harm = isChecked
    ? "The API server then finds no JSON in it, and the apply fails."
    : "The apply succeeds, and a workload reads base64 text instead of the value.";
  const [encoder, binary] = secret.form === "typed" ? ["provider", `binary_${data.step}`] : ["API server", "data"];
  const forFiles = secret.kind === "Secret" ? `Move it to \`${binary}\`, which takes base64` : "Use `file`";
  const wayOut = name === "filebase64" ? forFiles : "Drop the call";
  return {
    problem: name,
    place,
    ...((place === data || !place.entry) && isOwnText(secret, call) && { at: firstLineOf(call) }),
    severity: isChecked ? "error" : "warning",
    title: "The Secret's value is encoded twice",
    message: `The ${encoder} encodes \`${data.step}\` itself, so \`${name}\` encodes ${subject} twice. ${harm} ${wayOut}${isChecked ? "" : ", unless the program expects base64"}.`,
    assumed: data.assumed,
  };
}
