import { hash } from "node:crypto";
import { posix } from "node:path";
import { re2 } from "../../libraries.cjs";
import { ParseError, SourceFile } from "../../source/file.ts";
import { parseProblem } from "../../source/problem.ts";
import { isWithin, joinInside, PENDING, Unreadable } from "../../source/snapshot.ts";
import { fromText, textAt } from "../../value/text.ts";
import { unknown, unknownResult } from "../../value/unknown.ts";
import { assume, list, scalar, type Value } from "../../value/value.ts";
import { evaluate } from "../evaluate.ts";
import { VIRTUAL_ROOT } from "../run.ts";
import { bind, type Scope } from "../scope.ts";
import { toSet } from "../types.ts";
import {
  type Call,
  type FunctionTable,
  onStrings,
  required,
  stringArgument,
  type TerraformFunction,
} from "./arguments.ts";
import { compilePattern } from "./patterns.ts";

function file([path]: readonly Value[], { at, scope }: Call): Value {
  const found = scope.run.read(stringArgument(path), at);
  if (!(found instanceof SourceFile)) return found;
  return fromText(textAt(found.text, found.span({ start: 0, end: found.text.length }), path?.assumed), at);
}

/** People put these into names so that an edit of the file replaces the object. */
function fileHash(algorithm: string): TerraformFunction {
  return (args, call) => {
    const { run } = call.scope;
    // A binary file is a fair thing to hash, and no failure to load.
    required(!(run.snapshot.get(required(run.treePath(stringArgument(args[0])))) instanceof Unreadable));
    const content = file(args, call);
    return content.kind === "scalar" ? scalar(hash(algorithm, String(content.value)), call.at) : content;
  };
}

function templatefile([path, variables]: readonly Value[], { at, scope: { run } }: Call): Value {
  const found = run.read(stringArgument(path), at);
  if (!(found instanceof SourceFile)) return found;
  const template = run.parse.template(found.text);
  if (template instanceof ParseError) {
    run.problems.push(parseProblem(found, "a template", template));
    return unknown(found.path, `${found.path} cannot be read as a template`, at);
  }
  const given = required(variables?.kind === "map" || variables?.kind === "unknown" ? variables : undefined);
  const rest = given.kind === "map" ? given.rest : given;
  let scope: Scope = {
    run,
    file: found,
    references: rest && { resolve: ([name]) => [1, unknownResult(`template ${name}`, [rest], at)] },
  };
  if (given.kind === "map")
    for (const [name, { value }] of given.fields) scope = bind(scope, name, assume(value, given.assumed));
  return evaluate(template, scope);
}

/** Terraform's globs, for RE2: a backtracking matcher could be made to hang. */
function globExpression(glob: string): string {
  let depth = 0;
  return glob.replace(/\*\*\/|\*\*$|\[[^\]]+\]|\\?./gs, (token, offset: number) => {
    if (token.startsWith("**") && (offset === 0 || glob[offset - 1] === "/")) return token === "**" ? ".*" : "(?:.*/)?";
    if (token.startsWith("*")) return `[^/]*${token.endsWith("/") ? "/" : ""}`;
    if (token === "?") return "[^/]";
    if (token.length > 2) return token.replace(/^\[!/, "[^");
    if (token === "{" || (token === "}" && depth > 0)) {
      depth += token === "{" ? 1 : -1;
      return token === "{" ? "(?:" : ")";
    }
    return token === "," && depth > 0 ? "|" : re2().RE2JS.quote(token.slice(-1));
  });
}

function fileset([path, pattern]: readonly Value[], call: Call): Value {
  const { run } = call.scope;
  const directory = required(run.treePath(stringArgument(path)));
  const glob = required(joinInside(directory, stringArgument(pattern)));
  // The directory's own name is no pattern, whatever characters it has.
  const literalLength = isWithin(directory, glob) ? directory.length : 0;
  const firstWildcard = literalLength + glob.slice(literalLength).search(/[*?[{\\]|$/);
  const top = glob.slice(0, Math.max(0, glob.lastIndexOf("/", firstWildcard)));
  const real = run.snapshot.resolve(top);
  run.pending ||= real === PENDING;
  const realTop = required(typeof real === "string" && real);
  run.listings.add(realTop);
  const below = (whole: string, prefix: string): string => whole.slice(prefix === "" ? 0 : prefix.length + 1);
  const matcher = compilePattern(globExpression(below(glob, top)), call);
  const candidates = [...run.snapshot.directories].flatMap(([name, paths]) => (isWithin(realTop, name) ? paths : []));
  run.spend(candidates.length + (run.snapshot.directories.size >> 4));
  const names = candidates.map((it) => below(it, realTop)).filter((name) => matcher.matches(name));
  const relative = (name: string): Value =>
    scalar(posix.relative(`/${directory}`, posix.join("/", top, name)), call.at);
  return toSet(list(names.map(relative), call.at));
}

export const fileFunctions: FunctionTable = {
  abspath: ([path], { at, scope }) =>
    scalar(posix.join(VIRTUAL_ROOT, required(scope.run.treePath(stringArgument(path)))), at),
  basename: onStrings((path) => posix.basename(path) || "."),
  dirname: onStrings((path) => posix.dirname(posix.normalize(`${path}x`))),
  file,
  fileexists: ([path], { at, scope: { run } }) => {
    const inTree = required(run.treePath(stringArgument(path)));
    run.reads.add(inTree);
    return scalar(run.snapshot.entries.has(inTree), at);
  },
  filemd5: fileHash("md5"),
  fileset,
  filesha1: fileHash("sha1"),
  filesha256: fileHash("sha256"),
  filesha512: fileHash("sha512"),
  templatefile,
};
