import type { Span } from "../source/file.ts";
import type { Declaration } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import { isAtLeast } from "../terraform/versions.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Unknown } from "../value/value.ts";

interface Written {
  readonly address: string;
  /** The object as it is written: the traps lie in the differences between the forms, so they are not evened out. */
  readonly body: Cursor;
  /** Such as `CronJob`, in every form. Undefined when it is unknown. */
  readonly kind: string | undefined;
  /** Undefined for a typed resource. */
  readonly apiVersion: string | undefined;
  /** The resource's blocks, or the YAML document. */
  readonly blocks: readonly [Span, ...Span[]];
}

/** One instance of a `kubernetes_*` resource. */
export interface Resource extends Written {
  readonly form: "typed" | "manifest";
  /** Such as `kubernetes_cron_job_v1`. */
  readonly type: string;
  readonly label: string;
  /** The resource's own arguments. For a manifest, `body` is its `manifest`. */
  readonly arguments: Cursor;
  readonly declaration: Declaration;
  readonly module: ModuleInstance;
  readonly providerVersion: string;
  readonly key: string | number | undefined;
  readonly repetition: "count" | "for_each" | undefined;
  /** It stands in for all the instances that this unknown decides. */
  readonly repeatedBy: Unknown | undefined;
  /** The block has no instances, so only what `terraform validate` refuses matters. */
  readonly dormant: boolean;
  /** The variable on whose default the number of instances rests. */
  readonly assumed: string | undefined;
}

/** A document that no `kubernetes_manifest` loads. */
export interface PlainObject extends Written {
  readonly form: "yaml";
}

export type KubeObject = Resource | PlainObject;

const IRREGULAR_KINDS = new Map([
  ["api_service", "APIService"],
  ["csi_driver", "CSIDriver"],
  ["daemonset", "DaemonSet"],
]);

export function kindOfType(type: string): string {
  const name = type.replace(/^kubernetes_|_v\d+(beta\d+)?$/g, "");
  return IRREGULAR_KINDS.get(name) ?? name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function nameOf(object: KubeObject): Cursor {
  return object.body.get("metadata.name");
}

export function namespaceOf(object: KubeObject): Cursor {
  return object.body.get("metadata.namespace");
}

/** A known string, or the text that stands for an unknown one. */
export function identifyingText(cursor: Cursor): string | undefined {
  return cursor.string ?? cursor.unknown?.text;
}

/** Equal for two objects that are certainly one and the same in a cluster. */
export function clusterIdentity(object: KubeObject): string | undefined {
  const name = identifyingText(nameOf(object));
  if (!object.kind || name === undefined) return undefined;
  return JSON.stringify([object.kind, identifyingText(namespaceOf(object)) || "default", name]);
}

/** Equal for the instances of one block, through whichever callers. */
export function blockKey({ blocks: [{ file, start }] }: KubeObject): string {
  return `${start} ${file.path}`;
}

export function isDormant(object: KubeObject): boolean {
  return object.form !== "yaml" && object.dormant;
}

export function providerAtLeast(object: KubeObject, version: string): boolean {
  return object.form === "yaml" || isAtLeast(object.providerVersion, version);
}
