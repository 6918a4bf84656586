import type { Attribute, Block, NestedBlock, ResourceSchemas } from "../../scripts/generate/provider-schema.ts";
import { emptiesFor, entryFor, samplesFor } from "./samples.ts";
import { COMPANIONS, LEAST, ONE_OF, SOME, SOURCE_HOLDERS } from "./surroundings.ts";
import { type Body, blocksIn, writtenAt } from "./values.ts";

/** One argument or block of a resource type, with the configurations that show what the provider does with it. */
export interface Subject {
  readonly type: string;
  readonly path: readonly string[];
  /** The least that the type needs. */
  readonly bare: Body;
  /** All around it but not the field itself. Undefined if it cannot be left out. */
  readonly without: Body | undefined;
  readonly first: Body;
  /** With another value, or with a second block. */
  readonly second: Body | undefined;
  readonly empties: readonly Body[];
  /** Without the argument beside it that it needs. */
  readonly alone: Body | undefined;
}

/** A request is no object that stays, and the last one is no resource of the plugin SDK. */
const LEFT_OUT = /token_request|certificate_signing_request|default_service_account|validating_admission_policy/;
/** Terraform's own settings, and what is never in a state. */
const NO_FIELD = /^(id|timeouts|wait_.*|target_state|.*_wo(_revision)?)$/;

/** What two blocks of a list may not share. */
const DISTINCT = ["name", "topology_key", "container_port", "port", "ip", "path", "key"];

export function subjectsOf(schemas: ResourceSchemas): Subject[] {
  return Object.entries(schemas)
    .filter(([type]) => /_v\d$/.test(type) && !LEFT_OUT.test(type))
    .flatMap(([type, { block }]) => pathsIn(block).map((path) => subjectAt(type, block, path)));
}

function pathsIn({ attributes = {}, block_types = {} }: Block): string[][] {
  const written = Object.entries(attributes).filter(([, { computed, optional }]) => optional || !computed);
  const nested = Object.entries(block_types).flatMap(([name, { block }]) => [
    [name],
    ...pathsIn(block).map((path) => [name, ...path]),
  ]);
  return [...written.map(([name]) => [name]), ...nested].filter(([name = ""]) => !NO_FIELD.test(name));
}

function subjectAt(type: string, schema: Block, path: readonly string[]): Subject {
  const stem = type.replace(/^kubernetes_|_v\d$/g, "");
  const whole = [stem, ...path];
  const holder = path.slice(0, -1).reduce((it, name) => it.block_types?.[name]?.block as Block, schema);
  const name = path.at(-1) as string;
  const build = (route: readonly string[], value?: unknown): Body => named(stem, bodyOf(schema, [stem], route, value));
  const [attribute, nested] = [holder.attributes?.[name], holder.block_types?.[name]];
  const first = build(path, SOME);
  const current = writtenAt(first, path);
  const without = build(path);
  const seconds = attribute
    ? [secondValue(whole, attribute, current)]
    : secondBlocks(whole, nested as NestedBlock, current);
  const empties = attribute ? emptiesFor(attribute) : emptyBlocks(nested as NestedBlock, current);
  return {
    type,
    path,
    bare: build([]),
    without: JSON.stringify(without) === JSON.stringify(first) ? undefined : without,
    first,
    second: seconds.map((value) => build(path, value))[0],
    empties: empties.map((value) => build(path, new Verbatim(value))),
    alone: withoutCompanions(first, whole),
  };
}

/** The provider treats an empty block at the start of a list differently from a later one. */
function emptyBlocks({ block, max_items }: NestedBlock, current: unknown): Body[][] {
  const texts = Object.keys(required(block)).filter((name) => block.attributes?.[name]?.type === "string");
  const empty = Object.fromEntries(texts.map((name) => [name, ""]));
  return max_items === 1 ? [[empty]] : [[empty], [...(current as Body[]), empty]];
}

function withoutCompanions(body: Body, whole: readonly string[]): Body | undefined {
  const [up, companions = {}] = entryFor(COMPANIONS, whole) ?? [];
  if (up !== 0) return undefined;
  const copy = structuredClone(body);
  const [holder = {}] = [writtenAt(copy, whole.slice(1, -1))].flat() as Record<string, unknown>[];
  for (const name of Object.keys(companions)) delete holder[name];
  return copy;
}

