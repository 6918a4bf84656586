import type { Content, Field, Sender } from "../../kubernetes/field.ts";
import { rowIn } from "../../lazy-table.ts";
import type { SchemaField } from "../../providers/kubernetes/schema.ts";
import { fieldAt, nearestBuild } from "../../providers/kubernetes/schema.ts";
import { LEFT_OUT, MODE, SENT_WHEN_UNSET } from "../../providers/kubernetes/sending.ts";
import { providerNames } from "../../providers/kubernetes/spelling.ts";
import type { Cursor } from "../../value/cursor.ts";
import { signature } from "../../value/unknown.ts";
import type { TypedResource } from "../object.ts";
import { writtenContent } from "./written.ts";

/** By resource type and the names on the way to a block: the provider's names for each field of Kubernetes in it. */
const spellings = new Map<string, ReadonlyMap<string, readonly string[]>>();

/** Sends a typed resource, with what the provider adds and leaves out. */
export class TypedSender implements Sender {
  readonly #build: string;

  constructor(
    private readonly resource: TypedResource,
    readonly release: string,
  ) {
    this.#build = nearestBuild(resource.providerVersion);
  }

  placeOf(holder: Field, name: string): Cursor {
    const { place } = holder;
    const found = (this.#spellingsIn(holder).get(name) ?? [name]).reduce((it, step) => it.field(step), place);
    const writeOnly = holder.shape.name === "Secret" && found.isAbsent ? place.field(`${found.step}_wo`) : found;
    return writeOnly.isAbsent ? found : writeOnly;
  }

  namesIn(holder: Field): string[] {
    const written = holder.place.map?.fields ?? new Map();
    if (!holder.shape.fields) return [...written.keys()];
    const isWritten = (name = ""): boolean => written.has(name) || written.has(`${name}_wo`);
    return [...this.#spellingsIn(holder)].flatMap(([name, [first]]) => (isWritten(first) ? name : []));
  }

  placesOfItems({ place }: Field): Cursor[] {
    const items = place.items();
    if (!this.#schemaAt(place)?.isSet) return items;
    const seen = new Set<string>();
    return items.filter(({ value }) => value && !seen.has(signature(value)) && seen.add(signature(value)));
  }

  contentOf(field: Field): Content {
    const { place, shape, parent, key } = field;
    if (parent?.isAbsent) return "absent";
    const isMember = parent?.shape.sort !== "object";
    if (place.isAbsent || (place.string === "" && !isMember)) return isMember ? "absent" : this.#unset(field);
    const isLeftOut = rowIn(LEFT_OUT, key)?.(field) ?? (key in LEFT_OUT ? undefined : false);
    if (isLeftOut !== false) return isLeftOut ? "absent" : "unknown";
    if (shape.sort === "object") return this.#block(field);
    if (MODE.test(key) && place.string) return octal(place.string);
    return writtenContent(place, shape, true);
  }

  isOpen({ place }: Field): boolean {
    return place.map?.rest !== undefined;
  }

  #unset(field: Field): Content {
    const { place, key } = field;
    const row = rowIn(SENT_WHEN_UNSET, key);
    const text = typeof row === "function" ? row(field) : row;
    if (text !== undefined) return { text, isNumber: field.shape.sort.startsWith("int") };
    // `terraform validate` names a required argument that is missing, and one that it does not know.
    const holder = place.parent;
    const isRefused =
      (place.isAbsent && this.#schemaAt(place)?.isRequired) ||
      (holder?.parent && holder.fields().some((it) => !this.#schemaAt(it)));
    return isRefused ? "unknown" : "absent";
  }

  #block({ place, isTakenAsPresent, parent }: Field): Content {
    // The provider gives each of these a source of its own.
    const isSplitUp = parent?.shape.name === "VolumeProjection";
    return place.map && (isTakenAsPresent || !(place.map.repeatedBy || isSplitUp)) ? "collection" : "unknown";
  }

  #schemaAt({ path }: Cursor): SchemaField | undefined {
    return fieldAt(
      this.resource.type,
      path.filter((step) => typeof step === "string"),
      this.#build,
    );
  }

  #spellingsIn({ place: { path }, shape }: Field): ReadonlyMap<string, readonly string[]> {
    if (!shape.fields) return NO_SPELLINGS;
    const { type } = this.resource;
    const key = `${type} ${path.filter((step) => typeof step === "string").join(".")}`;
    if (!spellings.has(key)) {
      const names = new Map(Array.from(shape.fields.keys(), (name) => [name, providerNames(type, path, name)]));
      // The provider's `data` is plain text, as `stringData` is.
      spellings.set(key, shape.name === "Secret" ? names.set("data", ["binary_data"]) : names);
    }
    return spellings.get(key) as ReadonlyMap<string, readonly string[]>;
  }
}

const NO_SPELLINGS: ReadonlyMap<string, readonly string[]> = new Map();

function octal(text: string): Content {
  return { text: String(/^0[0-7]*$/.test(text) ? Number.parseInt(text, 8) : -1), isNumber: true };
}
