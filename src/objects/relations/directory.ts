import { cached } from "../../cached.ts";
import { groupBy } from "../../group-by.ts";
import { builtInKind } from "../../kubernetes/kinds.ts";
import { versionsOfKind } from "../../kubernetes/shapes.ts";
import type { Cursor } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import { hasHole, unknown } from "../../value/unknown.ts";
import { clusterOf } from "../clusters.ts";
import { groupOf } from "../definitions.ts";
import { isPartialWriter } from "../field-managers.ts";
import { nameOf, namespaceOf } from "../identity.ts";
import type { KubeObject } from "../object.ts";
import { isBuiltIn, isDormant, isResource, isUnset } from "../object.ts";
import type { Root } from "../root.ts";
import { isNamespaced } from "../scope.ts";
import { resolveLate } from "../targets.ts";

/** An object as others name it. The texts may have holes. */
export interface Name {
  readonly cluster: string;
  /** A custom kind has its group before it. */
  readonly kind: string;
  /** Empty for a kind that has none. */
  readonly namespace: string;
  readonly name: string;
}

export interface Declared extends Name {
  readonly object: KubeObject;
}

/** The resource types that ask for something, or write into an object that another makes. */
const NO_OBJECT = /^(TokenRequest|DefaultServiceAccount)$/;
/** Two calls of these give two values. */
export const NEW_IN_EVERY_RUN: RegExp = /\b(timestamp|uuid|bcrypt)\(/;

export function keyOfName({ cluster, kind, namespace, name }: Name): string {
  return `${cluster}\n${kind}\n${namespace}\n${name}`;
}

export function isClusterWide(kind: string): boolean {
  return builtInKind(versionsOfKind(kind)[0], kind)?.namespaced === false;
}

export function clusterOfObject(object: KubeObject): string {
  return isResource(object) ? clusterOf(object) : "";
}

/** The text of a name, with references to what is known only after the apply followed. */
export function resolvedText(root: Root, place: Cursor): string | undefined {
  const { unknown } = place;
  if (!unknown) return place.string || undefined;
  return unknown.failed || NEW_IN_EVERY_RUN.test(unknown.reason) ? undefined : resolveLate(root, place);
}

/** Plain YAML without a namespace gets one from whoever applies it. */
export function namespaceText(root: Root, object: KubeObject): string | undefined {
  const place = namespaceOf(object);
  if (!isUnset(place)) return resolvedText(root, place);
  return isResource(object) ? "default" : unknown("namespace", "", object.blocks[0]).text;
}

function declaredAs(root: Root, object: KubeObject): Declared[] {
  const isPart = isResource(object) && (isPartialWriter(object) || NO_OBJECT.test(object.kind ?? ""));
  if (!object.kind || isPart || (object.form !== "typed" && !object.apiVersion)) return [];
  const kind =
    isBuiltIn(object) && versionsOfKind(object.kind).length > 0 ? object.kind : `${groupOf(object)}/${object.kind}`;
  const hasNone =
    isClusterWide(kind) ||
    (kind.includes("/") && (namespaceOf(object).isAbsent || isNamespaced(object, root) === false));
  const namespace = hasNone ? "" : namespaceText(root, object);
  const name = nameOf(object).isAbsent ? undefined : resolvedText(root, nameOf(object));
  // What has no name that others could know is told apart by its address.
  const own = (part: string): string => unknown(`${part} ${object.address}`, "", object.blocks[0]).text;
  return [
    {
      object,
      cluster: clusterOfObject(object),
      kind,
      namespace: namespace ?? own("namespace"),
      name: name ?? own("name"),
    },
  ];
}

/** The objects of one root, by the names that others have for them. */
export class Directory {
  /** Those that the root has with its present inputs. */
  readonly all: readonly Declared[];
  readonly #byObject: ReadonlyMap<KubeObject, Declared>;
  readonly #byKey: ReadonlyMap<string, readonly Declared[]>;
  readonly #byName: ReadonlyMap<string, readonly Declared[]>;
  /** With those that are switched off. Names with holes are filed under their kind alone. */
  readonly #candidates: ReadonlyMap<string, readonly Declared[]>;
  readonly #byKind: ReadonlyMap<string, readonly Declared[]>;

  constructor(root: Root) {
    const declared = root.objects.flatMap((it) => declaredAs(root, it));
    this.all = declared.filter(({ object }) => !isDormant(object));
    this.#byObject = new Map(declared.map((it) => [it.object, it]));
    this.#byKey = groupBy(this.all, keyOfName);
    this.#byName = groupBy(this.all, ({ name }) => name);
    this.#byKind = groupBy(this.all, ({ kind }) => kind);
    this.#candidates = groupBy(declared, ({ kind, name }) => (hasHole(name) ? kind : `${kind} ${name}`));
  }

  of(object: KubeObject): Declared | undefined {
    return this.#byObject.get(object);
  }

  /** Those that certainly have the name. */
  exactly(name: Name): readonly Declared[] {
    return this.#byKey.get(keyOfName(name)) ?? [];
  }

  /** Of any kind, namespace and cluster. */
  called(name: string): readonly Declared[] {
    return this.#byName.get(name) ?? [];
  }

  ofKind(kind: string): readonly Declared[] {
    return this.#byKind.get(kind) ?? [];
  }

  /** Whether an unknown value, or other inputs, may give some object the name. */
  mayHave({ cluster, kind, namespace, name }: Name): boolean {
    const named = hasHole(name) ? this.ofKind(kind) : (this.#candidates.get(`${kind} ${name}`) ?? []);
    return [named, this.#candidates.get(kind) ?? []].some((group) =>
      group.some(
        (it) => it.cluster === cluster && !textsDiffer(it.name, name) && !textsDiffer(it.namespace, namespace),
      ),
    );
  }
}

export const directoryOfRoot: (root: Root) => Directory = cached((root) => new Directory(root));
