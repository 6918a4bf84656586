import type { KubeObject } from "../object.ts";
import type { Root } from "../root.ts";
import { api } from "../view.ts";
import { podSpec } from "../workload.ts";
import type { Declared } from "./directory.ts";
import { clusterOfObject, directoryOfRoot, resolvedText } from "./directory.ts";
import { linksOf, linksTo } from "./links.ts";

const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";

/** The StorageClass of a claim, if the root declares it. */
export function classOfClaim(root: Root, claim: KubeObject): KubeObject | undefined {
  const [place, cluster] = [api(claim).get("spec.storageClassName"), clusterOfObject(claim)];
  const name = resolvedText(root, place);
  if (name !== undefined)
    return directoryOfRoot(root).exactly({ cluster, kind: "StorageClass", namespace: "", name })[0]?.object;
  if (!place.isAbsent) return undefined;
  return directoryOfRoot(root)
    .ofKind("StorageClass")
    .find((it) => it.cluster === cluster && it.object.body.get("metadata.annotations").field(DEFAULT_CLASS).boolean)
    ?.object;
}

/** The volume that the root reserves for a claim, or that the claim names. */
export function volumeOfClaim(root: Root, claim: Declared): KubeObject | undefined {
  const named = linksOf(root, claim.object).find(({ kind }) => kind === "PersistentVolume");
  if (named) return directoryOfRoot(root).exactly(named)[0]?.object;
  return linksTo(root, claim).find(({ from }) => from.kind === "PersistentVolume")?.from;
}

/** The workloads that mount a claim. */
export function usersOfClaim(root: Root, claim: Declared): KubeObject[] {
  return [...new Set(linksTo(root, claim).map(({ from }) => from))].filter((it) => podSpec(it));
}
