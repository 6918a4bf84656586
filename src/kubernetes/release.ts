/** The newest Kubernetes release that the rules have been run on. */
export const DEFAULT_KUBERNETES = "1.34";
