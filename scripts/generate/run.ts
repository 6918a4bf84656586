// Writes the generated tables from real API servers and provider builds. See docs/tables.md.
import { writeFile } from "node:fs/promises";
import { kubernetesBuilds } from "../../conformance/versions.ts";
import { DEFAULT_KUBERNETES } from "../../src/kubernetes/release.ts";
import { type Server, serverOf } from "./api-server.ts";
import { PROVIDER_BUILDS } from "./builds.ts";
import { kindTable } from "./kinds.ts";
import { schemaTable } from "./provider-fields.ts";
import { schemasOf } from "./provider-schema.ts";
import { shapeTable } from "./shapes.ts";

const source = new URL("../../src/", import.meta.url);

/** As text, which costs nothing until it is parsed. Each row has a line, so that a diff can be read. */
async function write(file: string, name: string, table: object): Promise<void> {
  const text = `// Written by \`npm run generate\`.\nexport const ${name}: string = \`${inLines(table, 2)}\`;\n`;
  await writeFile(new URL(file, source), text);
  console.log(`${file}: ${Math.round(text.length / 1000)} KB`);
}

function inLines(value: unknown, depth: number): string {
  if (depth === 0 || typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[\n${value.map((item) => inLines(item, depth - 1)).join(",\n")}\n]`;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{\n${entries.map(([key, item]) => `${JSON.stringify(key)}:${inLines(item, depth - 1)}`).join(",\n")}\n}`;
}

const servers = new Map<string, Server>();
for (const [release, build] of Object.entries(kubernetesBuilds)) servers.set(release, await serverOf(build));
const newest = servers.get(DEFAULT_KUBERNETES);
if (!newest) throw new Error(`conformance/versions.ts has no build of Kubernetes ${DEFAULT_KUBERNETES}`);

await write("kubernetes/generated/kinds.ts", "KINDS", kindTable(servers));
await write("kubernetes/generated/shapes.ts", "SHAPES", shapeTable(servers));
await write(
  "providers/kubernetes/generated/schema.ts",
  "SCHEMA",
  await schemaTable(PROVIDER_BUILDS, schemasOf, newest),
);
