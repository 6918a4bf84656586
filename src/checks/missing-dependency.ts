import { cached } from "../cached.ts";
import { changeTo } from "../changes/change.ts";
import { Code, set } from "../edit/intent.ts";
import { kubernetesSource } from "../kubernetes/evidence.ts";
import { nameOf } from "../objects/identity.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isKind, isOfKubernetesProvider, isResource } from "../objects/object.ts";
import { directoryOfRoot, keyOfName } from "../objects/relations/directory.ts";
import type { Link } from "../objects/relations/links.ts";
import { linksOf, linksTo } from "../objects/relations/links.ts";
import { dependentsOf, dependsOn } from "../objects/relations/order.ts";
import type { Root } from "../objects/root.ts";
import { isImported } from "../objects/root.ts";
import { assumedBy, conditionBeyond } from "../objects/targets.ts";
import type { Span } from "../source/file.ts";
import { contains } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import type { Check, Trap } from "./support/check.ts";
import type { Remedy } from "./support/remedy.ts";
import { remedy } from "./support/remedy.ts";
import { waitFor } from "./support/wait-for.ts";
import { objectName } from "./support/wording.ts";

export const missingDependency: Check<Resource> = {
  id: "missing-dependency",
  severity: "warning",
  summary: "An object that races the namespace or account that it needs",
  forms: ["typed", "manifest", "kubectl"],
  evidence: [
    kubernetesSource("staging/src/k8s.io/apiserver/pkg/admission/plugin/namespace/lifecycle/admission.go"),
    kubernetesSource("pkg/controller/serviceaccount/tokens_controller.go"),
  ],
  proofs: ["reference", "depends-on", "token", "pod"],

  *inspect(object, context) {
    const { root, isNew, changes } = context;
    const isMade = (it: KubeObject): boolean =>
      (isNew(it) || changeTo(it, changes)?.cause?.by === "edit") && !isImported(root, it);
    if (!isMade(object)) return;
    for (const link of linksOf(root, object).filter(isNeededAtOnce)) {
      const targets = directoryOfRoot(root)
        .exactly(link)
        .map((it) => it.object);
      const [target] = targets;
      if (!target || !isResource(target) || !targets.every(isMade) || isOrdered(link, targets, root)) continue;
      // A switch that the other lacks is how a module says that the target may exist already.
      const isOptional = conditionBeyond(target, object) !== undefined;
      yield trap(link, object, target, root, isOptional);
    }
  },
};

/** A controller tries again for the Pods of a workload. Nothing does for these. */
function isNeededAtOnce({ isHome, kind, from }: Link): boolean {
  return isHome === true || (kind === "ServiceAccount" && isKind(from, "Secret", "Pod"));
}

const waitingIn = cached((_: Root) => new Map<string, ReadonlyMap<string, string>>());

/** What waits for another object in the namespace finds the namespace there. */
function isOrdered(link: Link, targets: readonly KubeObject[], root: Root): boolean {
  const [known, key] = [waitingIn(root), keyOfName(link)];
  if (!known.has(key)) {
    const inside = link.isHome ? linksTo(root, link).map(({ from }) => from) : [];
    known.set(key, dependentsOf(root, [...targets, ...inside]));
  }
  return known.get(key)?.has(link.from.blockAddress) === true;
}

function trap(link: Link, object: Resource, target: Resource, root: Root, isOptional: boolean): Trap {
  const isCycle = dependsOn(root, target, object);
  const isLocal = target.module === object.module;
  const harm = link.isHome
    ? 'the apply can fail with "namespaces not found"'
    : object.kind === "Secret"
      ? "Kubernetes can delete the token for want of its account, and the apply then fails"
      : "the server can refuse the Pod";
  const way = isLocal
    ? "Take the name from that resource, or list it in `depends_on`."
    : "Pass the name on from that resource, or add `depends_on` to the module's call.";
  return {
    problem: link.isHome ? "namespace" : "account",
    place: link.place,
    related: target.blocks,
    assumed: assumedBy([object, target], []),
    ...(isCycle && { severity: "error" }),
    title: `Nothing makes this wait for its ${link.kind}`,
    message: isCycle
      ? `${objectName(object)} needs ${objectName(target)}, but ${code(target.address)} refers to it, and so is created after it. The apply fails. Take that reference out, and refer to ${code(target.address)} here.`
      : `This change creates ${objectName(target)}${isOptional ? " wherever it is switched on" : ""}, and no reference leads from ${objectName(object)} to ${code(target.address)}. Terraform creates the two at the same time, so ${harm}. ${way}`,
    fixes: isLocal && !isCycle ? remedies(link, object, target) : [],
  };
}

function remedies({ place }: Link, object: Resource, target: Resource): Remedy[] {
  const address = `${target.type}.${target.label}`;
  const name = `${address}.${target.form === "typed" ? "metadata[0].name" : "manifest.metadata.name"}`;
  const hasPlannedName = isOfKubernetesProvider(target) && !target.repetition.by;
  const isOwnLine =
    place.entry !== undefined &&
    object.blocks.some((it) => contains(it, place.entry?.span as Span)) &&
    place.entry.style?.startsWith("hcl");
  const reference = remedy("reference", `Refer to ${code(address)}`, [set(place, new Code(name))], {
    premises: [{ areEqual: [place, nameOf(target)] }],
  });
  return [...(isOwnLine && hasPlannedName ? reference : []), ...waitFor(object, target)];
}
