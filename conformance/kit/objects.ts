// Typed resources other than workloads, with the least that the provider and the server accept.
import { block, type Parts, paragraphs, replicationController, resource } from "./typed.ts";

/** A cluster-wide resource. Its label is `app`, and its name `demo-app` unless `metadata` says otherwise. */
export function clusterWide(type: string, parts: Parts = {}): string {
  const metadata = block("metadata", parts.metadata ?? 'name = "demo-app"');
  const header = `resource "${parts.type ?? type}" "${parts.name ?? "app"}"`;
  return block(header, parts.top, metadata, parts.spec && block("spec", parts.spec), parts.end);
}

export function port(number: number, body?: string): string {
  return block("port", `name = "p${number}"\nport = ${number}`, body);
}

export function service(parts: Parts = {}, ports: string = port(80)): string {
  const spec = paragraphs(parts.spec, ports);
  return resource("kubernetes_service_v1", { end: "wait_for_load_balancer = false", ...parts, spec });
}

export interface ClaimParts extends Parts {
  /** Each replaces the line of that argument. */
  readonly modes?: string;
  readonly requests?: string;
}

function claimSpec({ spec, modes, requests }: ClaimParts): string {
  const resources = block("resources", requests ?? 'requests = { storage = "10Gi" }');
  return paragraphs(modes ?? 'access_modes = ["ReadWriteOnce"]', spec, resources);
}

export function claim(parts: ClaimParts = {}): string {
  const top = paragraphs(parts.top, "wait_until_bound = false");
  return resource("kubernetes_persistent_volume_claim_v1", { ...parts, top, spec: claimSpec(parts) });
}

/** For a StatefulSet's spec. */
export function claimTemplate(parts: ClaimParts = {}): string {
  return block(
    "volume_claim_template",
    block("metadata", parts.metadata ?? 'name = "data"'),
    block("spec", claimSpec(parts)),
  );
}

/** A volume for a Pod's spec. `metadata` is a whole block. */
export function ephemeral(parts: ClaimParts = {}): string {
  const template = block("volume_claim_template", parts.metadata, block("spec", claimSpec(parts)));
  return block("volume", 'name = "scratch"', block("ephemeral", template));
}

/** For a PersistentVolume's spec. */
export function onNodes(values: string): string {
  return nested("node_affinity.required.node_selector_term.match_expressions", 'key = "zone"\noperator = "In"', values);
}

/** Blocks inside each other, by their dotted names. */
export function nested(path: string, ...parts: readonly (string | undefined)[]): string {
  return path.split(".").reduceRight((inner, name) => block(name, inner), paragraphs(...parts));
}

/** One with no Pods to wait for, and with what it needs to draw no comment. */
export function idleController(pod?: string, grace = "termination_grace_period_seconds = 30"): string {
  const metadata = 'name = "app"\nlabels = { app = "app" }';
  return replicationController({ metadata, spec: "replicas = 0", pod: paragraphs(grace, pod) });
}

/** Of the class `demo-app`, so that no claim of another trial binds it and holds up its deletion. */
export function volume(parts: Parts = {}, handle = 'volume_handle = "demo-disk"'): string {
  const source = block("persistent_volume_source", block("csi", 'driver = "csi.example.test"', handle));
  const common = 'access_modes = ["ReadWriteOnce"]\ncapacity = { storage = "10Gi" }\nstorage_class_name = "demo-app"';
  const spec = paragraphs(common, parts.spec, source);
  return clusterWide("kubernetes_persistent_volume_v1", { ...parts, spec });
}

export function storageClass(parts: Parts = {}): string {
  const top = parts.top ?? 'storage_provisioner = "csi.example.test"';
  return clusterWide("kubernetes_storage_class_v1", { ...parts, top });
}

export function subject(kind: string, name: string, body?: string): string {
  return block("subject", `kind = "${kind}"\nname = "${name}"`, body);
}

export function roleRef(name = 'name = "view"'): string {
  return block("role_ref", 'api_group = "rbac.authorization.k8s.io"\nkind = "ClusterRole"', name);
}

export function autoscaler(type: string, spec?: string): string {
  const target = block("scale_target_ref", 'api_version = "apps/v1"\nkind = "Deployment"\nname = "app"');
  return resource(type, { spec: paragraphs("max_replicas = 5", spec, target) });
}
