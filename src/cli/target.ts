import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError, messageOf } from "../errors.ts";
import { directoryTree } from "../source/directory-tree.ts";
import { causeOf } from "../source/disk.ts";
import { GitError } from "../source/git.ts";
import { mergeBase } from "../source/git-refs.ts";
import { findRepository, isIgnored, type Repository } from "../source/git-repository.ts";
import { gitTree } from "../source/git-tree.ts";
import type { Tree } from "../source/tree.ts";
import { workingTree } from "../source/working-tree.ts";
import { note } from "./terminal.ts";

export interface TargetOptions {
  readonly base?: string;
  readonly head?: string;
  readonly baseDir?: string;
}

/** What `check` looks at. */
export interface Target {
  readonly base?: Tree;
  readonly head: Tree;
  readonly within?: string;
  /** Where the head's paths start on disk. A bare repository has no such place. */
  readonly root?: string;
}

export async function openTarget(directory: string, { base, head, baseDir }: TargetOptions): Promise<Target> {
  if (baseDir !== undefined) return twoDirectories(realDirectory(baseDir), realDirectory(directory));
  if (base === undefined) return audit(realDirectory(directory));
  return head === undefined ? workTreeSince(base, directory) : twoCommits(base, head, directory);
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

async function audit(directory: string): Promise<Target> {
  // An audit needs no git, so it goes on when git is not installed or distrusts the repository's owner.
  const repository = await findRepository(directory).catch((error) => {
    if (error instanceof GitError) note(`${messageOf(error)}; reading it as a plain directory`);
  });
  if (repository && !repository.hasWorkTree) throw noWorkTree();
  if (!repository || (await ignores(repository, directory))) return { head: directoryTree(directory), root: directory };
  return { head: workingTree(repository.root), root: repository.root, ...scope(repository, directory) };
}

async function workTreeSince(ref: string, typed: string): Promise<Target> {
  const directory = realDirectory(typed);
  const repository = await requireRepository(directory);
  const { root, hasWorkTree } = repository;
  if (!hasWorkTree) throw noWorkTree();
  const head = workingTree(root);
  const [base, ignored] = await Promise.all([
    mergeBaseTree(root, ref, "HEAD"),
    ignores(repository, directory),
    head.list(),
  ]);
  if (ignored) throw new InputError(`git ignores ${typed}, so it has no base; compare directories with --base-dir`);
  return { base, head, root, ...scope(repository, directory) };
}

/** The directory need not be on disk here, only in one of the commits. */
async function twoCommits(baseRef: string, headRef: string, typed: string): Promise<Target> {
  let onDisk = resolve(typed);
  while (!existsSync(onDisk)) onDisk = dirname(onDisk);
  const start = realDirectory(onDisk);
  const repository = await requireRepository(start);
  const head = gitTree(repository.root, headRef);
  const [base] = await Promise.all([mergeBaseTree(repository.root, baseRef, headRef), head.list()]);

  const { within } = scope(repository, join(start, relative(onDisk, resolve(typed))));
  if (within && !(await holds(head, within)) && !(await holds(base, within))) {
    throw new InputError(`${typed}: no such directory in ${headRef} or its merge base`);
  }
  return { base, head, ...(within && { within }), ...(repository.hasWorkTree && { root: repository.root }) };
}

/** Already listed, so that git works on both sides at once. */
async function mergeBaseTree(root: string, base: string, head: string): Promise<Tree> {
  const tree = gitTree(root, await mergeBase(root, base, head));
  await tree.list();
  return tree;
}

async function holds(tree: Tree, directory: string): Promise<boolean> {
  return (await tree.list()).some(({ path }) => path.startsWith(`${directory}/`));
}

async function requireRepository(directory: string): Promise<Repository> {
  const repository = await findRepository(directory);
  if (repository) return repository;
  throw new InputError(`${directory} is not in a git repository, which --base needs; try --base-dir`);
}

function noWorkTree(): InputError {
  return new InputError("this git repository has no work tree here; name two commits with --base and --head");
}

async function ignores({ root }: Repository, directory: string): Promise<boolean> {
  return directory !== root && isIgnored(root, pathFrom(root, directory));
}

function scope({ root }: Repository, directory: string): Pick<Target, "within"> {
  return directory === root ? {} : { within: pathFrom(root, directory) };
}

/** With `/` separators on every system. */
export function pathFrom(directory: string, path: string): string {
  return relative(directory, path).replaceAll(sep, "/");
}

function realDirectory(path: string): string {
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}`);
  }
  throw new InputError(`${path}: not a directory; name the folder that holds it`);
}
