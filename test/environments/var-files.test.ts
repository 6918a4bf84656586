import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/limits.ts";
import { audit, call, compare, cronJob, reasons } from "../review/support.ts";
import { claim, each, hits, LARGE, SIZED, SMALL, unit, variable } from "./support.ts";

const shrink = (path, others = { "app/main.tf": SIZED }) => compare({ ...others, [path]: LARGE }, { [path]: SMALL });

describe("which root and environment a var file is for", () => {
  test.each([
    ["app/prod.tfvars", "prod"],
    ["app/env/prod.tfvars", "prod"],
    ["app/env/prod/terraform.tfvars", "prod"],
    ["app/terraform.prod.tfvars", "prod"],
    ["app/environments/prod/eu.tfvars", "prod/eu"],
    ["app/common.tfvars", "common"],
    ["app/prod-backend-api.tfvars", "prod-backend-api"],
    ["envs/prod.tfvars", "prod"],
    ["variables/prod/app.tfvars", "prod"],
  ])("%s is %s", async (path, name) => {
    const result = await shrink(path);
    expect([hits(result), reasons(result)]).toEqual([[`${path}:1 app@${name}`], []]);
    expect(result.findings[0].message).toContain(`environment \`${name}\``);
  });

  test("the nearest root whose variables it sets", async () => {
    const roots = { "main.tf": SIZED, "app/main.tf": SIZED, "app/dns/main.tf": variable("zone") };
    expect(hits(await shrink("app/dns/prod.tfvars", roots))).toEqual(["app/dns/prod.tfvars:1 app@dns/prod"]);
  });

  test("of two roots beside it, the one that its path names, and else none", async () => {
    const roots = { "a/main.tf": SIZED, "b/main.tf": SIZED };
    expect(hits(await shrink("vars/prod/b.tfvars", roots))).toEqual(["vars/prod/b.tfvars:1 b@prod"]);
    const tie = await shrink("vars/prod.tfvars", roots);
    expect([hits(tie), reasons(tie)]).toEqual([[], [expect.stringMatching(/^vars\/prod.tfvars: it fits no root/)]]);
  });

  test("a root that its path does not name is looked for among a bounded number", async () => {
    const others = (count) => ({ "app/main.tf": SIZED, ...each(count - 1, (n) => [`r${n}/main.tf`, variable("x")]) });
    expect(hits(await shrink("vars/prod.tfvars", others(LIMITS.rootsNearVarFile)))).toHaveLength(1);
    expect(reasons(await shrink("vars/prod.tfvars", others(LIMITS.rootsNearVarFile + 1)))).toHaveLength(1);
  });

  test.each(["app/backend.tfvars", "app/example.tfvars", "app/examples/prod.tfvars", "app/prod.sample.tfvars"])(
    "%s is none",
    async (path) => expect(await shrink(path)).toMatchObject({ findings: [], skipped: [] }),
  );

  test("`backend` can be the name of a root", async () => {
    const result = await shrink("vars/prod/backend.tfvars", { "roots/backend/main.tf": SIZED });
    expect(hits(result)).toEqual(["vars/prod/backend.tfvars:1 roots/backend@prod"]);
  });

  test("the target of a link that Terraform loads by itself is none", async () => {
    const linking = { "app/main.tf": SIZED, "app/all.auto.tfvars": "-> ../sizes.tfvars" };
    const result = await shrink("sizes.tfvars", linking);
    expect(result).toMatchObject({ findings: [{ affects: [{ root: "app", environment: null }] }], skipped: [] });
  });

  test("backend settings under an environment's name are none", async () => {
    const base = { "main.tf": variable("key") + claim('"1Gi"', "var.key"), "state/prod.tfvars": 'key = "a"\n' };
    expect(await compare(base, { "state/prod.tfvars": 'key = "b"\n' })).toMatchObject({ findings: [], skipped: [] });
  });

  test("one that fits no root is listed", async () => {
    const result = await compare({ "main.tf": SIZED, "prod.tfvars": "a = 1\n" }, { "prod.tfvars": "a = 2\n" });
    expect(reasons(result)).toEqual([expect.stringMatching(/^prod.tfvars: it fits no root module/)]);
  });

  test.each([
    ["head", LARGE, "size = \n", /^prod.tfvars: (?!not compared)/],
    ["base", "size = \n", SMALL, /^prod.tfvars: not compared/],
  ])("one that is broken in the %s is listed, and nothing is concluded", async (_, before, after, reason) => {
    const result = await compare({ "main.tf": SIZED, "prod.tfvars": before }, { "prod.tfvars": after });
    expect([hits(result), reasons(result)]).toEqual([[], [expect.stringMatching(reason)]]);
  });

  test("a byte order mark and CRLF change nothing", async () => {
    const saved = (text) => `\uFEFF# Production.\r\n${text.replace("\n", "\r\n")}`;
    const result = await compare({ "main.tf": SIZED, "prod.tfvars": saved(LARGE) }, { "prod.tfvars": saved(SMALL) });
    expect(hits(result)).toEqual(["prod.tfvars:2 .@prod"]);
  });
});

