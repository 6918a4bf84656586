export const TITLE = "Kubernetes no longer serves this API version";

export const HAND_OVER =
  "If it has been applied, do not just edit it: forget it with a `removed` block, and `import` it under a new address.";

export const NEW_LABEL =
  "If it has been applied, do not just edit it: give the resource a new label, and forget the old one with a `removed` block.";
export const NO_SUCCESSOR = "Nothing serves this kind any more: Pod Security Admission took its place.";

export const EMPTY_SELECTOR = "Mind that an empty `selector` matched no Pod, and in `policy/v1` matches all of them.";

/** Its arguments come from the tables, not from the repository. It is the start of a sentence. */
export function stoppedServing(apiVersion: string, kind: string, release: string): string {
  return `Kubernetes stopped serving ${kind} in \`${apiVersion}\` with ${release}`;
}
