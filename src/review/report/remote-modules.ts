import type { Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";
import { constantOf } from "../../syntax/hcl/query.ts";
import { feedsOf } from "../../terraform/feeds.ts";
import type { Declaration } from "../../terraform/module.ts";
import { argumentOf, spanOf } from "../../terraform/module.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import type { Sides } from "../load/units.ts";
import type { ChangedLines } from "../scope/changed-lines.ts";

const KUBERNETES_WORDS = /kube|k8s|k3s|helm|namespace|irsa|argo|flux|(^|[^a-z])(eks|gke|aks|oke|rke2?|doks)([^a-z]|$)/i;
/** In the registry, the last part of a module's address names the provider that it is written for. */
const OTHER_PROVIDER =
  /^([\w.-]+\/)?[\w-]+\/[\w-]+\/(aws|google|azurerm|azure|azuread|oci|alicloud|null|random|github|cloudflare|datadog)(\/\/.*)?$/;
const OTHER_SERVICE =
  /(^|[^a-z])(acm|aws|bucket|cloudfront|dns|dynamodb|ec2|ecr|elasticache|iam|kms|lambda|rds|route53|s3|sns|sqs|vnet|vpc|waf)([^a-z]|$)/i;

/** A call of a module that is not in the tree. */
export interface RemoteCall {
  readonly name: string;
  readonly at: Span;
}

/** The calls of remote modules that a change adds, edits, feeds or deletes, and that may manage Kubernetes objects. */
export function changedRemoteCalls({ base, head }: Sides, changedLines: ChangedLines): RemoteCall[] {
  const [before = [], after = []] = [base, head].map((root) => root?.modules.flatMap(remoteCallsIn));
  const kept = new Set(after.map(({ address }) => address));
  const isChanged = ({ instance, at }: Call): boolean =>
    changedLines.touches(at) || feedsOf(instance, [at]).some(({ span }) => changedLines.touches(span));
  return [...after.filter(isChanged), ...(head ? before.filter(({ address }) => !kept.has(address)) : [])];
}

interface Call extends RemoteCall {
  readonly instance: ModuleInstance;
  readonly address: string;
}

function remoteCallsIn(instance: ModuleInstance): Call[] {
  return [...instance.module.calls]
    .filter(([name, call]) => !instance.calledModule(name)?.files.length && isCallOfInterest(call))
    .map(([name, [call]]) => ({ name: `module.${name}`, at: spanOf(call), instance, address: instance.prefix + name }));
}

function isCallOfInterest(call: Declaration): boolean {
  const providers = argumentOf(call, "providers");
  if (providers && KUBERNETES_WORDS.test(textOf(spanOf(providers)))) return true;
  return mayManageKubernetes(String(constantOf(argumentOf(call, "source")?.node.value)));
}

/** False only where a module's source plainly names something else. */
export function mayManageKubernetes(source: string): boolean {
  return KUBERNETES_WORDS.test(source) || !(OTHER_PROVIDER.test(source) || OTHER_SERVICE.test(source));
}
