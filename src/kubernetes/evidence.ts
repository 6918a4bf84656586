export function kubernetesSource(path: string): string {
  return `https://github.com/kubernetes/kubernetes/blob/v1.34.3/${path}`;
}
