// Releases of a small local chart, and objects in a kubectl_manifest.
import assert from "node:assert/strict";
import type { Files, Hook, Live } from "./fixture.ts";
import { text } from "./text.ts";
import { block } from "./typed.ts";

/** Its ConfigMap `values` holds all that the chart was given, as JSON. */
export const VALUES_TEMPLATE =
  "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: values\ndata:\n  json: {{ toJson .Values | quote }}";

export const CLAIM = text`
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: demo
  spec:
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: 1Gi
`;

export function chartFile(version = "0.1.0"): string {
  return `apiVersion: v2\nname: app\nversion: ${version}`;
}

/** The files of ./chart. */
export function chart(files: Readonly<Record<string, string>> = {}): Record<string, string> {
  const all = { "Chart.yaml": chartFile(), "templates/values.yaml": VALUES_TEMPLATE, ...files };
  return Object.fromEntries(Object.entries(all).map(([path, source]) => [`chart/${path}`, source]));
}

export function release(body?: string, { label = "app", name = 'name = "app"' } = {}): string {
  return block(
    `resource "helm_release" "${label}"`,
    `${name}\nnamespace = "demo"\nchart = "\${path.module}/chart"\nwait = false`,
    body,
  );
}

/** A release with these lines, and its chart. */
export function withChart(body?: string, files?: Readonly<Record<string, string>>): Record<string, string> {
  return { "main.tf": release(body), ...chart(files) };
}

export function remoteRelease(body?: string, name = "app"): string {
  return block(
    `resource "helm_release" "${name}"`,
    `name = "${name}"\nrepository = "https://charts.example.test"\nchart = "${name}"`,
    body,
  );
}

export function helmVersion(constraint: string): Record<string, string> {
  return {
    "versions.tf": block(
      "terraform",
      block("required_providers", `helm = { source = "hashicorp/helm", version = "${constraint}" }`),
    ),
  };
}

/** What the chart was given. Keys must be in alphabetical order. */
export function given(values: object): Live {
  return { "ConfigMap/values": { "data.json": JSON.stringify(values) } };
}

/** A kubectl_manifest with this expression for its body. */
export function kubectlOf(expression: string, end?: string, label = "app"): string {
  return block(`resource "kubectl_manifest" "${label}"`, `wait_for_rollout = false\nyaml_body = ${expression}`, end);
}

/** A kubectl_manifest that loads one YAML file. */
export function kubectlLoads(path = "app.yaml", end?: string, label?: string): string {
  return kubectlOf(`file("\${path.module}/${path}")`, end, label);
}

/** A kubectl_manifest and the file that it loads. */
export function applied(source: string, end?: string): Record<string, string> {
  return { "main.tf": kubectlLoads("app.yaml", end), "app.yaml": source };
}

export function kubectlInline(source: string, end?: string, label?: string): string {
  return kubectlOf(`<<-YAML\n${source}\nYAML`, end, label);
}

export function kilnDefinition(field = "size"): string {
  return text`
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.demo.example.test
    spec:
      group: demo.example.test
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
                ${field}: { type: string }
  `;
}

/** Whether the plan for these files shows the secret `demo-secret`. */
export function printsSecret(files: Files, expected = true): Hook {
  return async (lab) => assert.equal((await lab.printPlan(files)).includes("demo-secret"), expected);
}
