import { cached } from "../../cached.ts";
import { append } from "../../group-by.ts";
import type { Comparison } from "../../value/compare.ts";
import { overall } from "../../value/compare.ts";
import { type Cursor, identifyingText } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import { hasHole } from "../../value/unknown.ts";
import type { KubeObject } from "../object.ts";
import { isDormant, isKind } from "../object.ts";
import type { Root } from "../root.ts";
import { api } from "../view.ts";
import { podSpec } from "../workload.ts";
import type { Declared } from "./directory.ts";
import { directoryOfRoot } from "./directory.ts";

/** The labels that a Service or a budget asks of Pods in its namespace. */
export interface Selector {
  readonly owner: Declared;
  readonly place: Cursor;
  readonly labels: readonly (readonly [key: string, value: string])[];
}

/** An object that has or makes Pods. */
export interface Workload extends Declared {
  readonly labels: Cursor;
}

/** Kubernetes puts these on Pods by itself. */
const ADDED_LABEL =
  /^(statefulset|apps|batch)\.kubernetes\.io\/|^(job-name|controller-uid|pod-template-hash|controller-revision-hash)$/;

export function selectorOf(root: Root, object: KubeObject): Selector | undefined {
  const isService = isKind(object, "Service") && api(object).get("spec.type").string !== "ExternalName";
  if (!isService && !isKind(object, "PodDisruptionBudget")) return undefined;
  const [owner, place] = [
    directoryOfRoot(root).of(object),
    api(object).get(isService ? "spec.selector" : "spec.selector.matchLabels"),
  ];
  const labels = place.fields().flatMap((it) => {
    const value = identifyingText(it);
    return value === undefined || ADDED_LABEL.test(String(it.step)) ? [] : [[String(it.step), value] as const];
  });
  return owner && labels.length > 0 ? { owner, place, labels } : undefined;
}

export function selects({ owner, labels }: Selector, workload: Workload): Comparison {
  if (owner.cluster !== workload.cluster) return "different";
  const compare = (wanted: string, given: string | undefined): Comparison =>
    wanted === given ? "same" : given === undefined || textsDiffer(wanted, given) ? "different" : "unknown";
  return overall([
    compare(owner.namespace, workload.namespace),
    ...labels.map(([key, value]) => compare(value, identifyingText(workload.labels.field(key)))),
  ]);
}

/** The workloads of one root, by their Pods' labels. */
export class Workloads {
  readonly #all: readonly Workload[];
  readonly #byObject: ReadonlyMap<KubeObject, Workload>;
  readonly #byLabel = new Map<string, Workload[]>();
  /** Those that may have labels which are not written. */
  readonly #open: Workload[] = [];

  constructor(root: Root) {
    this.#all = root.objects.flatMap((object) => {
      const [declared, pod] = [directoryOfRoot(root).of(object), podSpec(object)];
      return declared && pod?.parent ? { ...declared, labels: pod.parent.get("metadata.labels") } : [];
    });
    this.#byObject = new Map(this.#all.map((it) => [it.object, it]));
    for (const workload of this.#all) {
      const { labels } = workload;
      if (labels.unknown || labels.map?.rest) this.#open.push(workload);
      else
        for (const { step, string } of labels.fields())
          append(this.#byLabel, string === undefined ? `${step}` : `${step}=${string}`, workload);
    }
  }

  of(object: KubeObject): Workload | undefined {
    return this.#byObject.get(object);
  }

  /** Those that the selector selects or may select, among them the ones that are switched off. */
  candidatesFor(selector: Selector): Workload[] {
    const groups = selector.labels
      .filter(([, value]) => !hasHole(value))
      .map(([key, value]) => [this.#byLabel.get(`${key}=${value}`) ?? [], this.#byLabel.get(key) ?? []] as const);
    const [fewest] = groups.sort(([a, b], [c, d]) => a.length + b.length - c.length - d.length);
    const pool = fewest ? [...fewest[0], ...fewest[1], ...this.#open] : this.#all;
    return pool.filter((it) => selects(selector, it) !== "different");
  }
}

export const workloadsOf: (root: Root) => Workloads = cached((root) => new Workloads(root));

const selectedIn = cached((root: Root) => {
  const selectors = root.objects.flatMap((it) => (isDormant(it) ? [] : (selectorOf(root, it) ?? [])));
  return new Set(
    selectors.flatMap((it) =>
      workloadsOf(root)
        .candidatesFor(it)
        .map(({ object }) => `${it.owner.kind} ${object.address}`),
    ),
  );
});

/** Whether some object of this kind may select the workload's Pods. */
export function isSelectedBy(root: Root, kind: string, { object }: Workload): boolean {
  return selectedIn(root).has(`${kind} ${object.address}`);
}
