import { orphansByDefault } from "../kubernetes/propagation.ts";
import { localChart } from "../providers/helm/chart.ts";
import { HELM_PROVIDER, RELEASE_TYPE } from "../providers/helm/provider.ts";
import { KUBECTL_PROVIDER, KUBECTL_TYPE } from "../providers/kubectl/provider.ts";
import type { Forced } from "../providers/kubernetes/force-new.ts";
import { FORCE_NEW, IDENTITY, MANIFEST_IDENTITY } from "../providers/kubernetes/force-new.ts";
import { isProviderType } from "../providers/kubernetes/read-back.ts";
import { KUBERNETES_PROVIDER } from "../providers/kubernetes/releases.ts";
import { rowsFor } from "../providers/kubernetes/row.ts";
import { kindOfType, providerNames } from "../providers/kubernetes/spelling.ts";
import { traitsAt } from "../providers/kubernetes/traits.ts";
import { ParseError } from "../source/file.ts";
import { problemAt } from "../source/problem.ts";
import type { Call } from "../terraform/functions/arguments.ts";
import type { Provider } from "../terraform/requirements.ts";
import { readYamlText } from "../terraform/yaml-text.ts";
import { Cursor } from "../value/cursor.ts";
import type { MapValue, Value } from "../value/value.ts";
import { scalar } from "../value/value.ts";
import type { FormName, KubeObject, ManifestResource, ObjectOf, Resource } from "./object.ts";
import { isBuiltIn } from "./object.ts";

/** All that differs from one way of writing an object to another, unless it is a rule's own subject. */
export interface Form<Subject extends KubeObject = KubeObject> {
  /** Where its objects come from: Terraform resources of these types, or files that nothing loads. */
  readonly source: "files" | ResourceSource<Subject>;
  /** As the docs call it. */
  readonly title: string;
  /** Where its name or namespace stands. */
  identity(object: Subject, part: "name" | "namespace"): Cursor;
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

/** What a form makes of a resource's arguments. */
type Reading<Subject extends KubeObject> = Pick<Resource, "body" | "kind" | "apiVersion" | "arguments"> &
  Omit<Subject, keyof Resource>;

interface ResourceSource<Subject extends KubeObject = KubeObject> {
  readonly provider: Provider;
  hasType(type: string): boolean;
  read(type: string, own: MapValue, call: Call): Reading<Subject>;
  /** The object that an `import` id names. */
  parseImportId(id: string): ImportedName;
}

export interface ImportedName {
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

const MANIFEST = "kubernetes_manifest";

const inMetadata = ({ body }: KubeObject, part: string): Cursor => body.field("metadata").field(part);

function parseSlashedId(id: string): ImportedName {
  const [name, namespace] = id.split("/").reverse();
  return { namespace, name };
}

const DOCUMENT = {
  identity: inMetadata,
  spell: (_: KubeObject, __: Cursor, field: string) => [field],
  defaultAt: () => undefined,
  dropsEmptyStrings: false,
  secretMaps: { data: "base64", stringData: "plain" },
} as const;

export const FORMS: { readonly [Name in FormName]: Form<ObjectOf<Name>> } = {
  typed: {
    source: {
      provider: KUBERNETES_PROVIDER,
      hasType: (type) => isProviderType(type) && type !== MANIFEST,
      read(type, value) {
        const own = new Cursor(value);
        return { arguments: own, body: own, kind: kindOfType(type), apiVersion: undefined };
      },
      parseImportId: parseSlashedId,
    },
    title: "typed resources",
    identity: inMetadata,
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
      provider: KUBERNETES_PROVIDER,
      hasType: (type) => type === MANIFEST,
      read: (_, own) => documentIn(own, "manifest"),
      parseImportId(id) {
        const { namespace, name } = Object.fromEntries(id.split(",").map((pair) => pair.split("=")));
        return { namespace, name };
      },
    },
    title: "`kubernetes_manifest`",
    replacingFields: () => MANIFEST_IDENTITY,
    // The provider sends no propagation policy, so the API's own default holds.
    deletion: (object) =>
      isBuiltIn(object) && orphansByDefault(object.apiVersion, object.kind) ? "orphans" : "cascades",
    refusalStage: "plan",
    converts: true,
    hasPlaceholders: false,
    appliesServerSide: true,
  },
  kubectl: {
    ...DOCUMENT,
    source: {
      provider: KUBECTL_PROVIDER,
      hasType: (type) => type === KUBECTL_TYPE,
      read(_, own, call) {
        const text = own.fields.get("yaml_body")?.value;
        const yaml = readYamlText(text ?? scalar(null, own.at), call);
        const error = yaml.documents[0]?.root;
        if (error instanceof ParseError && text?.kind === "scalar") {
          const at = yaml.spanOf({ start: error.offset, end: error.offset });
          call.scope.run.problems.push(problemAt(at, `cannot be read as YAML: ${error.message}`));
        }
        return { ...documentIn(withField(own, "yaml_body", yaml.value), "yaml_body"), yaml, text };
      },
      parseImportId(id) {
        const [, , name, namespace] = id.split("//");
        return { namespace, name };
      },
    },
    title: "`kubectl_manifest`",
    identity(object, part) {
      const override = object.arguments.field("override_namespace");
      return part === "namespace" && !override.isAbsent && override.string !== "" ? override : inMetadata(object, part);
    },
    replacingFields: () => MANIFEST_IDENTITY,
    deletion: (object) => (object.arguments.field("apply_only").boolean ? "none" : "cascades"),
    refusalStage: "apply",
    converts: false,
    hasPlaceholders: false,
    appliesServerSide: false,
  },
  helm: {
    ...DOCUMENT,
    source: {
      provider: HELM_PROVIDER,
      hasType: (type) => type === RELEASE_TYPE,
      read(_, given, call) {
        const texts = given.fields.get("values")?.value;
        const entries = texts?.kind === "list" ? texts.items.map((it) => readYamlText(it, call)) : [];
        const decoded = texts?.kind === "list" ? { ...texts, items: entries.map(({ value }) => value) } : texts;
        const own = new Cursor(withField(given, "values", decoded));
        const chart = localChart(own, call.scope.run);
        return { arguments: own, body: own, kind: "release", apiVersion: undefined, entries, given, chart };
      },
      parseImportId: parseSlashedId,
    },
    title: "`helm_release`",
    identity: ({ body }, part) => body.field(part),
    secretMaps: {},
    replacingFields: () => IDENTITY.slice(0, 2),
    deletion: () => "cascades",
    refusalStage: "apply",
    converts: false,
    hasPlaceholders: false,
    appliesServerSide: false,
  },
  yaml: {
    ...DOCUMENT,
    title: "plain YAML",
    source: "files",
    replacingFields: () => [],
    deletion: () => "none",
    refusalStage: "apply",
    converts: false,
    hasPlaceholders: true,
    appliesServerSide: false,
  },
};

function documentIn(value: MapValue, argument: string): Reading<ManifestResource> {
  const own = new Cursor(value);
  const body = own.field(argument);
  return { arguments: own, body, kind: body.field("kind").string, apiVersion: body.field("apiVersion").string };
}

function withField(own: MapValue, name: string, value: Value | undefined): MapValue {
  const field = own.fields.get(name);
  return field && value ? { ...own, fields: new Map(own.fields).set(name, { ...field, value }) } : own;
}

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

export function appliesServerSide(object: KubeObject): boolean {
  return object.form === "kubectl"
    ? object.arguments.field("server_side_apply").boolean === true
    : formOf(object).appliesServerSide;
}
