import { orphansByDefault } from "../kubernetes/propagation.ts";
import type { Forced } from "../providers/kubernetes/force-new.ts";
import { FORCE_NEW, IDENTITY, MANIFEST_IDENTITY } from "../providers/kubernetes/force-new.ts";
import { isProviderType } from "../providers/kubernetes/read-back.ts";
import { rowsFor } from "../providers/kubernetes/row.ts";
import { kindOfType, providerNames } from "../providers/kubernetes/spelling.ts";
import { traitsAt } from "../providers/kubernetes/traits.ts";
import type { Cursor } from "../value/cursor.ts";
import type { FormName, KubeObject, ObjectOf, Resource } from "./object.ts";
import { isBuiltIn } from "./object.ts";

/** All that differs from one way of writing an object to another, unless it is a rule's own subject. */
export interface Form<Subject extends KubeObject = KubeObject> {
  /** Where its objects come from: Terraform resources of these types, or files that nothing loads. */
  readonly source: "files" | ResourceSource;
  /** The names under which it writes a field of Kubernetes, inside the map or block at `holder`. */
  spell(object: Subject, holder: Cursor, field: string): readonly string[];
  /** What it sends where nothing is set. Undefined if that is left to the API server. */
  defaultAt(object: Subject, place: Cursor): string | undefined;
  /** An empty string is the same as no value. */
  readonly dropsEmptyStrings: boolean;
  /** Where a Secret's values stand, and whether as base64. */
  readonly secretMaps: Readonly<Record<string, "plain" | "base64">>;
  /** The fields whose edit replaces the object. */
  replacingFields(object: Subject): readonly Forced[];
  /** What becomes of the object when it leaves the files, and of its Jobs or Pods. */
  deletion(object: Subject): "cascades" | "orphans" | "none";
  /** When a kind that the cluster does not serve is first refused. */
  readonly refusalStage: "plan" | "apply";
  /** Text, numbers and booleans are turned into the type that a field has. */
  readonly converts: boolean;
  /** Other tools may fill in or merge its text before a cluster sees it. */
  readonly hasPlaceholders: boolean;
  readonly appliesServerSide: boolean;
}

interface ResourceSource {
  hasType(type: string): boolean;
  /** The object in a resource's arguments. */
  read(type: string, own: Cursor): Pick<KubeObject, "body" | "kind" | "apiVersion">;
  /** The object that an `import` id names. */
  parseImportId(id: string): ImportedName;
}

export interface ImportedName {
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

const MANIFEST = "kubernetes_manifest";

const DOCUMENT = {
  spell: (_: KubeObject, __: Cursor, field: string) => [field],
  defaultAt: () => undefined,
  dropsEmptyStrings: false,
  secretMaps: { data: "base64", stringData: "plain" },
} as const;

export const FORMS: { readonly [Name in FormName]: Form<ObjectOf<Name>> } = {
  typed: {
    source: {
      hasType: (type) => isProviderType(type) && type !== MANIFEST,
      read: (type, own) => ({ body: own, kind: kindOfType(type), apiVersion: undefined }),
      parseImportId(id) {
        const [name, namespace] = id.split("/").reverse();
        return { namespace, name };
      },
    },
    spell: ({ type }, holder, field) => providerNames(type, holder.path, field),
    defaultAt: ({ type, providerVersion }, place) => traitsAt(type, providerVersion, place.path).fallback,
    dropsEmptyStrings: true,
    secretMaps: { data: "plain", data_wo: "plain", binary_data: "base64", binary_data_wo: "base64" },
    replacingFields: (object) => [...IDENTITY, ...rowsFor(FORCE_NEW, object)],
    deletion: ({ type }) => (type === "kubernetes_cron_job" ? "orphans" : "cascades"),
    refusalStage: "apply",
    converts: true,
    hasPlaceholders: false,
    appliesServerSide: false,
  },
  manifest: {
    ...DOCUMENT,
    source: {
      hasType: (type) => type === MANIFEST,
      read(_, own) {
        const body = own.field("manifest");
        return { body, kind: body.field("kind").string, apiVersion: body.field("apiVersion").string };
      },
      parseImportId(id) {
        const { namespace, name } = Object.fromEntries(id.split(",").map((pair) => pair.split("=")));
        return { namespace, name };
      },
    },
    replacingFields: () => MANIFEST_IDENTITY,
    // The provider sends no propagation policy, so the API's own default holds.
    deletion: (object) =>
      isBuiltIn(object) && orphansByDefault(object.apiVersion, object.kind) ? "orphans" : "cascades",
    refusalStage: "plan",
    converts: true,
    hasPlaceholders: false,
    appliesServerSide: true,
  },
  yaml: {
    ...DOCUMENT,
    source: "files",
    replacingFields: () => [],
    deletion: () => "none",
    refusalStage: "apply",
    converts: false,
    hasPlaceholders: true,
    appliesServerSide: false,
  },
};

export function formOf({ form }: KubeObject): Form {
  return FORMS[form];
}

/** The form whose objects the resources of this type are. */
export function formOfType(type: string): { name: Resource["form"]; source: ResourceSource } | undefined {
  for (const [name, { source }] of Object.entries(FORMS)) {
    if (source !== "files" && source.hasType(type)) return { name: name as Resource["form"], source };
  }
  return undefined;
}
