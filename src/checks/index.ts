import { brokenReference } from "./broken-reference/index.ts";
import { claimAutoresize } from "./claim-autoresize.ts";
import { claimMultiAttach } from "./claim-multi-attach.ts";
import { claimWait } from "./claim-wait.ts";
import { cronSchedule } from "./cron-schedule.ts";
import { cronTz } from "./cron-tz.ts";
import { deletePropagation } from "./delete-propagation.ts";
import { destructiveDelete } from "./destructive-delete.ts";
import { destructiveReplace } from "./destructive-replace/index.ts";
import { helmChartVersion } from "./helm-chart-version.ts";
import { helmCrdUpgrade } from "./helm-crd-upgrade.ts";
import { helmProviderSyntax } from "./helm-provider-syntax/index.ts";
import { helmSensitiveValue } from "./helm-sensitive-value/index.ts";
import { helmSet } from "./helm-set/index.ts";
import { helmValues } from "./helm-values/index.ts";
import { ineffectiveUpdate } from "./ineffective-update/index.ts";
import { invalidObject } from "./invalid-object/index.ts";
import { jobRerun } from "./job-rerun.ts";
import { jobSuspend } from "./job-suspend.ts";
import { kubectlUnknownDocuments } from "./kubectl-unknown-documents/index.ts";
import { manifestCrdSameApply } from "./manifest-crd-same-apply/index.ts";
import { manifestEmptyValue } from "./manifest-empty-value.ts";
import { manifestNamespaceScope } from "./manifest-namespace-scope.ts";
import { manifestNoncanonicalQuantity } from "./manifest-noncanonical-quantity.ts";
import { manifestOctalMode } from "./manifest-octal-mode.ts";
import { manifestSecretStringData } from "./manifest-secret-string-data.ts";
import { manifestStatus } from "./manifest-status.ts";
import { missingDependency } from "./missing-dependency.ts";
import { nameCollision } from "./name-collision/index.ts";
import { perpetualDiff } from "./perpetual-diff/index.ts";
import { positionalCarryover } from "./positional-carryover/index.ts";
import { providerCrash } from "./provider-crash.ts";
import { providerDefault } from "./provider-default/index.ts";
import { quantityUnit } from "./quantity-unit.ts";
import { removedApiVersion } from "./removed-api-version/index.ts";
import { replicasFightAutoscaler } from "./replicas-fight-autoscaler.ts";
import { resourcesRemoval } from "./resources-removal/index.ts";
import { secretDoubleEncoded } from "./secret-double-encoded/index.ts";
import { secretWriteOnlyRevision } from "./secret-write-only-revision/index.ts";
import { sharedFieldManager } from "./shared-field-manager/index.ts";
import { silentRemoval } from "./silent-removal/index.ts";
import type { Check } from "./support/check.ts";
import { typeRename } from "./type-rename/index.ts";
import { unknownField } from "./unknown-field/index.ts";
import { unsupportedField } from "./unsupported-field/index.ts";
import { yamlMultiDocument } from "./yaml-multi-document/index.ts";

/** Sorted by id. */
export const checks: readonly Check[] = [
  brokenReference,
  claimAutoresize,
  claimMultiAttach,
  claimWait,
  cronSchedule,
  cronTz,
  deletePropagation,
  destructiveDelete,
  destructiveReplace,
  helmChartVersion,
  helmCrdUpgrade,
  helmProviderSyntax,
  helmSensitiveValue,
  helmSet,
  helmValues,
  ineffectiveUpdate,
  invalidObject,
  jobRerun,
  jobSuspend,
  kubectlUnknownDocuments,
  manifestCrdSameApply,
  manifestEmptyValue,
  manifestNamespaceScope,
  manifestNoncanonicalQuantity,
  manifestOctalMode,
  manifestSecretStringData,
  manifestStatus,
  missingDependency,
  nameCollision,
  perpetualDiff,
  positionalCarryover,
  providerCrash,
  providerDefault,
  quantityUnit,
  removedApiVersion,
  replicasFightAutoscaler,
  resourcesRemoval,
  secretDoubleEncoded,
  secretWriteOnlyRevision,
  sharedFieldManager,
  silentRemoval,
  typeRename,
  unknownField,
  unsupportedField,
  yamlMultiDocument,
];
