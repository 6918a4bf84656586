// Typed resources with the least that the provider and the server accept.
import { text } from "./text.ts";

export interface Parts {
  /** The resource type, for the unsuffixed names. */
  readonly type?: string;
  /** Both the resource's label and the object's name. Defaults to `app`. */
  readonly name?: string;
  /** Lines for the top of the resource block, such as `count`. */
  readonly top?: string;
  /** Replaces the `name` line of the metadata. */
  readonly metadata?: string;
  readonly spec?: string;
  /** Lines for the end of the resource block, such as `lifecycle`. They replace a `wait_for_…` line. */
  readonly end?: string;
}

export interface WorkloadParts extends Parts {
  /** Lines for the pod's spec. */
  readonly pod?: string;
  /** Lines for the one container, `app`. */
  readonly container?: string;
  /** Replaces that container. */
  readonly containers?: string;
}

export function block(header: string, ...parts: readonly (string | undefined)[]): string {
  return text`
    ${header} {
      ${paragraphs(...parts)}
    }`;
}

/** Joins texts with a blank line, which is marked like the paragraph after it. */
export function paragraphs(...parts: readonly (string | undefined)[]): string {
  return parts
    .filter(Boolean)
    .map((part, index) => {
      const body = text`${part}`;
      const marker = ["<", ">"].find((sign) => body.split("\n").every((line) => line.startsWith(sign)));
      return index === 0 ? body : `${marker ?? ""}\n${body}`;
    })
    .join("\n");
}

export function container(name: string, body?: string, header = "container"): string {
  return block(header, `name = "${name}"\nimage = "registry.example.test/${name}:1"`, body);
}

/** Any namespaced resource. */
export function resource(type: string, parts: Parts = {}): string {
  const name = parts.name ?? "app";
  const metadata = block(
    "metadata",
    text`
    ${parts.metadata ?? `name = "${name}"`}
    namespace = "demo"`,
  );
  const spec = parts.spec && block("spec", parts.spec);
  return block(`resource "${parts.type ?? type}" "${name}"`, parts.top, metadata, spec, parts.end);
}

function podSpec(parts: WorkloadParts): string {
  return paragraphs(parts.pod, parts.containers ?? container("app", parts.container));
}

function labels(parts: Parts): string {
  return `{ app = "${parts.name ?? "app"}" }`;
}

function template(parts: WorkloadParts): string {
  return block("template", block("metadata", `labels = ${labels(parts)}`), block("spec", podSpec(parts)));
}

function controller(type: string, parts: WorkloadParts, required?: string): string {
  const spec = paragraphs(required, parts.spec, block("selector", `match_labels = ${labels(parts)}`), template(parts));
  // No kubelet runs, so a rollout never ends.
  return resource(type, { end: "wait_for_rollout = false", ...parts, spec });
}

function jobSpec(spec: string | undefined, parts: WorkloadParts): string {
  return paragraphs(spec, block("template", "metadata {}", block("spec", 'restart_policy = "Never"', podSpec(parts))));
}

export function deployment(parts: WorkloadParts = {}): string {
  return controller("kubernetes_deployment_v1", parts);
}

export function daemonSet(parts: WorkloadParts = {}): string {
  return controller("kubernetes_daemon_set_v1", parts);
}

export function statefulSet(parts: WorkloadParts = {}): string {
  const required = parts.spec?.includes("service_name") ? undefined : 'service_name = "app"';
  return controller("kubernetes_stateful_set_v1", parts, required);
}

export function replicationController(parts: WorkloadParts = {}): string {
  const spec = paragraphs(parts.spec, `selector = ${labels(parts)}`, template(parts));
  return resource("kubernetes_replication_controller_v1", { ...parts, spec });
}

/** The provider waits for a Pod to run: give the fixture `meanwhile: runPods`. */
export function pod(parts: WorkloadParts = {}): string {
  return resource("kubernetes_pod_v1", { ...parts, spec: paragraphs(parts.spec, podSpec(parts)) });
}

export function job(parts: WorkloadParts = {}): string {
  return resource("kubernetes_job_v1", {
    end: "wait_for_completion = false",
    ...parts,
    spec: jobSpec(parts.spec, parts),
  });
}

/** `spec` replaces the schedule line, and `job` holds lines for the job template's spec. */
export function cronJob(parts: WorkloadParts & { readonly job?: string } = {}): string {
  const jobTemplate = block("job_template", "metadata {}", block("spec", jobSpec(parts.job, parts)));
  const spec = paragraphs(parts.spec ?? 'schedule = "0 3 29 2 *"', jobTemplate);
  return resource("kubernetes_cron_job_v1", { ...parts, spec });
}
