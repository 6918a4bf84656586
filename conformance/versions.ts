/** What a fixture runs on unless it says otherwise. `newest` is the newest provider that every fixture has passed on. */
export const defaults = { newest: "3.1.0", kubernetes: "1.34", terraform: "1.15.5", helm: "3.1.2" } as const;

export const kubectlProviderVersion = "2.1.3";
export const openTofuVersion = "1.11.5";

export const etcdVersion = "3.4.16";
export const terragruntVersion = "1.0.6";

/** The build that stands for each Kubernetes release. */
export const kubernetesBuilds: Readonly<Record<string, string>> = {
  "1.20": "1.20.3",
  "1.21": "1.21.2",
  "1.22": "1.22.4",
  "1.24": "1.24.3",
  "1.25": "1.25.3",
  "1.29": "1.29.4",
  "1.34": "1.34.3",
};
