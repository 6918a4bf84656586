import { describe, expect, test } from "vitest";
import { checks } from "../../src/checks/index.ts";
import { exitStatus } from "../../src/config/overrides.ts";
import { renderSummary } from "../../src/github/summary.ts";
import { LIMITS } from "../../src/limits.ts";
import { published } from "../../src/output/json.ts";
import { renderSarif } from "../../src/output/sarif.ts";
import { verdict } from "../../src/output/summary.ts";
import { renderText } from "../../src/output/text.ts";
import { analyse } from "../../src/review/analyse.ts";
import {
  audit,
  call,
  compare,
  cronJob,
  cronYaml,
  deployment,
  fixed,
  hcl,
  LIMITED,
  manifest,
  reasons,
  rules,
  treeOf,
} from "./support.ts";

const PREFIXED = "TZ=UTC 0 3 * * *";
const main = (...texts) => ({ "main.tf": texts.join("\n") });
const namespace = (type = "kubernetes_namespace_v1", label = "it", name = '"shop"') =>
  hcl(`resource "${type}" "${label}" {\nmetadata {\nname = ${name}\n}\n}`);

describe("a rule that throws", () => {
  const broken = { id: "broken", forms: ["typed"], inspect: () => null.x };
  const review = (text) => analyse({ head: treeOf(main(text)) }, { checks: [broken, ...checks] });

  test("is named and fails the review, while the others still report", async () => {
    const result = await review(cronJob(`"${PREFIXED}"`) + deployment());
    expect(rules(result)).toEqual(["cron-tz main.tf"]);
    expect(published(result).failedRules).toEqual(["broken"]);
    expect(reasons(result)).toEqual([expect.stringContaining("the rule broken failed")]);
    expect(exitStatus(result, "never")).toBe(2);
    expect(JSON.parse(renderSarif(result)).runs[0].invocations[0].executionSuccessful).toBe(false);
  });

  test("is no all-clear", async () => {
    expect(verdict(await review(deployment()))).toBe("Could not finish: broken failed.");
  });
});

describe("with one rule switched off, another reports the same place:", () => {
  const ports = (...blocks) =>
    main(
      hcl(
        'resource "kubernetes_service_v1" "s" {\nmetadata {\nname = "s"\n}\nspec {',
        ...blocks.map((it) => `port {\n${it}\n}`),
        "}\n}",
      ),
    );
  const legacy = cronJob('"@daily"').replace("_v1", "");
  const beta = '{ apiVersion = "batch/v1beta1", kind = "CronJob", metadata = { name = "a", namespace = "b" } }';
  const job = hcl('resource "kubernetes_job_v1" "j" {\nspec {\nsuspend = true\n}\n}');
  const secret = '{ apiVersion = "v1", kind = "Secret", metadata = { name = "a", namespace = "b" }, stringData = {} }';

  test.each([
    ["cron-tz", "unsupported-field", {}, main(cronJob('"@daily"\ntime_zone = "UTC"'))],
    ["job-suspend", "unsupported-field", {}, main(job)],
    ["delete-propagation", "removed-api-version", {}, main(legacy)],
    ["delete-propagation", "removed-api-version", {}, main(manifest(beta))],
    ["type-rename", "delete-propagation", main(legacy), main(cronJob('"@daily"')), "1.24"],
    ["positional-carryover", "silent-removal", ports("port = 80\ntarget_port = 8080"), ports("port = 81")],
    ["manifest-empty-value", "manifest-secret-string-data", {}, main(manifest(secret))],
  ])("%s, then %s", async (particular, general, base, head, kubernetesVersion = "1.34") => {
    const found = async (off) => rules(await compare(base, head, { settings: { kubernetesVersion, rules: off } }));
    expect(await found({})).toEqual([`${particular} main.tf`]);
    expect(await found({ [particular]: "off" })).toEqual([`${general} main.tf`]);
  });

  test("but an ignore comment for the one hides both", async () => {
    expect(rules(await audit(main(`# kubesnag-ignore job-suspend: known\n${job}`)))).toEqual([]);
  });
});

