const REPOSITORY = "https://github.com/hashicorp/terraform-provider-kubernetes";

export function providerIssue(number: number): string {
  return `${REPOSITORY}/issues/${number}`;
}

export function providerSource(path: string): string {
  return `${REPOSITORY}/blob/v3.1.0/${path}`;
}
