import type { Provider } from "../../terraform/requirements.ts";
export const KUBECTL_TYPE = "kubectl_manifest";

/** The two forks read, replace and delete alike. */
export const KUBECTL_PROVIDER: Provider = {
  name: "kubectl",
  sources: ["alekc/kubectl", "gavinbunney/kubectl"],
  releases: ["1.19.0", "2.1.3"],
};

export function kubectlSource(path: string): string {
  return `https://github.com/alekc/terraform-provider-kubectl/blob/v2.1.3/${path}`;
}
