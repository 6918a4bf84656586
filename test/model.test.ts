import { describe, expect, test } from "vitest";
import { api } from "../src/objects/view.ts";
import { analyse } from "../src/review/analyse.ts";
import { configMapYaml, deployment, hcl, manifest, request } from "./review/support.ts";

/** The objects and changes that a rule for these forms is given. */
async function seen(base, head, forms = ["typed", "manifest", "yaml"]) {
  const [objects, changes] = [[], []];
  const spy = { id: "spy", forms, inspect: (it) => void objects.push(it), compare: (it) => void changes.push(it) };
  await analyse(request(base, head), { checks: [spy] });
  return { objects, changes };
}

const resource = (type, body, label = "it") => hcl(`resource "kubernetes_${type}" "${label}" {`, body, "}");
const only = async (text) => (await seen({}, { "main.tf": text })).objects[0];

describe("the view", () => {
  const container = { name: "web", imagePullPolicy: "Never", livenessProbe: { periodSeconds: 5 } };
  const document = JSON.stringify({
    apiVersion: "apps/v1",
    kind: "Deployment",
    spec: { template: { spec: { containers: [container] } } },
  });
  const files = {
    "main.tf": deployment('image_pull_policy = "Never"\nliveness_probe {\nperiod_seconds = 5\n}') + manifest(document),
    "web.yaml": document,
  };

  test("reads one path, and finds one type, in every form", async () => {
    const { objects } = await seen({}, files);
    expect(objects.map(({ form }) => form)).toEqual(["typed", "manifest", "yaml"]);
    for (const object of objects) {
      expect(
        api(object)
          .select("spec.template.spec.containers.*.imagePullPolicy")
          .map((it) => it.string),
      ).toEqual(["Never"]);
      const probes = api(object)
        .parts()
        .filter(({ type }) => type === "Probe");
      expect(probes.map(({ place }) => api(object, place).get("periodSeconds").number)).toEqual([5]);
    }
  });

  test("gives a rule only the forms that it declares", async () => {
    expect((await seen({}, files, ["manifest"])).objects.map(({ form }) => form)).toEqual(["manifest"]);
  });

  test("knows the provider's own names and blocks, and leaves a map's keys alone", async () => {
    const volume = await only(
      resource(
        "persistent_volume_v1",
        'metadata {\nlabels = { myKey = "a" }\n}\nspec {\npersistent_volume_source {\nhost_path {\npath = "/a"\n}\n}\n}',
      ),
    );
    expect([api(volume).get("spec.hostPath.path").string, api(volume).get("metadata.labels.myKey").string]).toEqual([
      "/a",
      "a",
    ]);
    expect(api(await only(resource("storage_class_v1", 'storage_provisioner = "a"'))).get("provisioner").string).toBe(
      "a",
    );
  });

  test("takes an empty string for unset, and gives the provider's default, only for a typed resource", async () => {
    expect(api(await only(resource("config_map_v1", 'metadata {\nnamespace = ""\n}'))).sent("metadata.namespace")).toBe(
      "default",
    );
    expect(api(await only(manifest('{ metadata = { namespace = "" } }'))).sent("metadata.namespace")).toBe("");
  });

  test("tells plain Secret data from base64", async () => {
    const encodings = (object) =>
      api(object)
        .secretMaps()
        .filter(({ place }) => place.hasKey)
        .map(({ encoding }) => encoding);
    expect(encodings(await only(resource("secret_v1", "data = {}")))).toEqual(["plain"]);
    expect(encodings(await only(manifest('{ apiVersion = "v1", kind = "Secret", data = {} }')))).toEqual(["base64"]);
  });
});

describe("the fate of", () => {
  const map = (name, label, more = "") => resource("config_map_v1", `metadata {\nname = ${name}\n}\n${more}`, label);
  const job = (spec, name = "a") => resource("job_v1", `metadata {\nname = "${name}"\n}\nspec {\n${spec}\n}`);
  const watching = (input, entry = "terraform_data.t") =>
    hcl('resource "terraform_data" "t" {', `input = ${input}`, "}") +
    map('"a"', "it", `lifecycle {\nreplace_triggered_by = [${entry}]\n}`);
  const moved = (from, to) =>
    hcl("moved {", `from = kubernetes_config_map_v1.${from}`, `to = kubernetes_config_map_v1.${to}`, "}");
  const forgotten = hcl("removed {\nfrom = kubernetes_config_map_v1.it\nlifecycle {\ndestroy = false\n}\n}");

  test.each([
    ["an edit", map('"a"'), map('"a"', "it", "data = {}"), "updated"],
    ["a new name", map('"a"'), map('"b"'), "replaced by edit"],
    ["a name that is not known", map('"a"'), map("var.name"), "unknown by edit"],
    ["a name with the time in it", map("timestamp()"), map("timestamp()", "it", "data = {}"), "replaced by name"],
    ["a new label", map('"a"'), map('"a"', "new"), "replaced by address"],
    ["a chain of moves", map('"a"'), map('"a"', "new") + moved("mid", "new") + moved("it", "mid"), "updated"],
    [
      "a move to one instance",
      map('"a"'),
      map('"a"', "it", "for_each = { k = 1 }") + moved("it", 'it["k"]'),
      "updated",
    ],
    [
      "a move of all instances",
      map('"a"', "it", "count = 1"),
      map('"a"', "new", "count = 1") + moved("it", "new"),
      "updated",
    ],
    ["a deleted block", map('"a"'), "", "deleted"],
    ["a block that `removed` keeps", map('"a"'), forgotten, "forgotten"],
    [
      "an instance among unknown ones",
      map('"a"', "it", "for_each = { k = 1 }"),
      map('"a"', "it", "for_each = var.all"),
      "unknown",
    ],
    ["a trigger that changes", watching(1), watching(2), "replaced by trigger"],
    ["a trigger that stays", watching(1), `${watching(1)}#`, "updated"],
    ["a trigger that is fed from outside", watching("var.x"), `${watching("var.x")}#`, "unknown by trigger"],
    [
      "a trigger on a computed attribute",
      watching(1, "terraform_data.t.id"),
      watching(2, "terraform_data.t.id"),
      "unknown by trigger",
    ],
    ["a Job with a short time to live", job("ttl_seconds_after_finished = 3600"), job(""), "created by time-to-live"],
    ["a Job with a long one", job("ttl_seconds_after_finished = 86400"), job(""), "updated"],
    ["a Job that never finishes", job("ttl_seconds_after_finished = 5\nparallelism = 0"), job(""), "updated"],
  ])("%s", async (_, base, head, fate) => {
    const { changes } = await seen({ "main.tf": base }, { "main.tf": head });
    expect(changes.map((it) => [it.fate, it.cause?.by].filter(Boolean).join(" by "))).toEqual([fate]);
  });

  test("plain YAML, which nothing deletes", async () => {
    const base = { "a.yaml": `${configMapYaml()}---\n${configMapYaml().replace("app", "db")}` };
    const { changes } = await seen(base, { "a.yaml": configMapYaml("data: {}\n") });
    expect(changes.map(({ fate }) => fate)).toEqual(["updated", "forgotten"]);
  });
});
