import { expect, test } from "vitest";
import { audit, compare, cronJob, cronYaml, deployment, LIMITED, manifest, reasons, rules } from "./support.ts";

const IGNORE = "kubesnag-ignore cron-tz: the cluster is old";
const typed = cronJob('"TZ=UTC 0 3 * * *"');
const plain = cronYaml("TZ=UTC 0 3 * * *");
const above = (text, marker, comment = `# ${IGNORE}`) =>
  text.replace(new RegExp(`^(?=.*${marker})`, "m"), `${comment}\n`);

test.each([
  ["on the line", { "main.tf": typed.replace('* *"', `* *" # ${IGNORE}`) }],
  ["above the line", { "main.tf": above(typed, "schedule") }],
  ["above another comment", { "main.tf": above(typed, "schedule", `// ${IGNORE}\n// Nightly.`) }],
  ["above a block around it", { "main.tf": above(typed, "spec") }],
  ["above the resource", { "main.tf": above(typed, "resource", `/* ${IGNORE} */`) }],
  ["among other rules", { "main.tf": above(typed, "schedule", "# kubesnag-ignore job-suspend, cron-tz: both") }],
  ["with CRLF", { "main.tf": above(typed, "schedule").replaceAll("\n", "\r\n") }],
  ["on a YAML line", { "cron.yaml": plain.replace("* * *", `* * * # ${IGNORE}`) }],
  ["above a YAML document", { "cron.yaml": above(plain, "apiVersion") }],
])("an ignore comment works %s", async (_, files) => {
  const result = await compare({}, files);
  expect(rules(result)).toEqual([]);
  expect(result.addedIgnores).toContainEqual(
    expect.objectContaining({ rule: "cron-tz", reason: expect.stringMatching(/^(the cluster is old|both)$/) }),
  );
});

test.each([
  ["for another rule", above(typed, "schedule", "# kubesnag-ignore job-suspend: no")],
  ["above another block", above(typed, "metadata")],
  ["before a blank line", above(typed, "resource", `# ${IGNORE}\n`)],
  ["in a string", typed.replace('"report" {', '"a # kubesnag-ignore cron-tz: no" {')],
])("an ignore comment does nothing %s", async (_, text) => {
  expect(rules(await audit({ "main.tf": text }))).toEqual(["cron-tz main.tf"]);
});

test("a removed block is ignored by a comment in its place", async () => {
  const head = deployment("\n# kubesnag-ignore resources-removal: cleared by hand");
  expect(rules(await compare({ "main.tf": deployment(LIMITED) }, { "main.tf": head }))).toEqual([]);
});

test("a deleted resource is ignored by a new comment that stands by itself", async () => {
  const base = {
    "main.tf": manifest('{ apiVersion = "batch/v1", kind = "Job", metadata = { name = "a", namespace = "b" } }'),
  };
  expect(rules(await compare(base, { "main.tf": "" }))).toEqual(["delete-propagation main.tf"]);
  expect(rules(await compare(base, { "main.tf": "# kubesnag-ignore delete-propagation: deleted by hand\n" }))).toEqual(
    [],
  );
});

test("an ignore that only moves is not listed, and one that goes brings its finding back", async () => {
  const base = { "main.tf": above(typed, "schedule") };
  expect((await compare(base, { "main.tf": undefined, "cron.tf": base["main.tf"] })).addedIgnores).toEqual([]);
  expect(rules(await compare(base, { "main.tf": typed }))).toEqual(["cron-tz main.tf"]);
});

test("settings switch rules off, change severities and leave paths out", async () => {
  const files = { "main.tf": typed, "vendor/a/cron.yaml": plain, "vendor/broken.tf": "{" };
  const result = await audit(files, { settings: { ignore: ["vendor"], rules: { "cron-tz": "notice" } } });
  expect(result.findings).toMatchObject([{ file: "main.tf", severity: "notice" }]);
  expect(reasons(result)).toEqual([]);
  expect(rules(await audit(files, { settings: { rules: { "cron-tz": "off" } } }))).toEqual([]);
});
