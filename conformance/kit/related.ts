// Small objects for fixtures about what refers to what.
import { clusterWide } from "./objects.ts";
import { block, type Parts, resource } from "./typed.ts";

export function namespace(name = '"demo-team"', top?: string, label = "team"): string {
  return clusterWide("kubernetes_namespace_v1", { name: label, metadata: `name = ${name}`, ...(top && { top }) });
}

export function configMap(parts: Parts = {}): string {
  return resource("kubernetes_config_map_v1", { end: 'data = { level = "info" }', ...parts });
}

export function secret(parts: Parts = {}): string {
  return resource("kubernetes_secret_v1", { end: 'data = { password = "example" }', ...parts });
}

export function account(parts: Parts = {}): string {
  return resource("kubernetes_service_account_v1", parts);
}

/** Puts a typed resource into the namespace that an expression gives. */
export function within(expression: string, source: string): string {
  return source.replace('namespace = "demo"', () => `namespace = ${expression}`);
}

/** For a Pod's spec. */
export function claimVolume(name = '"app"'): string {
  return block("volume", 'name = "data"', block("persistent_volume_claim", `claim_name = ${name}`));
}

/** A call of the module in ./app. */
export function call(label: string, ...lines: readonly string[]): string {
  return block(`module "${label}"`, ['source = "./app"', ...lines].join("\n"));
}
