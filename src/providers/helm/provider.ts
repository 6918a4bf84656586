import type { Provider } from "../../terraform/requirements.ts";
export const RELEASE_TYPE = "helm_release";

export const HELM_PROVIDER: Provider = {
  name: "helm",
  sources: ["hashicorp/helm", "opentofu/helm"],
  releases: ["1.3.2", "2.17.0", "3.0.2", "3.1.2"],
};

export function helmSource(path: string): string {
  return `https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/${path}`;
}
