import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import published from "../../docs/kubesnag.schema.json" with { type: "json" };
import { configJsonSchema } from "../../scripts/config-schema.ts";
import { parseConfig } from "../../src/config/parse.ts";

const validate = new Ajv({ allowUnionTypes: true }).compile(published);

test("the published schema is current; `npm run schema` rewrites it", () => {
  expect(published).toEqual(configJsonSchema());
});

test("the schema and kubesnag both accept the documented example", () => {
  const page = readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8");
  const example = /```yaml\r?\n(.*?)```/s.exec(page)?.[1] ?? "";
  expect(validate(parse(example))).toBe(true);
  expect(Object.keys(parseConfig(example, "example"))).toHaveLength(Object.keys(published.properties).length);
});

test.each([{ rules: { "cron-tx": "off" } }, { failOn: "never" }, { "kubernetes-version": "latest" }])(
  "the schema refuses %j",
  (config) => expect(validate(config)).toBe(false),
);