describe("ignore comments", () => {
  const renamed = (comment, name) => main(`# ${comment}\n${namespace(undefined, undefined, `"${name}"`)}`);
  const ONCE = "kubesnag-ignore-once destructive-replace: it is empty";
  const ALWAYS = "kubesnag-ignore destructive-replace: it is empty";

  test("`-once` counts in the change that adds it, and never again", async () => {
    const first = await compare(renamed("", "a"), renamed(ONCE, "b"));
    expect([rules(first), first.ignored.map(({ rule }) => rule)]).toEqual([[], ["destructive-replace"]]);
    expect(rules(await compare(renamed(ONCE, "b"), renamed(ONCE, "c")))).toEqual(["destructive-replace main.tf"]);
  });

  test("`-once` does not count in an audit, and its trap is not news in the next change", async () => {
    const text = `# kubesnag-ignore-once cron-tz: later\n${cronJob(`"${PREFIXED}"`)}`;
    expect(rules(await audit(main(text)))).toEqual(["cron-tz main.tf"]);
    expect(rules(await compare(main(text), main(text, deployment())))).toEqual([]);
  });

  test("of two equal `-once` comments, the one on the new line counts", async () => {
    const two = (first, name) =>
      main(
        `${first}\n${namespace(undefined, "one", `"x${name}"`)}`,
        `# ${ONCE}\n${namespace(undefined, "two", `"y${name}"`)}`,
      );
    const { findings } = await compare(two("", 1), two(`# ${ONCE}`, 2));
    expect(findings.map(({ address }) => address)).toEqual(["kubernetes_namespace_v1.two"]);
  });

  test("what an older one hides is listed, and is no all-clear", async () => {
    const result = await compare(renamed(ALWAYS, "a"), renamed(ALWAYS, "b"));
    expect(published(result)).toMatchObject({
      findings: [],
      ignored: [{ rule: "destructive-replace", line: 4, fix: null }],
    });
    expect(verdict(result)).toBe("Nothing to report. Older ignore comments hid 1 finding.");
    expect(renderSummary(result, { maxBytes: 9000 })).toMatch(
      /Hidden by older ignores\n\n- `main.tf:4`: This edit deletes/,
    );
    expect(renderText(result)).toMatch(/Hidden by older ignores:\n {2}main.tf:4: error/);
  });

  test("a trap that was hidden before the change is not listed again", async () => {
    const text = `# kubesnag-ignore cron-tz: known\n${cronJob(`"${PREFIXED}"`)}`;
    expect((await compare(main(text), main(text, deployment()))).ignored).toEqual([]);
  });

  test.each([
    ["kubesnag-ignore crontz: old", '"cron-tz" for "crontz"'],
    ["kubesnag:ignore cron-tz", '"kubesnag-ignore cron-tz: reason"'],
    ["kubesnag-ignore: cron-tz", '"kubesnag-ignore cron-tz: reason"'],
    ["kubesnag-disable-next-line cron-tz", '"kubesnag-ignore cron-tz: reason"'],
    ["kubesnag-ignore_once cron-tz", '"kubesnag-ignore-once cron-tz: reason"'],
    ["kubesnag-ignore", '"kubesnag-ignore RULE: reason"'],
  ])("`%s` hides nothing and gets a hint", async (comment, hint) => {
    const files = main(`# ${comment}\n${cronJob(`"${PREFIXED}"`)}`);
    const result = await compare({}, files);
    expect(rules(result)).toEqual(["cron-tz main.tf"]);
    expect(result.skipped).toMatchObject([
      { line: 1, kind: "hint", reason: expect.stringContaining(`did you mean ${hint}`) },
    ]);
    expect(reasons(await compare(files, main(files["main.tf"], deployment())))).toEqual([]);
  });
});

