import type { Release } from "../../objects/object.ts";
import { helmSource } from "../../providers/helm/provider.ts";
import { settingsOf } from "../../providers/helm/settings.ts";
import type { Check } from "../support/check.ts";
import { misreadName } from "./name.ts";
import { wrongType } from "./type.ts";
import { misreadValue } from "./value.ts";

export const helmSet: Check<Release> = {
  id: "helm-set",
  severity: "warning",
  summary: "A name or value in `set` that Helm's parser reads otherwise than it is meant",
  forms: ["helm"],
  evidence: [
    helmSource("helm/resource_helm_release.go"),
    "https://helm.sh/docs/intro/using_helm/#the-format-and-limitations-of---set",
  ],
  proofs: [
    "escape",
    "separator",
    "escape-dots",
    "bare-dot",
    "as-string",
    "drop-type",
    "pairs",
    "json",
    "braces",
    "backslash",
    "element",
    "empty-list",
    "literal",
  ],
  inspect: (release) =>
    settingsOf(release.body).flatMap((setting) => {
      const trap = misreadName(setting, release) ?? misreadValue(setting) ?? wrongType(setting, release);
      // No message quotes a value, since any may be a secret.
      return trap ? { ...trap, isDiscreet: true } : [];
    }),
};
