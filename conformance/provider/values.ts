// What Terraform itself does with a resource's values, around the calls to the provider.
import { decode, encode } from "@msgpack/msgpack";
import type { Block } from "../../scripts/generate/provider-schema.ts";
import type { Packed } from "./plugin.ts";

/** Arguments and blocks by name. A block is always a list of bodies. */
export type Body = { readonly [name: string]: unknown };

export function pack(body: Body | null): Packed {
  return { msgpack: encode(body) };
}

export function unpack({ msgpack }: Packed): Body | null {
  return decode(msgpack) as Body | null;
}

export function blocksIn(body: Body | undefined, name: string): readonly Body[] {
  const blocks = body?.[name] ?? [];
  return (Array.isArray(blocks) ? blocks : [blocks]) as Body[];
}

/** Every field of the schema. With a prior state, a computed argument that is left out has its value from there. */
export function completed(schema: Block, body: Body, prior?: Body): Body {
  const attributes = Object.entries(schema.attributes ?? {}).map(([name, { computed }]) => [
    name,
    body[name] ?? (computed ? prior?.[name] : null) ?? null,
  ]);
  const blocks = Object.entries(schema.block_types ?? {}).map(([name, { block, nesting_mode }]) => {
    const before = nesting_mode === "set" ? [] : blocksIn(prior, name);
    const bodies = blocksIn(body, name).map((it, index) => completed(block, it, before[index]));
    return [name, nesting_mode === "single" ? (bodies[0] ?? null) : bodies];
  });
  return Object.fromEntries([...attributes, ...blocks]);
}

export function valueAt(value: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce((it, step) => (it as Body | undefined)?.[step], value) ?? null;
}

/** What is written at a path of names, in the first block of each list. */
export function writtenAt(body: Body, path: readonly string[]): unknown {
  return path.reduce<unknown>((it, name) => (Array.isArray(it) ? it[0] : it)?.[name], body);
}

/** The scalars and empty collections of a value, as JSON text by their dotted paths. */
export function leavesOf(value: unknown, path = "", leaves = new Map<string, string>()): Map<string, string> {
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (members.length === 0) leaves.set(path, JSON.stringify(value));
  for (const [name, member] of members) leavesOf(member, path ? `${path}.${name}` : name, leaves);
  return leaves;
}

/** The paths at which two values differ. */
export function differingPaths(first: unknown, second: unknown): string[] {
  const [a, b] = [leavesOf(first), leavesOf(second)];
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));
}