describe("not checked", () => {
  const remote = (source, line = "") => call(source, line).replace('"app"', `"${source.replace(/\W/g, "_")}"`);

  test("leaves out an unknown that the change does not touch", async () => {
    const text = (name) =>
      main(cronJob("var.schedule").replace('name = "report"', `name = "report"\nlabels = { a = "${name}" }`));
    expect(reasons(await compare({}, text("a")))).toHaveLength(1);
    expect(reasons(await compare(text("a"), text("b")))).toEqual([]);
  });

  test("names an encrypted file only where it hides a verdict", async () => {
    const key = { "key.pem": "\0GITCRYPT\0" };
    expect(reasons(await compare(key, main(deployment('args = [file("key.pem")]'))))).toEqual([]);
    expect(reasons(await compare(key, main(cronJob('file("key.pem")'))))).toEqual([
      expect.stringContaining("key.pem could not be read"),
    ]);
  });

  test("leaves out a loaded file that is as broken as it was", async () => {
    const base = { ...main(manifest('yamldecode(file("a.yaml"))')), "a.yaml": "a: [" };
    expect(reasons(await compare(base, { "web.tf": deployment() }))).toEqual([]);
    expect(reasons(await compare(base, { "a.yaml": "b: [" }))).toContainEqual(
      expect.stringMatching(/^a.yaml: cannot be read/),
    );
  });

  test("has one line for all remote modules that may hold Kubernetes objects", async () => {
    const sources = [
      "a/eks/aws",
      "a/vpc/aws",
      "github.com/a/terraform-rds",
      "github.com/a/platform",
      "a/network/google",
    ];
    const result = await compare({}, main(...sources.map((it) => remote(it))));
    expect(reasons(result)).toEqual([
      expect.stringMatching(/repository: module.a_eks_aws and module.github_com_a_platform$/),
    ]);
    expect(verdict(result)).toBe("Could not check modules outside the repository.");
    const many = await compare(
      {},
      main(...Array.from({ length: 12 }, (_, index) => remote(`a/app${index}/kubernetes`))),
    );
    expect(reasons(many)).toEqual([expect.stringMatching(/app9_kubernetes and 2 more$/)]);
  });

  test("has a remote module whose input changes, or whose call goes, and no other", async () => {
    const text = (size) =>
      main(hcl("locals {", `size = ${size}`, "}"), remote("a/app/kubernetes", "size = local.size"));
    expect(reasons(await compare(text(1), text(2)))).toHaveLength(1);
    expect(reasons(await compare(text(1), main("")))).toHaveLength(1);
    expect(reasons(await compare(text(1), { "web.tf": deployment() }))).toEqual([]);
  });

  test.each([
    [{ providerVersion: "3.3.0" }, ["provider 3.3.0"]],
    [{ kubernetesVersion: "1.35" }, ["Kubernetes 1.35"]],
    [{ providerVersion: "3.2.1", kubernetesVersion: "1.34" }, []],
  ])("says once that %o is newer than the tables", async (settings, said) => {
    const result = await audit({ "a/main.tf": deployment(), "b/main.tf": deployment() }, { settings });
    expect(result.skipped.map(({ reason }) => reason.split(" is newer")[0])).toEqual(said);
  });

  test("has the roots past the budget of the whole review, while a small one is still reviewed", async () => {
    const costly = deployment("args = [length([for a in range(700) : [for b in range(150) : b]])]");
    const roots = Array.from({ length: LIMITS.reviewSteps / 100_000 }, (_, index) => [`r${index}/main.tf`, costly]);
    const result = await audit({ ...Object.fromEntries(roots), "z/main.tf": cronJob(`"${PREFIXED}"`) });
    expect(rules(result)).toEqual(["cron-tz z/main.tf"]);
    expect(result.skipped.map(({ file }) => file)).not.toContain("r0/main.tf");
    expect(reasons(result).at(-1)).toContain("steps of the review");
  });
});

describe("a file that fails to load", () => {
  test("may hold the `moved` block, so a rename is not reported", async () => {
    const result = await compare(main(namespace()), { ...main(namespace(undefined, "new")), "moves.tf": "moved {" });
    expect([rules(result), reasons(result).length]).toEqual([[], 1]);
    expect(verdict(result)).toBe("Could not check 1 file that failed to load.");
  });

  test("in a caller leaves its modules unjudged, and in a module leaves the caller judged", async () => {
    const files = { ...main(call("./app"), cronJob(`"${PREFIXED}"`)), "app/main.tf": cronJob(`"${PREFIXED}"`) };
    expect(rules(await compare(files, { "broken.tf": "{", "app/main.tf": cronJob('"x"') }))).toEqual([]);
    expect(rules(await audit({ ...files, "app/broken.tf": "{" }))).toEqual(["cron-tz main.tf"]);
  });

  test("in the base stops comparisons, and makes no old trap new", async () => {
    const base = { ...main(deployment(LIMITED), cronJob(`"${PREFIXED}"`)), "broken.tf": "{" };
    expect(rules(await compare(base, { ...main(deployment(), cronJob(`"${PREFIXED}"`)), "broken.tf": "" }))).toEqual(
      [],
    );
  });

  test("among the var files hides every variable of the root", async () => {
    const files = {
      ...main('variable "s" {}', cronJob("var.s")),
      "terraform.tfvars": `s = "${PREFIXED}"`,
      "z.auto.tfvars": "\0",
    };
    expect(rules(await audit(files))).toEqual([]);
  });
});

