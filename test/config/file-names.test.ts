import { afterEach, expect, test, vi } from "vitest";
import { chooseConfig } from "../../src/cli/choose-config.ts";
import { note } from "../../src/cli/terminal.ts";
import { loadConfig } from "../../src/config/load.ts";
import { treeOf } from "../review/support.ts";

vi.mock("../../src/cli/terminal.ts");
afterEach(() => vi.clearAllMocks());

const [YML, YAML] = [".github/kubesnag.yml", ".github/kubesnag.yaml"];
const NEVER = "fail-on: never\n";

test.each([
  ["on GitHub", (files) => loadConfig(treeOf(files))],
  ["on the command line", (files) => chooseConfig({ head: treeOf(files) }, undefined)],
])("kubesnag.yaml is read %s unless kubesnag.yml exists, and errors name it", async (_, load) => {
  expect(await load({ [YAML]: NEVER })).toEqual({ failOn: "never" });
  expect(await load({ [YAML]: "broken", [YML]: "fail-on: warning" })).toEqual({ failOn: "warning" });
  await expect(load({ [YAML]: "fail-in: never" })).rejects.toThrow(`${YAML}:1: unknown key`);
  await expect(load({ [YAML]: "-> elsewhere" })).rejects.toThrow(`${YAML}: the configuration file may not be`);
});

test("a named file has no second name", async () => {
  await expect(loadConfig(treeOf({ [YAML]: NEVER }), YML)).rejects.toThrow(`${YML}: the configuration file does not`);
});

test("the second name costs no further listing or read", async () => {
  const tree = treeOf({ [YAML]: NEVER });
  const spies = [vi.spyOn(tree, "list"), vi.spyOn(tree, "read")];
  await loadConfig(tree);
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 1]);
});

test.each([
  ["added", {}, { [YAML]: NEVER }, [YAML]],
  ["deleted", { [YAML]: NEVER }, {}, [YAML]],
  ["made a link", { [YAML]: NEVER }, { [YAML]: "-> elsewhere" }, [YAML]],
  ["overruled", { [YAML]: NEVER }, { [YAML]: NEVER, [YML]: "" }, [YML]],
  ["only renamed", { [YML]: NEVER }, { [YAML]: NEVER }, []],
])("when the file is %s, the note names the one that is not used", async (_, base, head, named) => {
  await chooseConfig({ base: treeOf(base), head: treeOf(head) }, undefined);
  expect(note.mock.calls).toEqual(named.map((path) => [expect.stringContaining(`${path} is not used`)]));
});
