// The caps on how far a review searches and on how much a finding says, each from both sides.
import { expect, test } from "vitest";
import { analyse } from "../../src/review/analyse.ts";
import {
  audit,
  call,
  compare,
  configMapYaml,
  cronJob,
  cronYaml,
  hcl,
  manifest,
  request,
  rules,
  treeOf,
} from "./support.ts";

const ZONED = '"TZ=UTC 0 3 * * *"';
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const files = (count, make) => Object.fromEntries(range(count, make));
const locals = (...lines) => `locals {\n${lines.join("\n")}\n}\n`;
/** `local.v1` is `first`, and each further one is the one before it. */
const chain = (count, first) => locals(`v1 = ${first}`, ...range(count - 1, (i) => `v${i + 2} = local.v${i + 1}`));
const resource = (type, metadata, ...lines) =>
  hcl(`resource "${type}" "app" {`, ...lines, `metadata {\n${metadata}\n}\n}`);
const fixText = ({ findings }) => findings[0].fix?.edits.map(({ text }) => text).join("\n") ?? "";

test.each([
  [7, 1],
  [8, 0],
])("a custom resource's volumes %i levels down give %i findings", async (depth, count) => {
  const spec = `${"{ a = ".repeat(depth - 1)}{ volumes = [{ secret = { defaultMode = 0400 } }] }${" }".repeat(depth - 1)}`;
  const object = `{ apiVersion = "example.test/v1", kind = "Kiln", metadata = { name = "a" }, spec = ${spec} }`;
  const found = rules(await audit({ "main.tf": manifest(object) }));
  expect(found.filter((it) => it.startsWith("manifest-octal-mode"))).toHaveLength(count);
});

test.each([
  [19, 0],
  [20, 20],
])("when writer %i of an object differs, only the first 20 are rivals, and %i is reported", async (odd, reported) => {
  const lines = [
    `count = ${odd + 1}`,
    'api_version = "v1"\nkind = "ConfigMap"',
    `labels = { a = count.index == ${odd} ? "x" : "y" }`,
  ];
  const { findings } = await audit({ "main.tf": resource("kubernetes_labels", 'name = "app"', ...lines) });
  expect(findings).toMatchObject([{ rule: "shared-field-manager", address: `kubernetes_labels.app[${reported}]` }]);
});

test.each([
  [8, ["secret-double-encoded main.tf"]],
  [9, []],
])("an encoding that an unknown hides behind %i locals gives %j", async (count, expected) => {
  const secret = resource("kubernetes_secret_v1", 'name = "app"', `data = { key = local.v${count} }`);
  const text = `variable "on" {}\n${secret}${chain(count, 'var.on ? base64encode("a") : "b"')}`;
  expect(rules(await audit({ "main.tf": text }))).toEqual(expected);
});

function renamed(path, text, others = {}) {
  return compare({ ...others, [path]: text.replace("config_map_v1", "config_map") }, { [path]: text });
}

