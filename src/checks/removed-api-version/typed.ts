import { builtInKind } from "../../kubernetes/kinds.ts";
import { rowIn } from "../../lazy-table.ts";
import type { Resource } from "../../objects/object.ts";
import { BETA_TYPES, betaBlocksOf } from "../../providers/kubernetes/beta-types.ts";
import { buildFor, schemaOfType } from "../../providers/kubernetes/schema.ts";
import { firstLineOf } from "../../source/file.ts";
import { isAtLeast } from "../../terraform/versions.ts";
import { blockedAt, type Context, type Outcome } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";
import { retype } from "../support/retype.ts";
import { reshapeBackends } from "./ingress.ts";
import { maySelectAll, selectorPremises } from "./selector.ts";
import { EMPTY_SELECTOR, HAND_OVER, NO_SUCCESSOR, stoppedServing, TITLE } from "./wording.ts";

const DIFFERENCES: Readonly<Record<string, string>> = {
  CertificateSigningRequest: ", which needs `signer_name` and `usages`",
  Ingress: ", where a backend is a `service` block with a `name` and a `port` block",
};

export function* removedInType(object: Resource, { kubernetes, isNew }: Context): Generator<Outcome> {
  const { type, kind = "", providerVersion } = object;
  const { apiVersion = "", successor } = rowIn(BETA_TYPES, type) ?? {};
  const removed = apiVersion && builtInKind(apiVersion, kind)?.removed;
  if (!removed || !isAtLeast(kubernetes, removed)) return;
  // Provider 3 has no such type, as `terraform validate` says.
  if (!successor && isAtLeast(providerVersion, "3")) return;
  const blocks = betaBlocksOf(type, object.body);
  const block = blocks?.find((it) => it.map && !it.map.repeatedBy);
  if (blocks && !block) return yield* blocks.slice(0, 1).flatMap((it) => blockedAt(it, it.map?.repeatedBy));

  const needs = successor && providerNeededFor(successor, providerVersion);
  const sentences = [
    `${stoppedServing(apiVersion, kind, removed)}, and \`${type}\` calls it${block ? ` when it has a \`${block.parent?.step}\` block` : ""}.`,
    `On ${kubernetes} the apply fails with \`the server could not find the requested resource\`.`,
    successor
      ? `Use \`${successor}\`${needs ? ` of provider ${needs} or later` : ""}${DIFFERENCES[kind] ?? ""}.`
      : NO_SUCCESSOR,
    maySelectAll(object) && EMPTY_SELECTOR,
    successor && !isNew(object) && HAND_OVER,
  ];
  const isSafe = successor && !needs && isNew(object) && keepsMeaning(object);
  yield {
    problem: "removed",
    place: object.body,
    at: firstLineOf(block?.span ?? object.blocks[0]),
    assumed: block?.assumed ?? object.assumed,
    title: TITLE,
    message: sentences.filter(Boolean).join(" "),
    fixes: isSafe ? newType(object, successor) : [],
  };
}

function newType(object: Resource, successor: string): Remedy[] {
  const intents = [...retype(object, successor), ...(object.kind === "Ingress" ? reshapeBackends(object) : [])];
  return remedy("new-type", `Use \`${successor}\``, intents, { premises: selectorPremises(object) });
}

function providerNeededFor(type: string, version: string): string | undefined {
  const build = buildFor(version);
  if (!build) return isAtLeast(version, "2") ? undefined : providerNeededFor(type, "2.0.1");
  return schemaOfType(type, build)?.addedIn;
}

/** The successor ignores a CPU target, and a signing request has other defaults. */
function keepsMeaning(object: Resource): boolean {
  const hasCpuTarget = object.body.get("spec.target_cpu_utilization_percentage").hasKey;
  return object.kind !== "CertificateSigningRequest" && !hasCpuTarget && !maySelectAll(object);
}
