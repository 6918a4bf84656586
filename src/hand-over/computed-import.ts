import { Obstacle } from "../edit/intent.ts";
import { IMPORTABLE } from "../providers/kubernetes/renamed-types.ts";
import type { Declaration } from "../terraform/module.ts";
import { argumentOf, lifecycleArgument } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import { importBlock } from "./blocks.ts";
import type { Names } from "./syntax-term.ts";
import type { Term } from "./term.ts";
import { afterKeyword, constant, interpolated, named, written } from "./term.ts";
import type { Frame, Repeat } from "./translator.ts";
import { Translator } from "./translator.ts";

/** A resource block in one call of its module. */
export interface Target {
  readonly module: ModuleInstance;
  readonly declaration: Declaration;
  /** The type to import to. */
  readonly type: string;
  readonly label: string;
  readonly kind: string;
  /** Its namespace is written, and null or empty in some environment. */
  readonly mayLackNamespace: boolean;
}

export interface ImportOptions {
  /** The keys, from the outside in, of instances that another block imports. */
  readonly except?: readonly (readonly (string | number)[])[];
  /** Write it for an unknown caller of the top module, under this address. */
  readonly calledAs?: string;
}

export interface ComputedImport {
  readonly text: string;
  /** How many `count`, `for_each` and `enabled` lie on the way. */
  readonly loops: number;
  readonly isSensitive: boolean;
}

/** One `count`, `for_each` or `enabled` on the way to the resource. */
interface Level {
  readonly repeat: Repeat;
  /** What the instance's key is called. */
  readonly key: string;
  readonly value: string;
  isValueUsed: boolean;
}

/**
 * One `import` block for all instances of a resource. It repeats the resource's own expressions, so it is right for
 * any inputs. An obstacle names what the id or the instances rest on.
 */
export function computedImport(target: Target, options: ImportOptions = {}): ComputedImport | Obstacle {
  try {
    return write(target, options);
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}

function write(target: Target, { except = [], calledAs }: ImportOptions): ComputedImport {
  const { module, declaration, type, label } = target;
  const translator = new Translator(calledAs !== undefined);
  const instances = [...module.callers.map(({ parent }) => parent), module];
  const blocks = [...module.callers.map((it) => it.declaration), declaration];
  const steps = [...module.callers.map(({ name }) => `module.${name}`), `${type}.${label}`];
  const isNested = blocks.filter(isRepeated).length > 1 || except.length > 0;
  const levels: Level[] = [];
  let outer: Frame["outer"];
  for (const [index, block] of blocks.entries()) {
    const frame = { instance: instances[index] as ModuleInstance, ...(outer && { outer }) };
    const repeat = translator.repeatOf(block, frame);
    const level = repeat && levelOf(repeat, isNested ? levels.length + 1 : undefined);
    if (level) levels.push(level);
    if (level && repeat.by !== "enabled") steps[index] += `[${isNested ? `each.value.${level.key}` : level.key}]`;
    outer = { frame, names: level ? namesIn(level) : new Map() };
  }
  const id = idOf(target, translator, outer as NonNullable<Frame["outer"]>);
  // Inner collections go first, since they may be what uses the values of an outer one.
  const collections = levels.toReversed().map(collectionOf).reverse();
  const shown = (text: string): string => (translator.isSensitive ? `nonsensitive(${text})` : text);
  const to = [...(calledAs ? [calledAs] : []), ...steps].join(".");
  // OpenTofu takes a tuple here, and not the list that `range` gives.
  const [only] = collections.map((it) => (levels[0]?.repeat.by === "for_each" ? it : `[for index in ${it} : index]`));
  const text = isNested
    ? importBlock(to, "each.value.id", nested(levels, collections.map(shown), shown(id), except))
    : importBlock(to, shown(id), only && shown(only));
  return { text, loops: levels.length, isSensitive: translator.isSensitive };
}

export function isRepeated(declaration: Declaration): boolean {
  return Boolean(
    argumentOf(declaration, "count") ??
      argumentOf(declaration, "for_each") ??
      lifecycleArgument(declaration, "enabled"),
  );
}

function levelOf(repeat: Repeat, number: number | undefined): Level {
  const [key, value] = number ? [`key_${number}`, `value_${number}`] : ["each.key", "each.value"];
  const index = number ? key : value;
  return repeat.by === "for_each"
    ? { repeat, key, value, isValueUsed: false }
    : { repeat, key: index, value: index, isValueUsed: false };
}

function namesIn(level: Level): Names {
  const value = written(() => {
    level.isValueUsed = true;
    return level.value;
  });
  return level.repeat.names(named(level.key), value);
}

function collectionOf({ repeat: { over }, isValueUsed }: Level): string {
  return over.keys && !isValueUsed ? over.keys() : over.write();
}

function idOf(
  { declaration, kind, mayLackNamespace }: Target,
  translator: Translator,
  { frame, names }: NonNullable<Frame["outer"]>,
): string {
  const argument = (name: string): Term | undefined => translator.metadata(declaration, name, frame, names);
  const name = argument("name") ?? (kind === "DefaultServiceAccount" ? constant("default") : undefined);
  if (!name || argument("generate_name")) throw new Obstacle("a name that Kubernetes generates");
  if (IMPORTABLE.get(kind)?.clusterWide) return name.write();
  const given = argument("namespace");
  const isBlank = !given || given.constant === null || given.constant === "";
  const namespace = isBlank
    ? constant("default")
    : mayLackNamespace
      ? named(`coalesce(${given.write()}, "default")`)
      : given;
  return `"${interpolated(namespace)}/${interpolated(name)}"`;
}

/** A list with the keys and the id of each instance. */
function nested(
  levels: readonly Level[],
  collections: readonly string[],
  id: string,
  except: NonNullable<ImportOptions["except"]>,
): string {
  const keys = levels.filter(({ repeat }) => repeat.by !== "enabled").map(({ key }) => key);
  const width = Math.max(2, ...keys.map((it) => it.length));
  const entries = [...keys.map((key) => `${key.padEnd(width)} = ${key}`), `${"id".padEnd(width)} = ${id}`];
  const taken = except.map((row) => `[${row.map((it) => constant(it).write()).join(", ")}]`);
  const filter = taken.length > 0 ? ` if !contains([${taken.join(", ")}], [${keys.join(", ")}])` : "";
  const lines = levels.reduceRight((inner, { repeat, key, value }, index) => {
    const [open, close] = index === levels.length - 1 ? ["{", `}${filter}`] : ["[", "]"];
    const names = repeat.by === "for_each" ? `${key}, ${value}` : key;
    return [
      `for ${names} ${afterKeyword("in", collections[index] as string)} : ${open}`,
      ...inner.map((it) => `  ${it}`),
      close,
    ];
  }, entries);
  return ["flatten([", ...lines.map((it) => `    ${it}`), "  ])"].join("\n");
}
