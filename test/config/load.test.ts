import { expect, test } from "vitest";
import { configFrom, loadConfig } from "../../src/config/load.ts";
import { InputError } from "../../src/errors.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";

const load = (text: string) => loadConfig(memoryTree({ ".github/kubesnag.yml": text }));

const FULL = `rules:
  cron-tz: off
  job-suspend: notice
ignore: ["vendor/**", 2024]
fail-on: warning
kubernetes-version: 1.30
provider-version: 2.30.0
resolve-threads: true
`;

test.each([
  ["clean", FULL],
  ["with a byte order mark, CRLF and no final newline", `\uFEFF${FULL.trimEnd().replaceAll("\n", "\r\n")}`],
  ["as YAML 1.1", `%YAML 1.1\n---\n${FULL}`],
])("reads 1.30 and off as written: %s", async (_, text) => {
  expect(await load(text)).toEqual({
    rules: { "cron-tz": "off", "job-suspend": "notice" },
    ignore: ["vendor/**", "2024"],
    failOn: "warning",
    kubernetesVersion: "1.30",
    providerVersion: "2.30.0",
    resolveThreads: true,
  });
});

test.each(["", "# nothing yet\n", "rules:\n  # cron-tz: off\nignore:\n"])("%j sets nothing", async (text) => {
  expect(await load(text)).toEqual({});
});

test("only a named file has to exist", async () => {
  const tree = memoryTree({ "ci/snag.yml": "fail-on: never" });
  expect(await loadConfig(tree)).toEqual({});
  expect(await loadConfig(tree, "./ci/snag.yml")).toEqual({ failOn: "never" });
  await expect(loadConfig(tree, "nope.yml")).rejects.toThrow("nope.yml: the configuration file does not exist");
});

test.each([
  ["ignore: []\nfail_on: never", '2: unknown key "fail_on"; did you mean "fail-on"?'],
  ["rules:\n  cron-tx: off", '2: unknown rule "cron-tx"; did you mean "cron-tz"?'],
  ["rules:\n  constructor: off", '2: unknown rule "constructor"'],
  ["rules:\n  cron-tz: false", "2: rules.cron-tz must be error, warning, notice or off"],
  ["rules: [cron-tz]", "1: rules must be a map from rule to severity"],
  ["ignore: vendor/**", '1: ignore must be a list of globs, not "vendor/**"'],
  ["ignore:\n  - a\n  - {}", "3: ignore.1 must be a glob"],
  ["kubernetes-version: latest", '1: kubernetes-version must be a version such as 1.34, not "latest"'],
  ["provider-version: 2.30", '1: provider-version must be a full version such as 2.38.0, not "2.30"'],
  ["resolve-threads: yes", '1: resolve-threads must be true or false, not "yes"'],
  ["just words", "1: the file must be a map of settings"],
  ["- fail-on: never", "1: the file must be a map of settings"],
  ["fail-on: never\nfail-on: error", "2: Map keys must be unique"],
  ["fail-on: never\n---\nignore: []", "2: only one YAML document is allowed"],
  ["ignore:\n  - **/vendor", "2: a glob that starts with * needs quotes"],
])("refuses %j in one line", async (text, message) => {
  const error = await load(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(`.github/kubesnag.yml:${message}`);
  expect(error.message).not.toContain("\n");
});

test("an unquoted ! glob is refused with what to do", async () => {
  await expect(configFrom("ignore:\n  - !examples/production\n", "a.yml")).rejects.toThrow(/^a.yml:2: .*needs quotes/);
});
