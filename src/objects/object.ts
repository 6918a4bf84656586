import type { Chart } from "../providers/helm/chart.ts";
import type { Span } from "../source/file.ts";
import type { Address } from "../terraform/address.ts";
import type { Declaration } from "../terraform/module.ts";
import { isBroken } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import type { Repetition } from "../terraform/repetition.ts";
import type { ProviderChoice } from "../terraform/requirements.ts";
import type { Trigger } from "../terraform/triggers.ts";
import { isAtLeast } from "../terraform/versions.ts";
import type { YamlText } from "../terraform/yaml-text.ts";
import type { Cursor } from "../value/cursor.ts";
import type { MapValue, Unknown, Value } from "../value/value.ts";

interface Written {
  /** As the report shows it. */
  readonly address: string;
  /** Equal for the instances of one block in one root. */
  readonly blockAddress: string;
  /** The object as it is written, which positions and fixes need. `api` reads it in the same way for every form. */
  readonly body: Cursor;
  /** Such as `CronJob`, in every form. Undefined when it is unknown. */
  readonly kind: string | undefined;
  /** Undefined for a typed resource. */
  readonly apiVersion: string | undefined;
  /** The resource's blocks, or the YAML document. */
  readonly blocks: readonly [Span, ...Span[]];
}

/** One instance of a `resource` block. */
interface Declared extends Written {
  readonly instance: Address;
  /** Such as `kubernetes_cron_job_v1`. */
  readonly type: string;
  readonly label: string;
  /** The resource's own arguments, one of which may be `body`. */
  readonly arguments: Cursor;
  readonly declaration: Declaration;
  readonly module: ModuleInstance;
  /** Of the provider that has its type. */
  readonly providerVersion: string;
  readonly providerChosenBy: ProviderChoice["by"];
  readonly repetition: Repetition;
  /** It stands in for all the instances that this unknown decides. */
  readonly repeatedBy: Unknown | undefined;
  /** The block has no instances, so only what `terraform validate` refuses matters. */
  readonly dormant: boolean;
  /** The variable on whose default the number of instances rests. */
  readonly assumed: string | undefined;
  readonly triggers: readonly Trigger[];
}

/** A resource with a type of its own, such as `kubernetes_service_v1`. */
export interface TypedResource extends Declared {
  readonly form: "typed";
}

/** A `kubernetes_manifest`. */
export interface ManifestResource extends Declared {
  readonly form: "manifest";
}

/** A `kubectl_manifest`. In its `arguments`, the object stands in place of the text of `yaml_body`. */
export interface KubectlResource extends Declared {
  readonly form: "kubectl";
  readonly yaml: YamlText;
  /** `yaml_body` before it is decoded. */
  readonly text: Value | undefined;
}

/** A `helm_release`. It is no object of Kubernetes, so it is in no graph, and only rules that name its form see it. */
export interface Release extends Declared {
  readonly form: "helm";
  /** One for each entry of `values`. In `arguments`, each stands decoded in place of its text. */
  readonly entries: readonly YamlText[];
  /** Its arguments before that decoding, which is how Terraform compares them. */
  readonly given: MapValue;
  readonly chart: Chart | undefined;
}

/** A YAML or JSON document that no resource loads. */
export interface PlainObject extends Written {
  readonly form: "yaml";
}

/** A new member needs its record in `FORMS`. */
export type KubeObject = TypedResource | ManifestResource | KubectlResource | Release | PlainObject;
export type FormName = KubeObject["form"];
export type ObjectOf<Name extends FormName> = Extract<KubeObject, { form: Name }>;
export type Resource = Extract<KubeObject, Declared>;

/** A resource of hashicorp/kubernetes. */
export function isOfKubernetesProvider(object: KubeObject): object is TypedResource | ManifestResource {
  return object.form === "typed" || object.form === "manifest";
}

export function isResource(object: KubeObject): object is Resource {
  return "declaration" in object;
}

export function isDormant(object: KubeObject): boolean {
  return isResource(object) && object.dormant;
}

/** All that is written for it, a resource's own arguments included. */
export function wholeOf(object: KubeObject): Cursor {
  return isResource(object) ? object.arguments : object.body;
}

/** Whether the object is of one of these kinds of Kubernetes' own, and not a custom resource with a familiar name. */
export function isKind(object: KubeObject, ...kinds: readonly string[]): boolean {
  return kinds.includes(object.kind ?? "") && isBuiltIn(object);
}

export function isBuiltIn(object: KubeObject): boolean {
  return object.form === "typed" || /^([a-z]+\/)?v\d\w*$|\.k8s\.io\//.test(object.apiVersion ?? "");
}

export function providerAtLeast(object: KubeObject, version: string): boolean {
  return !isResource(object) || isAtLeast(object.providerVersion, version);
}

/** Whether a file failed to load in its module, or in one that calls it. That file could hold anything. */
export function isInBrokenModule(object: KubeObject): boolean {
  if (!isResource(object)) return false;
  return [object.module, ...object.module.callers.map(({ parent }) => parent)].some(({ module }) => isBroken(module));
}

/** The provider does not tell an empty string from a missing one. */
export function isUnset(place: Cursor): boolean {
  return place.isAbsent || place.string === "";
}
