/** Bounds on other people's input, each well above what real repositories hold. docs/limits.md lists them. */
export const LIMITS = {
  fileBytes: 4_000_000,
  nesting: 200,
  yamlValues: 250_000,
  objectValues: 300_000,
  collectionItems: 100_000,
  stringLength: 8_000_000,
  resourceInstances: 5_000,
  moduleInstances: 2_000,
  resourceSteps: 1_000_000,
  rootSteps: 3_000_000,
  reviewSteps: 8_000_000,
  stepsForEachRoot: 20_000,
  evaluationDepth: 400,
  verifyingReviews: 24,
  environments: 1_000,
  namedValues: 32,
  rootsNearVarFile: 20,
  loadRounds: 12,
} as const;

/** Past a limit, or on a cycle. Nothing in the repository can catch it, `try()` included. */
export class LimitError extends Error {}
