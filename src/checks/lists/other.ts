import type { Check } from "../check.ts";
import { manifestCrdSameApply } from "../manifest-crd-same-apply.ts";
import { manifestSecretStringData } from "../manifest-secret-string-data.ts";
import { replicasFightAutoscaler } from "../replicas-fight-autoscaler.ts";
import { secretDoubleEncoded } from "../secret-double-encoded.ts";
import { secretWriteOnlyRevision } from "../secret-write-only-revision.ts";
import { sharedFieldManager } from "../shared-field-manager.ts";
import { yamlMultiDocument } from "../yaml-multi-document.ts";

export const otherChecks: readonly Check[] = [
  manifestCrdSameApply,
  manifestSecretStringData,
  replicasFightAutoscaler,
  secretDoubleEncoded,
  secretWriteOnlyRevision,
  sharedFieldManager,
  yamlMultiDocument,
];
