import type { Check } from "../check.ts";
import { destructiveReplace } from "../destructive-replace.ts";
import { ineffectiveUpdate } from "../ineffective-update.ts";
import { positionalCarryover } from "../positional-carryover.ts";
import { silentRemoval } from "../silent-removal.ts";
import { typeRename } from "../type-rename.ts";

export const changeChecks: readonly Check[] = [
  destructiveReplace,
  ineffectiveUpdate,
  positionalCarryover,
  silentRemoval,
  typeRename,
];
