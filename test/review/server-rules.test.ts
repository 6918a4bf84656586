import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { deployment, loads, yaml } from "../../conformance/kit/index.ts";
import { ownSamples } from "../../conformance/server/differential.ts";
import { audit, compare, hcl, rules } from "./support.ts";

const on = (kubernetesVersion) => ({ settings: { kubernetesVersion } });
const said = async (document, release = "1.34") =>
  (await audit({ "app.yaml": document }, on(release))).findings.map(({ message }) => message);

test("objects that the server accepts draw no finding", async () => {
  const samples = ownSamples();
  const result = await audit({ "all.yaml": samples.map((it) => stringify(it, { version: "1.1" })).join("---\n") });
  expect(result.findings).toEqual([]);
  expect(result.coverage.documents).toBe(samples.length);
});

describe("the release decides", () => {
  test.each([
    ["a variable's name", yaml("Deployment", { container: "env: [{name: 1ST, value: a}]" }), "1.29", "1.34"],
    ["a StatefulSet's name", yaml("StatefulSet").replace("name: app", "name: a.b"), "1.34", "1.25"],
    ["a field", yaml("Deployment", { container: "futureField: true" }), "1.34", "1.36"],
    ["an enum", yaml("Deployment", { container: "imagePullPolicy: Sometimes" }), "1.34", "1.36"],
    ["a kind", yaml("Fleet", { apiVersion: "apps/v1" }), "1.34", "1.36"],
  ])("%s", async (_, document, refusing, accepting) => {
    expect(await said(document, refusing)).toHaveLength(1);
    expect(await said(document, accepting)).toEqual([]);
  });

  test.each(["imagepullpolicy: Always", "imagePullPolicy: always"])("but not the case of %s", async (container) => {
    expect(await said(yaml("Deployment", { container }), "1.36")).toHaveLength(1);
  });
});

test("a misspelt field is not reported as missing too", async () => {
  expect(await said(yaml("Deployment").replace("image:", "imag:"))).toEqual([expect.stringContaining("Write `image`")]);
});

test.each([
  ["#IMAGE", 0],
  ["# pinned below", 1],
])("an image that is only the comment %s draws %i findings", async (comment, count) => {
  expect(await said(yaml("Deployment").replace(/image: .*/, `image: ${comment}`))).toHaveLength(count);
});

test("one wrong indentation is one finding", async () => {
  const messages = await said(yaml("Deployment", { pod: "imagePullPolicy: Always\nworkingDir: /app" }));
  expect(messages).toEqual([expect.stringContaining("They belong in `spec.template.spec.containers`")]);
});

test("a spelling is not suggested where the right key is there too", async () => {
  const { findings } = await audit({ "app.yaml": yaml("Deployment", { spec: "replica: 1\nreplicas: 2" }) });
  expect(findings.map(({ fix }) => fix)).toEqual([null]);
});

test("a mistake that the base had is not reported again", async () => {
  const base = { "app.yaml": yaml("Deployment", { spec: "replicas: -1" }) };
  expect(rules(await compare(base, { "app.yaml": base["app.yaml"].replace("app:1", "app:2") }))).toEqual([]);
});

test("a name is judged by the parts of it that are known", async () => {
  const named = (name) => ({ "main.tf": hcl('variable "env" {}', deployment({ metadata: `name = "${name}"` })) });
  expect(rules(await audit(named("My_App-${var.env}")))).toEqual(["invalid-object main.tf"]);
  expect(rules(await audit(named("my-app-${var.env}")))).toEqual([]);
});

test.each([
  ["test/fixtures/app.yaml", ""],
  ["app.yaml", "sops: { version: 3.9.0 }"],
])("%s is sent to no server as it is %s", async (path, root) => {
  expect(rules(await audit({ [path]: yaml("Deployment", { spec: "replicas: -1", root }) }))).toEqual([]);
});

test("only what every copy of a CRD refuses is reported", async () => {
  const definition = (most) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kilns.example.test }
spec:
  group: example.test
  scope: Namespaced
  names: { kind: Kiln, plural: kilns }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object, properties: { degrees: { type: integer, maximum: ${most} } } }
`;
  const fired = (degrees) =>
    audit({
      "old.yaml": definition(1000),
      "new.yaml": definition(1400),
      "app.yaml": yaml("Kiln", { apiVersion: "example.test/v1", spec: `degrees: ${degrees}` }),
    });
  expect(rules(await fired(1200))).toEqual([]);
  expect(rules(await fired(1500))).toEqual(["unknown-field app.yaml"]);
});

test("a space before a quantity is no edit to the server", async () => {
  const pod = (storage) => ({
    "main.tf": loads("pod.yaml"),
    "pod.yaml": yaml("Pod", {
      spec: `containers: [{ name: a, image: a }]\nvolumes: [{ name: a, emptyDir: { sizeLimit: "${storage}" } }]`,
    }),
  });
  expect(rules(await compare(pod("1Gi"), pod("2Gi")))).toContain("ineffective-update pod.yaml");
  expect(rules(await compare(pod("1Gi"), pod(" 1Gi")))).not.toContain("ineffective-update pod.yaml");
});
