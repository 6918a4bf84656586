import { writeFileSync } from "node:fs";
import { configJsonSchema } from "./config-schema.ts";

writeFileSync(new URL("../docs/kubesnag.schema.json", import.meta.url), JSON.stringify(configJsonSchema(), null, 2));
