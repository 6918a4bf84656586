import { describe, expect, test } from "vitest";
import {
  audit,
  compare,
  configMapYaml,
  cronJob,
  cronYaml,
  deployment,
  FRAGMENTS,
  fixed,
  LIMITED,
  manifest,
  places,
  reasons,
  rules,
} from "./support.ts";

const PREFIXED = "TZ=UTC 0 3 * * *";
const changes = {
  "a removed block": [{ "main.tf": deployment(LIMITED) }, { "main.tf": deployment() }],
  "a typed schedule": [{}, { "main.tf": cronJob(`"${PREFIXED}"`) }],
  "the first line": [{}, { "main.tf": cronJob('"@daily"').replace("_v1", "") }],
  "the last line of plain YAML": [{}, { "cron.yaml": cronYaml(PREFIXED) }],
  "the last line of decoded YAML": [
    {},
    { "main.tf": manifest('yamldecode(file("app.yaml"))'), "app.yaml": configMapYaml("status: {}\n") },
  ],
  "the first line of decoded YAML": [
    {},
    { "main.tf": manifest('yamldecode(file("app.yaml"))'), "app.yaml": `status: {}\n${configMapYaml()}` },
  ],
  "a heredoc": [{}, { "main.tf": manifest(`yamldecode(<<YAML\n${configMapYaml("status: {}\n")}YAML\n)`) }],
};
const savings = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a byte order mark": (text) => `\uFEFF${text}`,
  "no final newline": (text) => text.replace(/\n$/, ""),
  tabs: (text, path) =>
    path.endsWith(".tf") && !text.includes("<<")
      ? text.replace(/^( {2})+/gm, (it) => "\t".repeat(it.length / 2))
      : text,
  "non-ASCII text": (text) => text.replace(/(web|report|app)(?=")|(?<=name: )\w+/g, "$&-größe-😀"),
  "all at once": (text) => `\uFEFF${text.replace(/\n$/, "").replaceAll("\n", "\r\n")}`,
};
const each = (files, save) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text, path)]));

describe.each(Object.entries(changes))("%s", (_, [base, head]) => {
  test.each(Object.entries(savings))(
    "with %s gives the same finding, and the fix keeps those bytes",
    async (_name, save) => {
      const [clean, saved] = [await compare(base, head), await compare(each(base, save), each(head, save), FRAGMENTS)];
      expect(clean.findings).toHaveLength(1);
      expect(places(saved)).toEqual(places(clean));
      const expected = each(await fixed(base, head), save);
      expect(Object.keys(expected)).toHaveLength(1);
      expect(await fixed(each(base, save), each(head, save), FRAGMENTS)).toEqual(expected);
    },
  );
});

describe("YAML", () => {
  const item = cronYaml(PREFIXED)
    .replace(/^(?=.)/gm, "    ")
    .replace("    ", "  - ");

  test.each([
    ["a path with spaces, and .yml", "my jobs/night ly.yml", cronYaml(PREFIXED), 6],
    ["empty documents", "a.yaml", `---\n---\n# Nothing.\n---\n${cronYaml(PREFIXED)}---\n`, 10],
    ["kind: List", "a.yaml", `apiVersion: v1\nkind: List\nitems:\n${item}`, 9],
    [
      "a merge key",
      "a.yaml",
      `x: &base\n  schedule: ${PREFIXED}\n${cronYaml("x").replace("schedule: x", "<<: *base")}`,
      2,
    ],
    ["an alias", "a.yaml", `x: &at ${PREFIXED}\n${cronYaml("*at")}`, 7],
    [
      "a quoted scalar that goes on with too little indentation",
      "a.yaml",
      `${cronYaml(PREFIXED)}  note: 'one\n  two'\n`,
      6,
    ],
    ["a flow collection that does", "a.yaml", `${cronYaml(PREFIXED)}  args: [\n  "a",\nb]\n  more: "x"# comment\n`, 6],
    [
      "JSON",
      "a.yaml",
      JSON.stringify({ apiVersion: "batch/v1", kind: "CronJob", spec: { schedule: PREFIXED } }, null, "\t"),
      5,
    ],
  ])("%s", async (_, path, text, line) => {
    const result = await audit({ [path]: text }, FRAGMENTS);
    expect(places(result)).toEqual([`cron-tz ${path}:${line}`]);
    expect(reasons(result)).toEqual([]);
  });

  test("a fix never changes an anchor's other users", async () => {
    const text = `x: &at ${PREFIXED}\n${cronYaml("*at")}`;
    expect((await fixed({}, { "a.yaml": text }))["a.yaml"] ?? text).toContain(`x: &at ${PREFIXED}\n`);
  });

  test("templates are listed as such, and other YAML not at all", async () => {
    const result = await audit({
      "chart/templates/cron.yaml": cronYaml("{{ .Values.schedule | quote }}"),
      "deploy/cron.yaml": `{% if nightly %}\n${cronYaml(PREFIXED)}{% endif %}\n`,
      "mkdocs.yml": "nav: [unclosed",
    });
    expect(reasons(result)).toEqual(["chart/templates/cron.yaml: Helm template", "deploy/cron.yaml: template"]);
  });

  test("a document that moves to another file is not new", async () => {
    expect(
      rules(await compare({ "a.yaml": cronYaml(PREFIXED) }, { "a.yaml": undefined, "b.yaml": cronYaml(PREFIXED) })),
    ).toEqual([]);
  });

  test("the same name in another file does not excuse a new trap", async () => {
    const base = { "dev.yaml": cronYaml(PREFIXED), "prod.yaml": cronYaml("0 3 * * *") };
    const result = await compare(base, {
      "dev.yaml": `${cronYaml(PREFIXED)}# Edited.\n`,
      "prod.yaml": cronYaml(PREFIXED),
    });
    expect(rules(result)).toEqual(["cron-tz prod.yaml"]);
  });
});
