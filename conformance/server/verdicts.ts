import { stringify } from "yaml";
import { analyse } from "../../src/review/analyse.ts";
import type { DetailedFinding } from "../../src/review/result.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";
import type { Texts } from "../cases.ts";
import type { KubeObject } from "../kit/fixture.ts";
import { loads } from "../kit/manifests.ts";
import { type Api, ApiError, type Target } from "../lab/api.ts";

/** A create is plain YAML that kubectl sends. An update is a `kubernetes_manifest`, which is applied server-side. */
export type Operation = "create" | "update";

/** The rules that say that the server refuses something. */
const REFUSING = /^(invalid-object|unknown-field|ineffective-update|cron-schedule|cron-tz|removed-api-version)$/;

/** These rest on other objects or on the cluster's settings, which no file shows. */
const OF_THE_CLUSTER =
  /no PriorityClass with|RuntimeClass ".*" not found|serviceaccount ".*" not found|failed to allocate IP|not configured on this cluster|already allocated|already exists/;

/** The server's reason for refusing the edited sample, or "" if it takes it. Undefined if the cluster's state decides. */
export async function serverVerdict(
  api: Api,
  operation: Operation,
  sample: KubeObject,
  edited: KubeObject,
): Promise<string | undefined> {
  try {
    if (operation === "update") await apply(api, edited, "&dryRun=All");
    else {
      // kubectl finds the path by the edited kind, which may be another that exists.
      const path = await api.path({
        ...targetOf(sample),
        kind: edited.kind,
        apiVersion: edited.apiVersion,
        name: undefined,
      });
      await api.send("POST", `${path}?dryRun=All&fieldValidation=Strict`, edited);
    }
    return hasImpossibleNodePort(edited) || isEmptiedAutoscaler(edited) ? undefined : "";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return OF_THE_CLUSTER.test(error.message) ? undefined : error.message;
  }
}

/** A dry run of an update allocates no port, and so does not find one out of range. */
function hasImpossibleNodePort(object: KubeObject): boolean {
  const ports = JSON.stringify(object).matchAll(/odePort":(-?\d+)/g);
  return [...ports].some(([, port]) => port !== "0" && (Number(port) < 30_000 || Number(port) > 32_767));
}

/** The server refuses this update until the controller has written a status through v2, and then keeps the old values. */
function isEmptiedAutoscaler({ apiVersion, spec }: KubeObject): boolean {
  return apiVersion === "autoscaling/v1" && (spec?.maxReplicas === undefined || spec.scaleTargetRef === undefined);
}

export function targetOf({ apiVersion, kind, metadata }: KubeObject): Target {
  return { apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
}

export async function apply(api: Api, object: KubeObject, query = ""): Promise<void> {
  const path = await api.path(targetOf(object));
  await api.send("PATCH", `${path}?fieldManager=Terraform&force=true${query}`, object, "application/apply-patch+yaml");
}

/** What kubesnag says against the edited sample, or "". `others` are files that lie beside it. */
export async function ownVerdict(
  operation: Operation,
  sample: KubeObject,
  edited: KubeObject,
  release: string,
  others: Texts,
): Promise<string> {
  const filesOf = (object: KubeObject): Texts => ({
    ...others,
    "object.yaml": stringify(object, { version: "1.1", lineWidth: 0 }),
    ...(operation === "update" && { "main.tf": loads("object.yaml") }),
  });
  const request = {
    base: memoryTree(operation === "update" ? filesOf(sample) : others),
    head: memoryTree(filesOf(edited)),
    settings: { kubernetesVersion: release },
  };
  const { findings, failedRules } = await analyse(request, { onlyPrinted: true });
  if (failedRules.length > 0) throw new Error(`${failedRules} failed on ${JSON.stringify(edited)}`);
  const isRefusal = ({ rule, severity, message }: DetailedFinding): boolean =>
    (REFUSING.test(rule) && !/never runs|cannot create its Pods/.test(message)) ||
    (rule === "quantity-unit" && severity === "error");
  return findings.find(isRefusal)?.message ?? "";
}
