import { InputError, messageOf } from "../errors.ts";
import type { Paths } from "../review/scope/selection.ts";
import { directoryTree } from "../source/directory-tree.ts";
import { GitError } from "../source/git.ts";
import { exists, mergeBase } from "../source/git-refs.ts";
import { findRepository, ignoredAmong, type Repository } from "../source/git-repository.ts";
import { gitTree } from "../source/git-tree.ts";
import { indexTree } from "../source/index-tree.ts";
import type { Tree } from "../source/tree.ts";
import { workingTree } from "../source/working-tree.ts";
import type { Named } from "./paths.ts";
import { assertOnDisk, isInside, namedPath, pathFrom, realDirectory, topOf } from "./paths.ts";
import { note } from "./terminal.ts";

export interface TargetOptions {
  readonly base?: string;
  readonly head?: string;
  readonly baseDir?: string;
  readonly staged?: boolean;
  /** False for `--no-merge-base`. */
  readonly mergeBase?: boolean;
}

/** What `check` looks at. */
export interface Target {
  readonly base?: Tree;
  readonly head: Tree;
  /** What to report on. By default, everything. */
  readonly paths?: Paths;
  /** Where the head's paths start on disk. A bare repository has no such place. */
  readonly root?: string;
}

type Arguments = readonly [Named, ...Named[]];

export async function openTarget([first = ".", ...others]: readonly string[], options: TargetOptions): Promise<Target> {
  const { base, head, baseDir, staged } = options;
  if (baseDir !== undefined) {
    if (others.length > 0) throw new InputError("--base-dir is compared with one directory");
    return twoDirectories(realDirectory(baseDir), realDirectory(first));
  }
  const named: Arguments = [namedPath(first), ...others.map(namedPath)];
  if (head === undefined && !staged) named.forEach(assertOnDisk);
  return base === undefined && !staged ? audit(named) : comparison(named, options);
}

function twoDirectories(base: string, head: string): Target {
  return { base: treeWithout(base, head), head: treeWithout(head, base), root: head };
}

/** One side may lie inside the other, as in `--base-dir old .`, and is then no part of it. */
function treeWithout(root: string, other: string): Tree {
  const tree = directoryTree(root);
  const prefix = `${pathFrom(root, other)}/`;
  return { ...tree, list: async () => (await tree.list()).filter(({ path }) => !path.startsWith(prefix)) };
}

async function audit(named: Arguments): Promise<Target> {
  // An audit needs no git, so it goes on when git is not installed or distrusts the repository's owner.
  const repository = await findRepository(named[0].folder).catch((error) => {
    if (error instanceof GitError) note(`${messageOf(error)}; reading it as a plain directory`);
  });
  if (repository && !repository.hasWorkTree) throw noWorkTree();
  const isPlain = !repository || (await firstIgnored(repository, named)) !== undefined;
  const root = isPlain ? topOf(named) : repository.root;
  const head = isPlain ? directoryTree(root) : workingTree(root);
  return { head, root, paths: await pathsIn(root, named, [head]) };
}

async function comparison(named: Arguments, options: TargetOptions): Promise<Target> {
  const { folder } = named[0];
  const repository = await findRepository(folder);
  const flag = options.staged ? "--staged" : "--base";
  if (!repository) throw new InputError(`${folder} is not in a git repository, which ${flag} needs; try --base-dir`);
  const { root, hasWorkTree } = repository;
  if (!hasWorkTree && options.head === undefined) throw noWorkTree();

  const head = options.head ? gitTree(root, options.head) : options.staged ? indexTree(root) : workingTree(root);
  // Git works on both sides at once.
  const [base, ignored] = await Promise.all([
    baseTree(root, options),
    options.head ? undefined : firstIgnored(repository, named),
    head.list(),
  ]);
  if (ignored)
    throw new InputError(`git ignores ${ignored.typed}, so it has no base; compare directories with --base-dir`);
  const paths = await pathsIn(root, named, [head, base], options.head);
  return { base, head, paths, ...(hasWorkTree && { root }) };
}

async function baseTree(
  root: string,
  { base, head = "HEAD", mergeBase: isMerged = true }: TargetOptions,
): Promise<Tree> {
  // Before the first commit, all that is staged is new.
  if (base === undefined && !(await exists(root, head))) return { list: async () => [], read: async () => [] };
  const tree = gitTree(root, base !== undefined && isMerged ? await mergeBase(root, base, head) : (base ?? head));
  await tree.list();
  return tree;
}

/** With `commit`, the disk says nothing of a path. */
async function pathsIn(root: string, named: Arguments, trees: readonly Tree[], commit?: string): Promise<Paths> {
  const [folders, files]: [string[], string[]] = [[], []];
  const listings = await Promise.all(trees.map((tree) => tree.list()));
  const has = (test: (path: string) => boolean): boolean => listings.some((it) => it.some(({ path }) => test(path)));
  for (const { typed, real, kind } of named) {
    if (!isInside(root, real)) throw new InputError(`${typed} is outside the repository of ${named[0].typed}`);
    const path = pathFrom(root, real);
    const onDisk = commit ? undefined : kind;
    if (path === "" || onDisk === "folder") folders.push(path);
    else if (onDisk === "file" || has((it) => it === path)) files.push(path);
    else if (has((it) => it.startsWith(`${path}/`))) folders.push(path);
    else throw new InputError(`${typed}: no such directory or file in ${commit ?? "the index"} or its base`);
  }
  return { folders, files };
}

function noWorkTree(): InputError {
  return new InputError("this git repository has no work tree here; name two commits with --base and --head");
}

async function firstIgnored({ root }: Repository, named: Arguments): Promise<Named | undefined> {
  const candidates = named.filter(({ real }) => real !== root && isInside(root, real));
  const ignored = await ignoredAmong(
    root,
    candidates.map(({ real }) => pathFrom(root, real)),
  );
  return candidates.find(({ real }) => ignored.includes(pathFrom(root, real)));
}
