import type { Check } from "../check.ts";
import { manifestEmptyValue } from "../manifest-empty-value.ts";
import { manifestNamespaceScope } from "../manifest-namespace-scope.ts";
import { manifestNoncanonicalQuantity } from "../manifest-noncanonical-quantity.ts";
import { manifestOctalMode } from "../manifest-octal-mode.ts";
import { removedApiVersion } from "../removed-api-version.ts";
import { unsupportedField } from "../unsupported-field.ts";

export const tableChecks: readonly Check[] = [
  manifestEmptyValue,
  manifestNamespaceScope,
  manifestNoncanonicalQuantity,
  manifestOctalMode,
  removedApiVersion,
  unsupportedField,
];