test.each([
  [5, 5],
  [6, 1],
])("a renamed block of %i instances gets %i import blocks", async (count, blocks) => {
  const text = resource("kubernetes_config_map_v1", 'name = "app-${count.index}"', `count = ${count}`);
  expect(fixText(await renamed("main.tf", text)).match(/^import \{/gm)).toHaveLength(blocks);
});

test.each([
  ["through 21 locals", 21, "a", true],
  ["of 3,900 characters", 1, "a".repeat(3900), true],
  ["of 4,001 characters", 1, "a".repeat(4001), false],
])("an import id is written out at the root only if it is short: a name %s", async (_, count, text, isWritten) => {
  const name = chain(count, `substr("\${var.name}${text}", 0, 9)`);
  const child = `variable "name" {}\n${resource("kubernetes_config_map_v1", `name = local.v${count}`)}${name}`;
  const root = { "main.tf": `variable "name" {}\n${call("./app", "name = var.name")}` };
  const result = await renamed("app/main.tf", child, root);
  expect(rules(result)).toEqual(["type-rename app/main.tf"]);
  expect(`${fixText(result)} ${result.findings[0].message}`.includes("substr(")).toBe(isWritten);
});

test.each([
  [30, true],
  [40, false],
])("when a Secret takes %i values from one map, the rest of the map is shown: %s", async (count, isShown) => {
  const data = `data = {\n${range(count, (i) => `k${i} = var.all.k${i}`).join("\n")}\n}`;
  const child = `variable "all" {}\n${resource("kubernetes_secret_v1", 'name = "app"', data)}${cronJob("var.all.schedule")}`;
  const root = (schedule) =>
    call("./app", `all = { schedule = ${schedule}, ${range(count, (i) => `k${i} = "hunter"`)} }`);
  const { findings } = await compare({ "main.tf": root('"@daily"'), "app/main.tf": child }, { "main.tf": root(ZONED) });
  expect(findings).toMatchObject([{ file: "main.tf", excerpt: [expect.not.stringContaining("hunter")] }]);
  expect(findings[0].excerpt[0].includes(ZONED)).toBe(isShown);
});

test.each([
  [2000, "main.tf"],
  [2001, "app/main.tf"],
])("a module file counts as rewritten past 2,000 new lines: with %i, the finding is in %s", async (count, file) => {
  const child = `variable "schedule" {}\n${cronJob("var.schedule")}`;
  const result = await compare(
    { "main.tf": call("./app", 'schedule = "@daily"'), "app/main.tf": child },
    {
      "main.tf": call("./app", `schedule = ${ZONED}`),
      "app/main.tf": child + range(count, (i) => `# ${i}\n`).join(""),
    },
  );
  expect(rules(result)).toEqual([`cron-tz ${file}`]);
});

test("an excerpt is the first 4 lines of a longer finding", async () => {
  const text = configMapYaml(`status:\n${range(9, (i) => `  k${i}: a\n`).join("")}`);
  const [finding] = (await audit({ "main.tf": manifest('yamldecode(file("a.yaml"))'), "a.yaml": text })).findings;
  expect([finding.endLine - finding.line + 1, finding.excerpt.length]).toEqual([10, 4]);
});

test.each([
  [5, true],
  [6, false],
])("%i further instances are named in the message: %s", async (others, areNamed) => {
  const text = cronJob(ZONED)
    .replace("{\n", `{\n  count = ${others + 1}\n`)
    .replace('= "report"', '= "report-${count.index}"');
  const [{ message }] = (await audit({ "main.tf": text })).findings;
  expect(message.includes(`report[${others}]`)).toBe(areNamed);
});

test("a message quotes at most 400 characters of a text", async () => {
  const [{ message }] = (await audit({ "a.yaml": cronYaml("x".repeat(1000)) })).findings;
  expect(message).toMatch(/x{390}/);
  expect(message).not.toMatch(/x{401}/);
});

test.each([
  ["an audit", 40, undefined],
  ["a comparison", 200, treeOf({})],
])("%s loads %i YAML files at a time", async (_, size, base) => {
  const all = files(size + 10, (i) => [`${i}.yaml`, cronYaml("0 3 * * *", `job${i}`)]);
  const [tree, reads] = [treeOf(all), []];
  const read = (entries) => reads.push(entries.length) && tree.read(entries);
  await analyse({ base, head: { ...tree, read } });
  expect(reads).toEqual([size, 10]);
});

test.each([
  [20, 0],
  [21, 1],
])("among %i other modules, the tree is asked %i times to narrow the search for callers", async (count, times) => {
  const others = files(count, (i) => [`m${i}/main.tf`, locals()]);
  const { base, head } = request(others, { "app/main.tf": cronJob(ZONED) });
  let asked = 0;
  const narrow = async () => void asked++;
  expect(rules(await analyse({ base, head: { ...head, narrow } }))).toEqual(["cron-tz app/main.tf"]);
  expect(asked).toBe(times);
});
