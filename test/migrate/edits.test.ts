import { expect, test } from "vitest";
import { call, hcl } from "../review/support.ts";
import { BACKEND, cleaned, GENERATED, migrated, resource, stateOf } from "./support.ts";

const MAP = resource("config_map", "a");
const renamed = (text) => text.replaceAll("kubernetes_config_map", "kubernetes_config_map_v1");

test("references are renamed, and comments and plain strings stay", async () => {
  const references = hcl(
    'output "a" {\nvalue = "${kubernetes_config_map.a.id}"\ndepends_on = [kubernetes_config_map.a]\n}',
  );
  const words = '# kubernetes_config_map.a\nlocals {\n  name = "kubernetes_config_map.a"\n}\n';
  const { files, plans } = await migrated({ "main.tf": BACKEND + MAP, "outputs.tf": words + references });
  expect(files["main.tf"]).toBe(BACKEND + renamed(MAP));
  expect(files["outputs.tf"]).toBe(words + renamed(references));
  expect(files["migrations.tf"]).toMatch(/from = kubernetes_config_map\.a\n.*destroy = false.*id = "default\/a"/s);
  expect(plans).toMatchObject([{ imports: 1, mayBeMore: false }]);
});

test("test files follow", async () => {
  const text = hcl(
    'mock_provider "kubernetes" {\nmock_resource "kubernetes_config_map" {}\n}',
    'run "a" {\noverride_resource {\ntarget = kubernetes_config_map.a\n}',
    'assert {\ncondition = kubernetes_config_map.a.id != ""\nerror_message = "No id."\n}\n}',
  );
  const { files } = await migrated({ "main.tf": BACKEND + MAP, "tests/a.tftest.hcl": text });
  expect(files["tests/a.tftest.hcl"]).toBe(renamed(text));
});

test("an Ingress gets the new backends", async () => {
  const ingress = resource("ingress", "a", 'spec {\nbackend {\nservice_name = "app"\nservice_port = 80\n}\n}');
  const { files } = await migrated({ "main.tf": ingress, "backend.tf": BACKEND });
  expect(files["main.tf"].replace(/\s+/g, " ")).toContain(
    'default_backend { service { name = "app" port { number = 80 } } }',
  );
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\uFEFF${text}`],
  ["no last line ending", (text) => text.trimEnd()],
])("files with %s keep it, through the cleanup too", async (_, save) => {
  const own = save("# Ours.\nlocals {}\n");
  const { files } = await migrated({ "main.tf": save(BACKEND + MAP), "migrations.tf": own });
  expect(files["migrations.tf"]).toContain("import {");
  expect(await cleaned(files)).toEqual({ "main.tf": save(BACKEND + renamed(MAP)), "migrations.tf": own });
});

test("the cleanup keeps blocks that the user wrote", async () => {
  const { files } = await migrated({ "main.tf": BACKEND + MAP });
  const own = hcl("removed {\nfrom = kubernetes_secret.old\n}");
  const after = await cleaned({ ...files, "migrations.tf": `${files["migrations.tf"]}\n${own}` });
  expect(after["migrations.tf"]).toBe(own);
});

test("the cleanup refuses a state that has not been migrated", async () => {
  const { files } = await migrated({ "main.tf": BACKEND + MAP });
  await expect(cleaned(files, { state: stateOf({ "kubernetes_config_map.a": "default/a" }) })).rejects.toThrow(
    "the state still has kubernetes_config_map.a",
  );
});

test("a file that two roots share through a link is edited once, and each root imports", async () => {
  const { changes } = await migrated({
    "a/main.tf": BACKEND,
    "a/map.tf": MAP,
    "b/main.tf": BACKEND,
    "b/map.tf": "-> ../a/map.tf",
  });
  expect(changes.map(({ path }) => path)).toEqual(["a/map.tf", "a/migrations.tf", "b/migrations.tf"]);
});

test("a root outside the folder still imports what its module hands over", async () => {
  const tree = { "app/main.tf": MAP, "prod/main.tf": BACKEND + call("../app") };
  const { files } = await migrated(tree, { within: "app" });
  expect(files["prod/migrations.tf"]).toContain("to = module.app.kubernetes_config_map_v1.a");
});

test("a state gives the id of a generated name, and nothing else", async () => {
  const state = stateOf({ "kubernetes_config_map.a": "default/a-x1" });
  const { files } = await migrated({ "main.tf": BACKEND + GENERATED }, { state });
  expect(files["migrations.tf"]).toContain('id = "default/a-x1"');
  expect(JSON.stringify(files)).not.toContain("hunter2");
});

test.each([
  [{ "kubernetes_secret.other": "default/b" }, "the state of another root module"],
  [{ "kubernetes_config_map.a": "default/a-x1" }, "fits 2 root modules"],
])("a state with %j is refused", async (ids, cause) => {
  const files = { "a/main.tf": BACKEND + GENERATED, "b/main.tf": BACKEND + GENERATED };
  await expect(migrated(files, { state: stateOf(ids) })).rejects.toThrow(cause);
});