/** A value to which nothing is added. */
class Verbatim {
  constructor(readonly value: unknown) {}
}

function secondValue(path: readonly string[], attribute: Attribute, current: unknown): unknown {
  if (path.length === 3 && path[1] === "metadata" && path[2] === "name") return "{name}-two";
  const [first, second] = samplesFor(path, attribute);
  const isOtherMap = !Array.isArray(current) && typeof current === "object" && !isSame(current, first);
  return isOtherMap ? { ...current, ...(first as Body) } : isSame(current, second) ? first : second;
}

function secondBlocks(path: readonly string[], { block, max_items }: NestedBlock, current: unknown): Verbatim[] {
  if (max_items === 1) return [];
  const [first = {}] = current as Body[];
  const others = (path.at(-1) === "volume_mount" ? ["mount_path"] : DISTINCT).flatMap((name) => {
    const attribute = name in first && block.attributes?.[name];
    return attribute ? [[name, samplesFor([...path, name], attribute)[1]]] : [];
  });
  return [new Verbatim([first, { ...first, ...Object.fromEntries(others) }])];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function named(stem: string, body: Body): Body {
  const name = stem === "api_service" ? "v1.{name}.test" : "{name}";
  const [metadata] = blocksIn(body, "metadata");
  const hasName = String(metadata?.name).includes("{name}") || metadata?.generate_name;
  return hasName ? body : { ...body, metadata: [{ ...metadata, name }] };
}

/** The least body of a block in which `route` leads to the value. Without a value, its last field is not added. */
function bodyOf(
  schema: Block,
  at: readonly string[],
  route: readonly string[],
  value: unknown,
  given: Body = {},
): Body {
  const [next, ...rest] = route;
  const isLeftOut = rest.length === 0 && value === undefined;
  const fields: Record<string, unknown> = {
    ...required(schema),
    ...entryFor(LEAST, at),
    ...alternativeOf(schema, at, next ?? Object.keys(given).at(-1), isLeftOut && next !== undefined),
    ...given,
    ...companionsOf(at, route),
  };
  if (next !== undefined && isLeftOut && !(next in required(schema))) delete fields[next];
  if (next !== undefined && !isLeftOut)
    fields[next] = rest.length === 0 && value !== SOME ? value : (fields[next] ?? SOME);
  const entries = Object.entries(fields).flatMap(([name, it]): [string, unknown][] => {
    const [attribute, nested] = [schema.attributes?.[name], schema.block_types?.[name]];
    if (it === undefined) return [];
    if (it instanceof Verbatim) return [[name, it.value]];
    if (attribute) return [[name, it === SOME ? samplesFor([...at, name], attribute)[0] : it]];
    if (!nested) return [];
    return [
      [name, [bodyOf(nested.block, [...at, name], name === next ? rest : [], value, it === SOME ? {} : (it as Body))]],
    ];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b)));
}

function required({ attributes = {}, block_types = {} }: Block): Body {
  const names = [
    ...Object.entries(attributes).filter(([, it]) => !it.optional && !it.computed),
    ...Object.entries(block_types).filter(([, it]) => "min_items" in it),
  ];
  return Object.fromEntries(names.map(([name]) => [name, SOME]));
}

function alternativeOf(schema: Block, at: readonly string[], next = "", isLeftOut: boolean): Body {
  const source = entryFor(SOURCE_HOLDERS, at);
  const names = source ? [source, "host_path", ...Object.keys(schema.block_types ?? {})] : entryFor(ONE_OF, at);
  const chosen = names?.includes(next) && !isLeftOut ? next : names?.find((it) => it !== next);
  return chosen ? { [chosen]: SOME } : {};
}

function companionsOf(at: readonly string[], route: readonly string[]): Body {
  const near = [0, 1, 2].filter((up) => up < route.length);
  const fields = near.map((up) => {
    const companions = entryFor(COMPANIONS, [...at, ...route.slice(0, up + 1)]);
    return companions?.[0] === up ? companions[1] : {};
  });
  return Object.assign({}, ...fields);
}
