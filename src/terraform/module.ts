import { cached } from "../cached.ts";
import { ParseError, SourceFile, type Span } from "../source/file.ts";
import { type Problem, parseProblem, problemAt } from "../source/problem.ts";
import { PENDING, type Snapshot, Unreadable } from "../source/snapshot.ts";
import type { Attribute, Block, Body, HclFile } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, constantStringOf } from "../syntax/hcl/query.ts";
import { isAutoVarFile, isLockFile, isOverrideFile, moduleFiles } from "./files.ts";
import type { ParseCache } from "./parse-cache.ts";

export interface Located<Node> {
  readonly file: SourceFile;
  readonly node: Node;
}

/** A block, followed by those of override files that amend it. */
export type Declaration = readonly [Located<Block>, ...Located<Block>[]];

/** The Terraform files of one directory, parsed and not evaluated. */
export interface Module {
  readonly directory: string;
  readonly files: readonly SourceFile[];
  /** When there are any, something that seems to be missing may only be unread. */
  readonly problems: readonly Problem[];
  /** By `type.name`. */
  readonly resources: ReadonlyMap<string, Declaration>;
  readonly variables: ReadonlyMap<string, Declaration>;
  readonly outputs: ReadonlyMap<string, Declaration>;
  readonly calls: ReadonlyMap<string, Declaration>;
  readonly locals: ReadonlyMap<string, Located<Attribute>>;
  /** terraform.tfvars and *.auto.tfvars, in the order in which they take effect. */
  readonly variableFiles: readonly string[];
  /** `terraform`, `provider`, `data`, `moved`, `removed`, `import` and the rest. */
  readonly otherBlocks: readonly Located<Block>[];
  /** Every top-level block of its configuration files. */
  readonly blocks: readonly Located<Block>[];
  /** From the lock file, by provider without its registry: `NAMESPACE/NAME`. */
  readonly lockedVersions: ReadonlyMap<string, string | undefined>;
}

export function spanOf({ file, node }: Located<Attribute | Block>): Span {
  return file.span(node);
}

/** The argument that takes effect, after overrides. */
export function argumentOf(declaration: Declaration, name: string): Located<Attribute> | undefined {
  return declaration.map(({ file, node }) => ({ file, node: attributeOf(node.body, name) })).findLast(isFound);
}

/** An argument of the block's `lifecycle`, after overrides. */
export function lifecycleArgument(declaration: Declaration, name: string): Located<Attribute> | undefined {
  return declaration
    .flatMap(({ file, node }) =>
      blocksOf(node.body, "lifecycle").map(({ body }) => ({ file, node: attributeOf(body, name) })),
    )
    .findLast(isFound);
}

/** Whether a file of it failed to load, so that anything may be missing. */
export function isBroken({ problems }: Module): boolean {
  return problems.length > 0;
}

function isFound(candidate: Located<Attribute | undefined>): candidate is Located<Attribute> {
  return candidate.node !== undefined;
}

export function blocksNamed(module: Module, name: string): Located<Block>[] {
  return module.otherBlocks.filter(({ node }) => node.name === name);
}

/** By its address, such as `data.aws_vpc.main`. */
export function dataBlock({ otherBlocks }: Module, address: string): Located<Block> | undefined {
  return otherBlocks.find(({ node }) => [node.name, ...node.labels.map((it) => it.value)].join(".") === address);
}

