import type { Check } from "../check.ts";

export const otherChecks: readonly Check[] = [];