describe("what counts as a change of an environment", () => {
  const named = { "main.tf": variable("name", 'default = "x"') + variable("zone") + claim('"1Gi"', "var.name") };
  const [A, ZONE] = ['name = "a"\n', "zone = 1\n"];

  test.each(["common.tfvars", "storage.tfvars", "terraform.tfvars"])("a value that moves to %s is none", async (to) => {
    const [before, after] = [
      { "prod.tfvars": A + ZONE, [to]: ZONE },
      { "prod.tfvars": ZONE, [to]: A + ZONE },
    ];
    expect(hits(await compare({ ...named, ...before }, after))).toEqual([]);
    expect(hits(await compare({ ...named, ...after }, before))).toEqual([]);
  });

  test("a value that changes as it moves is one", async () => {
    const result = await compare(
      { ...named, "prod.tfvars": A + ZONE },
      { "prod.tfvars": ZONE, "common.tfvars": 'name = "b"\n' },
    );
    expect(hits(result)).toEqual(["common.tfvars:1 .@prod"]);
  });

  test("a new environment replaces nothing, and is checked for its own values", async () => {
    const base = { "main.tf": SIZED + variable("at", 'default = "@daily"') + cronJob("var.at"), "prod.tfvars": LARGE };
    const result = await compare(base, { "dev.tfvars": `${SMALL}at = "0 0 * * 7"\n` });
    expect(hits(result)).toEqual(["dev.tfvars:2 .@dev"]);
  });

  test("a new environment does not bring up a trap that the module had", async () => {
    const base = { "main.tf": SIZED + cronJob('"0 0 * * 7"'), "prod.tfvars": LARGE };
    expect(hits(await compare(base, { "dev.tfvars": SMALL }))).toEqual([]);
  });

  test("a deleted environment is none", async () => {
    const base = { "main.tf": SIZED, "prod.tfvars": LARGE, "dev.tfvars": LARGE };
    expect(await compare(base, { "prod.tfvars": undefined })).toMatchObject({ findings: [], skipped: [] });
  });

  test.each(["env/prod.tfvars", "production.tfvars"])("a file that becomes %s is still compared", async (to) => {
    const result = await compare({ "main.tf": SIZED, "prod.tfvars": LARGE }, { "prod.tfvars": undefined, [to]: SMALL });
    expect(hits(result)).toEqual([expect.stringContaining(`${to}:1`)]);
  });

  test("a changed default hits only the environments that leave it", async () => {
    const base = { "main.tf": SIZED, "prod.tfvars": LARGE, "dev.tfvars": "zone = 1\n", "zone.tf": variable("zone") };
    const result = await compare(base, { "main.tf": SIZED.replace("10Gi", "1Gi") });
    expect(result.findings.flatMap(({ affects }) => affects.map((it) => it.environment))).toEqual(["dev"]);
  });
});

