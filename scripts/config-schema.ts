import { toJsonSchema } from "@valibot/to-json-schema";
import { KUBERNETES_VERSION } from "../src/config/config.ts";
import { configSchema } from "../src/config/schema.ts";

/** The published form of the schema that validates the configuration file. */
export function configJsonSchema(): object {
  const schema = toJsonSchema(configSchema, {
    // An editor reads an unquoted 1.34 as a number. kubesnag reads it as written.
    overrideSchema: ({ jsonSchema }) =>
      jsonSchema.pattern === KUBERNETES_VERSION.source ? { ...jsonSchema, type: ["string", "number"] } : undefined,
  });
  return { title: "kubesnag configuration", ...schema };
}
