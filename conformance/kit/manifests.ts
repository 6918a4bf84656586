// Objects as kubernetes_manifest and as YAML. Each part holds extra lines, in the language of the result.
import { text } from "./text.ts";
import { block } from "./typed.ts";

export interface ObjectParts {
  readonly apiVersion?: string;
  /** Defaults to `app`. */
  readonly name?: string;
  readonly metadata?: string;
  /** For a CronJob, it replaces the schedule line. */
  readonly spec?: string;
  /** A CronJob's `jobTemplate.spec`. */
  readonly job?: string;
  readonly pod?: string;
  readonly container?: string;
  /** The root of the object, after `spec`. */
  readonly root?: string;
}

const apiVersions: Readonly<Record<string, string>> = {
  CronJob: "batch/v1",
  DaemonSet: "apps/v1",
  Deployment: "apps/v1",
  Job: "batch/v1",
  ReplicaSet: "apps/v1",
  StatefulSet: "apps/v1",
};

interface Syntax {
  value(key: string, value: string): string;
  map(key: string, ...lines: readonly (string | undefined)[]): string;
  listOfOne(key: string, ...lines: readonly (string | undefined)[]): string;
}

function join(lines: readonly (string | undefined)[]): string {
  return lines
    .filter(Boolean)
    .map((line) => text`${line}`)
    .join("\n");
}

function indent(lines: readonly (string | undefined)[]): string {
  return join(lines).replace(/^/gm, "  ");
}

const hcl: Syntax = {
  value: (key, value) => `${key} = "${value}"`,
  map: (key, ...lines) => `${key} = {\n${indent(lines)}\n}`,
  listOfOne: (key, ...lines) => `${key} = [{\n${indent(lines)}\n}]`,
};

const yamlSyntax: Syntax = {
  value: (key, value) => `${key}: ${value}`,
  map: (key, ...lines) => `${key}:\n${indent(lines)}`,
  listOfOne: (key, ...lines) => `${key}:\n${indent([`- ${indent(lines).slice(2)}`])}`,
};

function spec(kind: string, parts: ObjectParts, { value, map, listOfOne }: Syntax): string | undefined {
  const label = value("app", parts.name ?? "app");
  const image = value("image", "registry.example.test/app:1");
  const pod = join([parts.pod, listOfOne("containers", value("name", "app"), image, parts.container)]);
  const jobTemplate = map("template", map("spec", value("restartPolicy", "Never"), pod));
  const template = map("template", map("metadata", map("labels", label)), map("spec", pod));
  if (kind === "Job") return join([parts.spec, jobTemplate]);
  if (kind === "CronJob") {
    return join([
      parts.spec ?? value("schedule", "0 3 29 2 *"),
      map("jobTemplate", map("spec", parts.job, jobTemplate)),
    ]);
  }
  if (kind === "ReplicationController") return join([parts.spec, map("selector", label), template]);
  if (apiVersions[kind]) return join([parts.spec, map("selector", map("matchLabels", label)), template]);
  return parts.spec;
}

function object(kind: string, parts: ObjectParts, syntax: Syntax): string {
  const { value, map } = syntax;
  const body = spec(kind, parts, syntax);
  return join([
    value("apiVersion", parts.apiVersion ?? apiVersions[kind] ?? "v1"),
    value("kind", kind),
    map("metadata", value("name", parts.name ?? "app"), value("namespace", "demo"), parts.metadata),
    body && map("spec", body),
    parts.root,
  ]);
}

/** A namespaced object as YAML. Workloads come with a pod template. */
export function yaml(kind: string, parts: ObjectParts = {}): string {
  return object(kind, parts, yamlSyntax);
}

/** The same object inline in a kubernetes_manifest. `top` and `end` hold lines for the resource block. */
export function manifest(kind: string, parts: ObjectParts & { top?: string; end?: string } = {}): string {
  const header = `resource "kubernetes_manifest" "${parts.name ?? "app"}"`;
  return block(header, parts.top, hcl.map("manifest", object(kind, parts, hcl)), parts.end);
}

/** A kubernetes_manifest whose manifest is this expression. `top` holds lines such as `for_each`. */
export function manifestOf(expression: string, top?: string): string {
  return block('resource "kubernetes_manifest" "app"', top, `manifest = ${expression}`);
}

/** A kubernetes_manifest that loads one YAML file. */
export function loads(path: string): string {
  return manifestOf(`yamldecode(file("\${path.module}/${path}"))`);
}
