import { cached } from "../cached.ts";
import { builtInKind } from "../kubernetes/kinds.ts";
import type { KubeObject } from "./object.ts";
import { isKind } from "./object.ts";
import type { Root } from "./root.ts";

const customScopes = cached(scopesDefinedIn);

/** Undefined for a custom kind whose CRD is not in the root. */
export function isNamespaced({ apiVersion, kind }: KubeObject, root: Root): boolean | undefined {
  const builtIn = builtInKind(apiVersion, kind);
  if (builtIn || !apiVersion || !kind) return builtIn?.namespaced;
  const scope = customScopes(root).get(`${apiVersion.split("/")[0]} ${kind}`);
  return scope === "Namespaced" || scope === "Cluster" ? scope === "Namespaced" : undefined;
}

function scopesDefinedIn({ objects }: Root): Map<string, string | undefined> {
  const scopes = new Map<string, string | undefined>();
  for (const { body } of objects.filter((it) => isKind(it, "CustomResourceDefinition"))) {
    const [key, scope] = [
      `${body.get("spec.group").string} ${body.get("spec.names.kind").string}`,
      body.get("spec.scope").string,
    ];
    scopes.set(key, scopes.has(key) && scopes.get(key) !== scope ? undefined : scope);
  }
  return scopes;
}
