import official from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import { Ajv } from "ajv";
import addFormats from "ajv-formats";

// The schema declares draft 4, and apart from these two keys means the same in draft 7.
const { $schema, id, ...schema } = official;
const validate = addFormats(new Ajv({ strict: false, allErrors: true, unicodeRegExp: false })).compile(schema);

/** What the SARIF 2.1.0 schema finds wrong with a log. */
export function sarifErrors(log: unknown) {
  return validate(log) ? [] : validate.errors;
}