/** Undefined while some of its files have not been read. The files of `overlay` replace those of the same name. */
export function readModule(
  snapshot: Snapshot,
  directory: string,
  parse: ParseCache,
  overlay?: string,
): Module | undefined {
  const [known, key] = [modulesRead(parse)(snapshot), `${directory}\0${overlay}`];
  if (known.has(key)) return known.get(key);
  const all = [directory, overlay].flatMap((it) => (it === undefined ? [] : (snapshot.directories.get(it) ?? [])));
  const byName = new Map(all.map((path) => [path.slice(path.lastIndexOf("/") + 1), path]));
  const paths = moduleFiles([...byName.keys()]).map((name) => byName.get(name) as string);
  const lookups = paths.map((path) => ({ path, found: snapshot.get(path) })).filter(({ path }) => !isAutoVarFile(path));
  if (lookups.some(({ found }) => found === PENDING)) return undefined;
  const builder = new ModuleBuilder(directory, paths.filter(isAutoVarFile));
  for (const { path, found } of lookups) {
    if (found instanceof Unreadable) builder.problems.push({ file: path, reason: found.reason });
    if (!(found instanceof SourceFile)) continue;
    builder.files.push(found);
    const isJson = path.endsWith(".json");
    const parsed = (isJson ? parse.json : parse.hcl)(found.text);
    if (parsed instanceof ParseError) builder.problems.push(parseProblem(found, isJson ? "JSON" : "HCL", parsed));
    else builder.add(path, found, parsed);
  }
  known.set(key, builder);
  return builder;
}

/** Every root and round gets the same module, and so shares what is worked out for it. It lives as long as its syntax. */
const modulesRead = cached((_: ParseCache) => cached((_: Snapshot) => new Map<string, Module>()));

/** A module of one text that is not in the tree. */
export function moduleOfText(text: string, parse: ParseCache): Module {
  const [builder, parsed] = [new ModuleBuilder(""), parse.hcl(text)];
  if (!(parsed instanceof ParseError)) builder.add("", new SourceFile("", text, "head"), parsed);
  return builder;
}

class ModuleBuilder implements Module {
  readonly files: SourceFile[] = [];
  readonly problems: Problem[] = [];
  readonly resources = new Map<string, Declaration>();
  readonly variables = new Map<string, Declaration>();
  readonly outputs = new Map<string, Declaration>();
  readonly calls = new Map<string, Declaration>();
  readonly locals = new Map<string, Located<Attribute>>();
  readonly otherBlocks: Located<Block>[] = [];
  readonly blocks: Located<Block>[] = [];
  readonly lockedVersions = new Map<string, string | undefined>();

  constructor(
    readonly directory: string,
    readonly variableFiles: readonly string[] = [],
  ) {}

  /** `path` is the name in this directory, which for a symbolic link is not the file's own. */
  add(path: string, file: SourceFile, { body }: HclFile): void {
    if (isLockFile(path)) {
      for (const { labels, body: locked } of blocksOf(body, "provider"))
        this.lockedVersions.set(labels[0]?.value.replace(/^[^/]*\//, "") ?? "", constantStringOf(locked, "version"));
    } else
      for (const node of body.items) if (node.kind === "block") this.#addBlock({ file, node }, isOverrideFile(path));
  }

  #addBlock(block: Located<Block>, overrides: boolean): void {
    const { name, labels, body } = block.node;
    this.blocks.push(block);
    const declarations = this.#declarationsFor(name);
    if (name === "locals") setAttributes(this.locals, block.file, body);
    else if (!declarations) this.otherBlocks.push(block);
    else {
      const key = labels.map((label) => label.value).join(".");
      const earlier = declarations.get(key);
      if (!earlier || overrides) declarations.set(key, earlier ? [...earlier, block] : [block]);
      else if (name === "resource") this.problems.push(problemAt(spanOf(block), `${key} is declared twice`));
    }
  }

  #declarationsFor(blockName: string): Map<string, Declaration> | undefined {
    if (blockName === "resource") return this.resources;
    if (blockName === "variable") return this.variables;
    if (blockName === "output") return this.outputs;
    return blockName === "module" ? this.calls : undefined;
  }
}

function setAttributes(into: Map<string, Located<Attribute>>, file: SourceFile, body: Body): void {
  for (const node of body.items) if (node.kind === "attribute") into.set(node.name, { file, node });
}

export function isSensitiveVariable(variable: Declaration | undefined): boolean {
  return constantOf(variable && argumentOf(variable, "sensitive")?.node.value) === true;
}

/** Whether what it calls may depend on its inputs. */
export function hasComputedSource({ calls }: Module): boolean {
  return [...calls.values()].some((it) => constantOf(argumentOf(it, "source")?.node.value) === undefined);
}
