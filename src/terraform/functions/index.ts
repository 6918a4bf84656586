import type { TerraformFunction } from "./arguments.ts";
import { collectionFunctions } from "./collections.ts";
import { conversionFunctions } from "./conversions.ts";
import { decoderFunctions } from "./decoders.ts";
import { encodingFunctions } from "./encodings.ts";
import { fileFunctions } from "./files.ts";
import { formatFunctions } from "./format.ts";
import { patternFunctions } from "./patterns.ts";
import { stringFunctions } from "./strings.ts";

const FUNCTIONS = new Map(
  [
    collectionFunctions,
    conversionFunctions,
    decoderFunctions,
    encodingFunctions,
    fileFunctions,
    formatFunctions,
    patternFunctions,
    stringFunctions,
  ].flatMap((table) => Object.entries(table)),
);

/** A function that is not here gives an unknown. A module may call the provider by any local name. */
export function functionNamed(name: string): TerraformFunction | undefined {
  return FUNCTIONS.get(name.replace(/^core::|^provider::[\w-]+::(?=manifest_)/, ""));
}
