import { cached } from "../../cached.ts";
import { groupBy } from "../../group-by.ts";
import { rowIn } from "../../lazy-table.ts";
import type { Cursor } from "../../value/cursor.ts";
import { namespaceOf } from "../identity.ts";
import type { KubeObject } from "../object.ts";
import { isBuiltIn, isDormant, isUnset } from "../object.ts";
import type { Root } from "../root.ts";
import { api } from "../view.ts";
import { podSpec } from "../workload.ts";
import type { Name } from "./directory.ts";
import { clusterOfObject, isClusterWide, keyOfName, namespaceText, resolvedText } from "./directory.ts";

/** One place in which an object names another. */
export interface Link extends Name {
  readonly from: KubeObject;
  /** Where the name stands. */
  readonly place: Cursor;
  /** The keys that it reads of a ConfigMap or Secret, or the port that it wants of a Service. */
  readonly parts: readonly Cursor[];
  /** The Pod starts without it. */
  readonly isOptional: boolean;
  /** It is the namespace that the object lives in. */
  readonly isHome?: boolean;
}

interface Wanted {
  readonly kind: string | undefined;
  readonly place: Cursor;
  /** By default the object's own. */
  readonly namespace?: Cursor;
  readonly parts?: readonly Cursor[];
  readonly isOptional?: boolean;
  readonly isHome?: boolean;
}

/** The kind that each way of reading settings names, the field with its name, and the way to its keys. */
const READERS: readonly (readonly [path: string, kind: string, name: string, keys?: string])[] = [
  ["volumes.*.configMap", "ConfigMap", "name", "items.*.key"],
  ["volumes.*.secret", "Secret", "secretName", "items.*.key"],
  ["volumes.*.projected.sources.*.configMap", "ConfigMap", "name", "items.*.key"],
  ["volumes.*.projected.sources.*.secret", "Secret", "name", "items.*.key"],
  ["volumes.*.persistentVolumeClaim", "PersistentVolumeClaim", "claimName"],
  ["imagePullSecrets.*", "Secret", "name"],
  ...["containers", "initContainers"].flatMap((list) => [
    [`${list}.*.env.*.valueFrom.configMapKeyRef`, "ConfigMap", "name", "key"] as const,
    [`${list}.*.env.*.valueFrom.secretKeyRef`, "Secret", "name", "key"] as const,
    [`${list}.*.envFrom.*.configMapRef`, "ConfigMap", "name"] as const,
    [`${list}.*.envFrom.*.secretRef`, "Secret", "name"] as const,
  ]),
];

export const ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name";

function ofPod(object: KubeObject, pod: Cursor): Wanted[] {
  const readers = READERS.flatMap(([path, kind, name, keys]) =>
    api(object, pod)
      .select(path)
      .filter((it) => it.map)
      .map((it) => ({
        kind,
        place: api(object, it).get(name),
        parts: keys ? api(object, it).select(keys) : [],
        isOptional: !it.field("optional").isAbsent && it.field("optional").boolean !== false,
      })),
  );
  return [
    ...readers,
    { kind: "ServiceAccount", place: api(object, pod).get("serviceAccountName") },
    { kind: "PriorityClass", place: api(object, pod).get("priorityClassName") },
  ];
}

function ofIngress(object: KubeObject): Wanted[] {
  const backends = ["spec.defaultBackend", "spec.backend", "spec.rules.*.http.paths.*.backend"]
    .flatMap((path) => api(object).select(path))
    .filter((it) => it.map);
  const toServices = backends.map((backend): Wanted => {
    const at = (path: string): Cursor => api(object, backend).get(path);
    const place = at("serviceName").isAbsent ? at("service.name") : at("serviceName");
    const parts = [at("servicePort"), at("service.port.number"), at("service.port.name")].filter(
      (it) => it.string && it.string !== "0",
    );
    // The AWS controller reads such a backend from an annotation.
    return { kind: parts.some((it) => it.string === "use-annotation") ? undefined : "Service", place, parts };
  });
  return [
    ...toServices,
    ...api(object)
      .select("spec.tls.*.secretName")
      .map((place) => ({ kind: "Secret", place })),
  ];
}

function ofBinding(object: KubeObject): Wanted[] {
  const [role, subjects] = [api(object).get("roleRef"), api(object).select("subjects.*")];
  const accounts = subjects.filter((it) => it.field("kind").string === "ServiceAccount");
  return [
    { kind: role.field("kind").string, place: role.field("name") },
    ...accounts.map((it) => ({ kind: "ServiceAccount", place: it.field("name"), namespace: it.field("namespace") })),
  ];
}

function ofAutoscaler(object: KubeObject): Wanted[] {
  const target = api(object).get("spec.scaleTargetRef");
  const isOwn = /^(apps\/|extensions\/|v1$)/.test(api(object, target).get("apiVersion").string || "apps/v1");
  return isOwn ? [{ kind: target.field("kind").string, place: target.field("name") }] : [];
}

const BY_KIND: Readonly<Record<string, (object: KubeObject) => Wanted[]>> = {
  ClusterRoleBinding: ofBinding,
  HorizontalPodAutoscaler: ofAutoscaler,
  Ingress: ofIngress,
  PersistentVolume(object) {
    const claim = api(object).get("spec.claimRef");
    return [{ kind: "PersistentVolumeClaim", place: claim.field("name"), namespace: claim.field("namespace") }];
  },
  PersistentVolumeClaim: (object) => [{ kind: "PersistentVolume", place: api(object).get("spec.volumeName") }],
  RoleBinding: ofBinding,
  Secret(object) {
    const isToken = object.body.field("type").string === "kubernetes.io/service-account-token";
    return isToken
      ? [{ kind: "ServiceAccount", place: object.body.get("metadata.annotations").field(ACCOUNT_ANNOTATION) }]
      : [];
  },
};

/** All the names of other objects that stand in one. */
export function linksOf(root: Root, object: KubeObject): Link[] {
  const pod = podSpec(object);
  const wanted = [
    ...(pod ? ofPod(object, pod) : []),
    ...((isBuiltIn(object) && rowIn(BY_KIND, object.kind)?.(object)) || []),
    ...(isClusterWide(object.kind ?? "") ? [] : [{ kind: "Namespace", place: namespaceOf(object), isHome: true }]),
  ];
  return wanted.flatMap(({ kind, place, namespace: written, parts = [], ...flags }: Wanted): Link[] => {
    const name = resolvedText(root, place);
    if (!kind || name === undefined) return [];
    // The provider sends `default` for a subject or a claim without a namespace.
    const fallback = written && object.form === "typed" ? "default" : namespaceText(root, object);
    const namespace = isClusterWide(kind) ? "" : written && !isUnset(written) ? resolvedText(root, written) : fallback;
    if (namespace === undefined) return [];
    return [
      {
        isOptional: false,
        ...flags,
        from: object,
        cluster: clusterOfObject(object),
        kind,
        namespace,
        name,
        place,
        parts,
      },
    ];
  });
}

const linksByTarget = cached((root: Root) =>
  groupBy(
    root.objects.flatMap((it) => (isDormant(it) ? [] : linksOf(root, it))),
    keyOfName,
  ),
);

/** The links in a root that name this object. */
export function linksTo(root: Root, name: Name): readonly Link[] {
  return linksByTarget(root).get(keyOfName(name)) ?? [];
}
