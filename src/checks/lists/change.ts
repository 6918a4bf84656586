import type { Check } from "../check.ts";

export const changeChecks: readonly Check[] = [];
