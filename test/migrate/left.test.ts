import { expect, test } from "vitest";
import { hcl } from "../review/support.ts";
import { BACKEND, GENERATED, migrated, resource } from "./support.ts";

const MAP = resource("config_map", "a");
const root = (text, more = {}) => ({ "backend.tf": BACKEND, "main.tf": text, ...more });
const READ = 'output "a" {\n  value = kubernetes_config_map.a.id\n}\n';
const INGRESS = resource("ingress", "a", 'spec {\nbackend {\nservice_name = "app"\nservice_port = 80\n}\n}');

test.each([
  ["a generated name", root(GENERATED), "with `--state`"],
  [
    "an old required_version",
    root(`${MAP}terraform {\n  required_version = "~> 1.5.0"\n}\n`),
    "rules out Terraform 1.7",
  ],
  ["an old .terraform-version", root(MAP, { ".terraform-version": "1.5.7\n" }), "`.terraform-version` rules out"],
  [
    "an old provider",
    root(MAP + hcl('terraform {\nrequired_providers {\nkubernetes = { version = "2.0.3" }\n}\n}')),
    "Upgrade to 2.38",
  ],
  ["callers elsewhere", { "modules/app/main.tf": MAP }, "callers live elsewhere"],
  ["a taken address", root(MAP + resource("config_map_v1", "a").replace('name = "a"', 'name = "b"')), "is taken"],
  ["a broken file", root(MAP, { "broken.tf": "locals {\n" }), "`broken.tf` cannot be read"],
  [
    "a reader in JSON",
    root(MAP, { "a.tf.json": '{"output":{"a":{"value":"${kubernetes_config_map.a.id}"}}}' }),
    "does not edit JSON",
  ],
  ["a reader that OpenTofu hides", root(MAP, { "a.tf": READ, "a.tofu": "" }), "`a.tf` names it"],
  ["write-only data", root(resource("secret", "a", 'data_wo = { a = "b" }\ndata_wo_revision = 1')), "write-only"],
  ["an immutable Secret", root(resource("secret", "a", 'immutable = true\nbinary_data = { a = "Yg==" }')), "immutable"],
  ["a Job that expires", root(resource("job", "a", "spec {\nttl_seconds_after_finished = 60\n}")), "time to live"],
  ["a signing request", root(resource("certificate_signing_request", "a")), "only in the state"],
  [
    "a budget that selects nothing",
    root(resource("pod_disruption_budget", "a", "spec {\nmin_available = 1\nselector {}\n}")),
    "empty selector",
  ],
  [
    "a reader of backends",
    root(`${INGRESS}output "a" {\n  value = kubernetes_ingress.a.spec[0].backend\n}\n`),
    "may use its backends",
  ],
  [
    "a trigger",
    root(
      resource("service", "a", "spec {\nport {\nport = 80\n}\n}") +
        hcl('resource "terraform_data" "b" {\nlifecycle {\nreplace_triggered_by = [kubernetes_service.a]\n}\n}'),
    ),
    "would replace `terraform_data.b`",
  ],
])("with %s the resource is left whole", async (_, files, reason) => {
  const { changes, left } = await migrated(files);
  expect(left.map((it) => it.reason)).toEqual([expect.stringContaining(reason)]);
  expect(changes).toEqual([]);
});

test("what is left does not hold back its neighbours", async () => {
  const { files, resources, left } = await migrated(root(GENERATED, { "b.tf": resource("secret", "b") }));
  expect([resources, left.length, files["main.tf"]]).toEqual([1, 1, GENERATED]);
  expect(files["migrations.tf"]).not.toContain("config_map");
});

test("callers elsewhere are given their blocks", async () => {
  const [{ steps }] = (await migrated({ "modules/app/main.tf": MAP })).left;
  expect(steps.join("\n")).toMatch(/to = module\.NAME\.kubernetes_config_map_v1\.a\n +id = "default\/a"/);
});

test("an old Terraform is given the commands, quoted for a shell", async () => {
  const looped = resource("config_map", "a", 'for_each = toset(["it\'s"])');
  const [{ steps }] = (await migrated(root(looped, { ".terraform-version": "1.5.7" }))).left;
  expect(steps).toContain(`  terraform import 'kubernetes_config_map_v1.a["it'\\''s"]' 'default/a'`);
});