describe("other encodings and JSON", () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

  test.each([
    ["a Latin-1 byte", "main.tf", Buffer.from(`# Größe\n${cronJob(`"${PREFIXED}"`)}`, "latin1")],
    ["UTF-16LE", "cron.yaml", utf16(cronYaml(PREFIXED))],
    ["UTF-16BE", "cron.yaml", utf16(cronYaml(PREFIXED)).swap16()],
  ])("a file with %s is reviewed and never rewritten", async (_, path, bytes) => {
    const { findings, skipped } = await audit({ [path]: bytes });
    expect(findings).toMatchObject([
      { rule: "cron-tz", fix: null, message: expect.stringContaining("not plain UTF-8") },
    ]);
    expect(skipped).toEqual([]);
  });

  test("an object in a .json file is reviewed, and its fix is JSON", async () => {
    const object = { apiVersion: "batch/v1", kind: "CronJob", metadata: { name: "a" }, spec: { schedule: PREFIXED } };
    const files = await fixed({}, { "cron.json": JSON.stringify(object, null, 2) });
    expect(JSON.parse(files["cron.json"]).spec).toEqual({ schedule: "0 3 * * *", timeZone: "UTC" });
  });

  test("other JSON is passed over", async () => {
    expect(
      reasons(await audit({ "tasks.json": '{ // Build.\n "kind": "build", "apiVersion": "2020-01-01" ]' })),
    ).toEqual([]);
  });
});

describe("no false alarm for", () => {
  const handOver = (removed) =>
    main(namespace(), removed, hcl('import {\nto = kubernetes_namespace_v1.it\nid = "shop"\n}'));
  const bare = handOver(hcl("removed {\nfrom = kubernetes_namespace.it\n}"));
  const old = main(namespace("kubernetes_namespace"));

  test.each([
    [{ ".terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/kubernetes" {\nversion = "3.1.0"\n}' }, 0],
    [{ "versions.tofu": "" }, 0],
    [{ ".opentofu-version": "1.11.5" }, 0],
    [{}, 1],
  ])("a bare `removed`, where %o shows OpenTofu", async (sign, count) => {
    expect((await compare({ ...old, ...sign }, bare)).findings).toHaveLength(count);
  });

  test.each([
    ["false", 0],
    ["true", 1],
    ["var.on", 1],
  ])("a resource with `enabled = %s`", async (enabled, count) => {
    const text = (name) =>
      main(namespace(undefined, undefined, `"${name}"`).replace(/\}\n$/, `lifecycle {\nenabled = ${enabled}\n}\n}\n`));
    expect((await compare(text("a"), text("b"))).findings).toHaveLength(count);
  });

  test.each([
    ["examples/basic", "", 0],
    ["examples/basic", 'terraform {\nbackend "s3" {}\n}\n', 1],
    ["test", "", 1],
  ])("a rename in %s, unless it keeps state: %j", async (folder, backend, count) => {
    const at = (label) => ({ [`${folder}/main.tf`]: backend + namespace(undefined, label) });
    expect((await compare(at("a"), at("b"))).findings).toHaveLength(count);
  });
});

describe("an import id", () => {
  const map = hcl(
    'resource "kubernetes_config_map_v1" "c" {\nmetadata {\nname = "${var.env}-app"\nnamespace = "shop"\n}\n}',
  );
  const importing = (line) => hcl("import {", "to = kubernetes_config_map_v1.c", line, "}");
  const severities = ({ findings }) => findings.map(({ severity }) => severity);

  test.each([
    ['id = "shop/${var.env}-app"', [], 0],
    ['id = "shop/${var.env}-db"', ["error"], 0],
    ['id = "default/${var.env}-app"', ["error"], 0],
    ['id = "app"', ["error"], 0],
    ['identity = { name = "${var.env}-app", namespace = "other" }', ["error"], 0],
    ['id = "shop/dev-app"', [], 1],
    ["id = var.id", [], 1],
  ])("%s", async (line, expected, unchecked) => {
    const result = await compare({}, main(map, importing(line)));
    expect([severities(result), result.skipped.length]).toEqual([expected, unchecked]);
  });

  test("that has been applied does nothing when the object is renamed later", async () => {
    const text = importing('id = "shop/${var.env}-app"');
    expect(rules(await compare(main(map, text), main(map.replace("-app", "-db"), text)))).toEqual([]);
  });

  test("is a warning in an audit, where it may have been applied", async () => {
    expect(severities(await audit(main(map, importing('id = "shop/db"'))))).toEqual(["warning"]);
  });
});
