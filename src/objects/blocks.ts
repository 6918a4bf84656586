import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import type { BlockRow } from "../providers/kubernetes/schema.ts";
import { fieldOf, nearestBuild, schemaOfType } from "../providers/kubernetes/schema.ts";
import type { Cursor } from "../value/cursor.ts";
import type { TypedResource } from "./object.ts";

/** One block of a typed resource, or the resource itself. */
export interface WrittenBlock {
  readonly resource: TypedResource;
  readonly place: Cursor;
  /** The kind and the names on the way, such as `Service.spec.port`. */
  readonly path: string;
  readonly schema: BlockRow;
  /** Among the blocks of its name. */
  readonly index: number;
}

const lastName = (path: string): string => path.slice(path.lastIndexOf(".") + 1);

const blocksByName = cached((resource: TypedResource) => {
  const build = nearestBuild(resource.providerVersion);
  const blocks: WrittenBlock[] = [];
  const collect = (place: Cursor, path: string, schema: BlockRow, index: number): void => {
    if (!place.map) return;
    blocks.push({ resource, place, path, schema, index });
    for (const name of place.map.fields.keys()) {
      const field = fieldOf(schema, name, build);
      if (!field?.block || field.addedIn || field.isRemoved) continue;
      const list = place.field(name);
      // JSON may give a single block without a list.
      const items = list.value?.kind === "list" ? list.items() : [list];
      for (const [at, item] of items.entries()) collect(item, `${path}.${name}`, field.block, at);
    }
  };
  const schema = schemaOfType(resource.type, build)?.block;
  if (schema) collect(resource.body, resource.kind ?? "", schema, 0);
  return groupBy(blocks, ({ path }) => lastName(path));
});

/** The blocks whose path ends in these names, such as `http_get` or `LimitRange.spec.limit`. */
export function blocksEndingIn(resource: TypedResource, end: string): WrittenBlock[] {
  const named = blocksByName(resource).get(lastName(end));
  return named ? named.filter(({ path }) => `.${path}`.endsWith(`.${end}`)) : [];
}

/** Whether the resource's provider version has the argument in this block. */
export function takes({ resource, schema }: WrittenBlock, name: string): boolean {
  const field = fieldOf(schema, name, nearestBuild(resource.providerVersion));
  return field !== undefined && !field.addedIn && !field.isRemoved;
}

/** Whether the provider is given nothing for a block that passes `terraform validate`. `false` and 0 are something. */
export function isBlank({ resource, place, schema }: WrittenBlock): boolean {
  if (place.map?.rest || !place.fields().every(isNothing)) return false;
  const build = nearestBuild(resource.providerVersion);
  return Object.keys(schema[0]).every(
    (name) => !fieldOf(schema, name, build)?.isRequired || !place.field(name).isAbsent,
  );
}

/** A default of `""` is how a module says that a value must be given, so it does not count. */
export function isNothing(place: Cursor): boolean {
  const { value } = place;
  if (value?.kind === "list") return value.items.length === 0;
  if (value?.kind === "map")
    return !value.rest && value.style !== "hcl-body" && place.fields().every((it) => it.isAbsent);
  return place.isAbsent || (place.string === "" && place.assumed === undefined);
}
