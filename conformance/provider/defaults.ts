// Tells the provider's defaults from the server's, by asking the server what it would do without them.
import type { KubeObject } from "../kit/fixture.ts";
import type { Specimen } from "./specimen.ts";
import { type Body, leavesOf, valueAt } from "./values.ts";

/** What the object has beyond the known one, that is not written and that the server would not choose. */
export async function addedByProvider(specimen: Specimen, body: Body, known: object): Promise<string[]> {
  const [live, before] = [await specimen.live(), leavesOf(known)];
  const written = [...leavesOf(body)];
  const isWritten = (path: string, text: string): boolean =>
    written.some(([at, it]) => sameValue(it, text) && (!/^(false|0|"")$/.test(text) || sameName(at, path)));
  const added: string[] = [];
  for (const [path, text] of leavesOf(live)) {
    if (before.get(path) === text || text === "{}" || isWritten(path, text)) continue;
    if (await isOwnChoice(specimen, live, path)) added.push(`${path}=${text}`);
  }
  return added;
}

/** The one field that the specimen has and the other object lacks, if the server would have kept a zero there. */
export async function lostZero(specimen: Specimen | undefined, other?: object): Promise<string | undefined> {
  if (!specimen) return undefined;
  const [live, theirs] = [await specimen.live(), leavesOf(other)];
  const [only, ...more] = [...leavesOf(live)].filter(([path, text]) => theirs.get(path) !== text);
  if (!only || more.length > 0 || /\.(\d+|key)$/.test(only[0])) return undefined;
  const [path, text] = only;
  const zero = text.startsWith('"') ? "" : 0;
  if (theirs.get(path) === JSON.stringify(zero)) return undefined;
  const answer = await specimen.dryRun(withValue(live, path, zero));
  return valueAt(answer, path.split(".")) === zero ? path : undefined;
}

async function isOwnChoice(specimen: Specimen, live: KubeObject, path: string): Promise<boolean> {
  const steps = path.split(".");
  const answer = await specimen.dryRun(withValue(live, path, undefined));
  // Where the server demands a value, the provider is taken to choose the usual one, but for this.
  if (answer === undefined) return valueAt(live, steps) === "Unconfined";
  return valueAt(answer, steps) !== valueAt(live, steps);
}

function withValue(live: KubeObject, path: string, value: unknown): KubeObject {
  // The server chooses these again.
  const copy = JSON.parse(JSON.stringify(live), (key, it) =>
    /^clusterIPs?$|odePort$/.test(key) || (key === "selector" && live.kind === "Job") ? undefined : it,
  );
  const steps = path.split(".");
  const holder = valueAt(copy, steps.slice(0, -1)) as Record<string, unknown> | null;
  if (holder) holder[steps.at(-1) as string] = value;
  return { ...copy, metadata: { ...copy.metadata, name: "probe" } };
}

/** A number may be written as a string, and a mode in octal. */
function sameValue(written: string, stored: string): boolean {
  const text = written.replaceAll('"', "").replace("{name}", "probe");
  return text === stored.replaceAll('"', "") || (/^0\d+$/.test(text) && String(Number.parseInt(text, 8)) === stored);
}

function sameName(written: string, stored: string): boolean {
  const last = (path: string): string | undefined => path.split(".").at(-1)?.replaceAll("_", "").toLowerCase();
  return last(written) === last(stored);
}
