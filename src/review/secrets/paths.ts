import type { Expression, ExpressionOf } from "../../syntax/hcl/ast.ts";
import { constantOf } from "../../syntax/hcl/query.ts";

/** The part of a value that is secret, from the outside in. Undefined is any key, and no step at all is the whole. */
export type Path = readonly (string | undefined)[];

/** As a last step: the value is the text of manifests, of which only Secrets' values count. */
const DOCUMENT = "\0document";
const DECODER = /(yamldecode|jsondecode|manifest_decode(_multi)?)$/;
const KEEPS_SHAPE = /^(coalesce|concat|merge|(non)?sensitive|to(list|map|set)|try|values)$/;
/** Their numbers are lengths and positions. */
const COUNTS = /^(element|indent|slice|substr)$/;

/** Of the text of a manifest. */
export const IN_DOCUMENT: Path = [DOCUMENT];

export function isDocument(path: Path): boolean {
  return path.at(-1) === DOCUMENT;
}

/** The path within one element of a collection. */
export function inside(path: Path): Path {
  return path[0] === DOCUMENT ? path : path.slice(1);
}

/** Which parts of a call's arguments end up at the path in its result. File names, keys and separators do not. */
export function argumentPaths(
  { name, args }: ExpressionOf<"call">,
  path: Path,
  templateNames: ReadonlySet<string>,
): [Expression, Path][] {
  const [first, second, third] = args;
  const at = (argument: Expression | undefined, ...paths: readonly Path[]): [Expression, Path][] =>
    argument ? paths.map((it) => [argument, it]) : [];
  const asText = isDocument(path) ? [DOCUMENT] : [];
  if (name === "templatefile")
    return at(second, ...(isDocument(path) ? Array.from(templateNames, (it) => [it]) : [[]]));
  if (/^(yaml|json)encode$/.test(name) && isDocument(path)) return at(first, ["data"], ["stringData"]);
  if (name === "lookup") return [...at(first, [constantOf(second)?.toString(), ...path]), ...at(third, path)];
  if (name === "flatten") return at(first, path, [undefined, ...path]);
  if (name === "join" || name === "split") return at(second, asText);
  if (name.startsWith("file")) return [];
  if (DECODER.test(name)) return at(first, /^((string|binary)_?)?data$/i.test(path.at(-1) ?? "") ? [DOCUMENT] : []);
  const values = COUNTS.test(name) ? args.filter(({ kind }) => kind !== "literal") : args;
  return values.map((argument) => [argument, KEEPS_SHAPE.test(name) ? path : asText]);
}
