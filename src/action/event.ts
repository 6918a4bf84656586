import { readFile } from "node:fs/promises";
import { InputError, messageOf } from "../errors.ts";
import type { Commits } from "../github/inspect.ts";

export type Trigger =
  | { readonly kind: "pull"; readonly number: number; readonly head: string | undefined }
  | { readonly kind: "merge-group"; readonly commits: Commits }
  | { readonly kind: "other"; readonly event: string };

interface Payload {
  readonly pull_request?: { readonly number: number; readonly head?: { readonly sha: string } };
  readonly merge_group?: { readonly base_sha: string; readonly head_sha: string };
}

export async function readTrigger(): Promise<Trigger> {
  const { pull_request, merge_group } = await readPayload(runnerVariable("GITHUB_EVENT_PATH"));
  if (pull_request) return { kind: "pull", number: pull_request.number, head: pull_request.head?.sha };
  if (!merge_group) return { kind: "other", event: process.env.GITHUB_EVENT_NAME ?? "this event" };
  const { base_sha, head_sha } = merge_group;
  return { kind: "merge-group", commits: { target: base_sha, mergeBase: base_sha, head: head_sha } };
}

export function runnerVariable(name: string): string {
  const value = process.env[name];
  if (!value) throw new InputError(`${name} is not set. Outside GitHub Actions, run "kubesnag check".`);
  return value;
}

async function readPayload(path: string): Promise<Payload> {
  try {
    return JSON.parse(await readFile(path, "utf8")) ?? {};
  } catch (error) {
    throw new InputError(`The event in ${path} cannot be read: ${messageOf(error)}`);
  }
}