describe.each([
  ["var files", (size) => ({ "app/prod.tfvars": size, "app/dev.tfvars": SMALL })],
  [
    "Terragrunt units",
    (size) => ({ "prod/terragrunt.hcl": unit("../app", size), "dev/terragrunt.hcl": unit("../app", SMALL) }),
  ],
])("a change that gives a root its first %s", (_, inputs) => {
  const adopt = (module, size) =>
    compare({ "app/main.tf": claim('"50Gi"') }, { "app/main.tf": module, ...inputs(size) });

  test.each([SIZED, variable("size") + claim()])("is silent if one of them keeps the value", async (module) => {
    expect(await adopt(module, LARGE)).toMatchObject({ findings: [], skipped: [] });
  });

  test("reports what happens whichever takes over the state", async () => {
    expect((await adopt(SIZED, SMALL)).findings).toMatchObject([{ rule: "destructive-replace", severity: "error" }]);
  });
});

describe("what a finding names", () => {
  const renamed = (files) =>
    compare(
      { "modules/app/main.tf": variable("env") + claim('"1Gi"', '"data-${var.env}"'), ...files },
      { "modules/app/main.tf": variable("env") + claim('"1Gi"', '"disk-${var.env}"') },
    );

  test("one comment names the object of each root and environment", async () => {
    const { findings } = await renamed({
      "dev/main.tf": call("../modules/app", 'env = "dev"'),
      "live/main.tf": variable("env") + call("../modules/app", "env = var.env"),
      "live/prod.tfvars": 'env = "prod"\n',
    });
    const address = "module.app.kubernetes_persistent_volume_claim_v1.data";
    expect(findings).toHaveLength(1);
    expect(findings[0].affects).toEqual([
      { root: "dev", environment: null, address, object: "PersistentVolumeClaim/data-dev" },
      { root: "live", environment: "prod", address, object: "PersistentVolumeClaim/data-prod" },
    ]);
    expect(findings[0].message).toMatch(/data-dev` in `dev` and .*data-prod` in environment `prod` of `live`\./);
  });

  test("an object is named as kubectl takes it", async () => {
    const result = await shrink("prod.tfvars", { "main.tf": SIZED.replace('name = "data"', '$&\nnamespace = "shop"') });
    expect(result.findings[0].affects[0].object).toBe("PersistentVolumeClaim/data -n shop");
  });

  test("the message names ten, and `affects` all", async () => {
    const root = { "main.tf": variable("env") + call("./modules/app", "env = var.env") };
    const [finding] = (await renamed({ ...root, ...each(12, (n) => [`e${n}.tfvars`, `env = "e${n}"\n`]) })).findings;
    expect([finding.affects.length, finding.message.match(/in environment/g).length]).toEqual([12, 10]);
    expect(finding.message).toContain("and 2 more.");
  });

  test("the same mistake in two var files is two comments, each with its own fingerprint", async () => {
    const base = { "main.tf": SIZED, "dev.tfvars": LARGE, "prod.tfvars": LARGE };
    const both = await compare(base, { "dev.tfvars": SMALL, "prod.tfvars": SMALL });
    expect(hits(both)).toEqual(["dev.tfvars:1 .@dev", "prod.tfvars:1 .@prod"]);
    expect((await compare(base, { "prod.tfvars": SMALL })).findings[0].fingerprint).toBe(both.findings[1].fingerprint);
  });

  test("an ignore comment in the var file hides it there", async () => {
    const ignored = `# kubesnag-ignore-once destructive-replace: the data is a cache\n${SMALL}`;
    const base = { "main.tf": SIZED, "dev.tfvars": LARGE, "prod.tfvars": LARGE };
    expect(hits(await compare(base, { "dev.tfvars": ignored, "prod.tfvars": SMALL }))).toEqual([
      "prod.tfvars:1 .@prod",
    ]);
  });
});

test("past the bound on environments, one line says so", { timeout: 120_000 }, async () => {
  const files = each(LIMITS.environments + 1, (n) => [`e${String(n).padStart(4, "0")}.tfvars`, LARGE]);
  const result = await audit({ "main.tf": SIZED + cronJob('"never"'), ...files });
  expect(result.findings[0].affects).toHaveLength(LIMITS.environments);
  expect(reasons(result)).toEqual([
    expect.stringMatching(/only the first 1000 environments were reviewed.*--environment/),
  ]);
});
