import type { Check } from "../check.ts";

export const tableChecks: readonly Check[] = [];
