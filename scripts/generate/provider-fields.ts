import { type FieldRow, folded, type MarksRow, type SchemaTable } from "../../src/providers/kubernetes/schema.ts";
import { VOLUME_SOURCES } from "../../src/providers/kubernetes/spelling.ts";
import type { Server } from "./api-server.ts";
import { marksOfAttribute, marksOfBlock } from "./marks.ts";
import { fieldsOf, referenceOf } from "./open-api.ts";
import type { Block, ResourceSchemas } from "./provider-schema.ts";
import { counterpart, definitionOfType } from "./spellings.ts";

/** A resource type, block or argument over all builds. */
interface History {
  readonly first: string;
  last: string;
  isBlock: boolean;
  /** Each build that changed its marks, from the first. */
  readonly marks: [since: string, marks: string][];
  readonly fields: Map<string, History>;
}

/** From builds by version, oldest first. */
export async function schemaTable(
  builds: readonly string[],
  schemasOf: (build: string) => Promise<ResourceSchemas>,
  server: Server,
): Promise<SchemaTable> {
  const top: History = { ...newHistory(builds[0] ?? ""), last: builds.at(-1) ?? "", isBlock: true };
  for (const build of builds) record(top, { block_types: await schemasOf(build) }, build);
  const blocks = new Map<string, number>();

  function rowOf(field: History, parent: History, definition: string | undefined): FieldRow {
    const block = field.isBlock ? share(field, definition) : 0;
    // A range is left out where it is the parent's, so that a block is the same wherever it came with its parent.
    const first = field.first === parent.first ? "" : field.first;
    if (field.last !== parent.last) return [block, first, field.last];
    return first ? [block, first] : block;
  }

  function share(block: History, definition: string | undefined): number {
    const { inner, spelt } = compare(block, definition, server);
    const fields = sorted(block).map(([name, field]) => [name, rowOf(field, block, inner.get(name))]);
    const marks = sorted(block).flatMap(([name, field]) => (marksRowOf(field) ? [[name, marksRowOf(field)]] : []));
    const parts = [fields, [...spelt], marks];
    // Empty parts at the end are left out.
    const length = Math.max(1, parts.findLastIndex((part) => part.length > 0) + 1);
    const text = JSON.stringify(parts.slice(0, length).map((part) => Object.fromEntries(part)));
    if (!blocks.has(text)) blocks.set(text, blocks.size + 1);
    return blocks.get(text) as number;
  }

  const types = sorted(top).map(([type, history]) => [type, rowOf(history, top, definitionOfType(server, type))]);
  return { builds, types: Object.fromEntries(types), blocks: Array.from(blocks.keys(), (text) => JSON.parse(text)) };
}

function newHistory(build: string): History {
  return { first: build, last: build, isBlock: false, marks: [], fields: new Map() };
}

function marksRowOf({ marks: [first, ...changes] }: History): MarksRow {
  const marks = first?.[1] ?? "";
  return changes.length === 0 ? marks : [marks, ...changes];
}

function record(history: History, { attributes = {}, block_types: blocks = {} }: Block, build: string): void {
  for (const name of [...Object.keys(attributes), ...Object.keys(blocks)]) {
    const field = history.fields.get(name) ?? newHistory(build);
    const nested = blocks[name];
    const block = nested?.block;
    const marks = nested ? marksOfBlock(nested) : marksOfAttribute(attributes[name] ?? {});
    if (marks !== field.marks.at(-1)?.[1]) field.marks.push([build, marks]);
    history.fields.set(name, Object.assign(field, { last: build, isBlock: block !== undefined }));
    if (block) record(field, block, build);
  }
}

function sorted({ fields }: History): [string, History][] {
  return [...fields].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The definition of each of the block's fields, and what the provider calls Kubernetes' fields where that differs. */
function compare(
  block: History,
  definition: string | undefined,
  server: Server,
): { inner: Map<string, string | undefined>; spelt: Map<string, string> } {
  const current = (of: History | undefined): string[] =>
    [...(of?.fields ?? [])].flatMap(([name, { last }]) => (last === of?.last ? name : []));
  const [inner, spelt] = [new Map<string, string | undefined>(), new Map<string, string>()];
  const sources = block.fields.get(VOLUME_SOURCES);
  const isSources = !sources && definition?.endsWith(".PersistentVolumeSpec");
  inner.set(VOLUME_SOURCES, definition);
  for (const [field, schema] of fieldsOf(server, definition)) {
    const name = counterpart(definition ?? "", field, current(block));
    if (name) inner.set(name, referenceOf(schema));
    else if (isSources || counterpart(definition ?? "", field, current(sources))) continue;
    if (folded(name ?? "") !== folded(field)) spelt.set(field, name ?? "");
  }
  return { inner, spelt };
}
