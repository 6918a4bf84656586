const REPOSITORY = "https://github.com/hashicorp/terraform-provider-kubernetes";

export function providerSource(path: string): string {
  return `${REPOSITORY}/blob/v3.1.0/${path}`;
}
