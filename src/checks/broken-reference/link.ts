import { cached } from "../../cached.ts";
import type { Change } from "../../changes/change.ts";
import { holdsData } from "../../changes/loss.ts";
import { connectionOf } from "../../objects/clusters.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import { isResource } from "../../objects/object.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import type { Declared, Name } from "../../objects/relations/directory.ts";
import { directoryOfRoot, keyOfName } from "../../objects/relations/directory.ts";
import type { Link } from "../../objects/relations/links.ts";
import { linksTo } from "../../objects/relations/links.ts";
import { dependsOn, isReadByAnother } from "../../objects/relations/order.ts";
import type { Root } from "../../objects/root.ts";
import { positionOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import { NearWords } from "../../text/spelling.ts";
import { identifyingText } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import { hasHole } from "../../value/unknown.ts";
import type { Context, Outcome, Trap } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { changedMaker, isMentionedByCustom } from "../support/makers.ts";
import { objectName, shown } from "../support/wording.ts";
import { harmOf } from "./harm.ts";
import { missingParts } from "./parts.ts";

/** Every cluster has these, whatever a root declares beside them. */
const SUPPLIED =
  /^(ServiceAccount default|ConfigMap kube-root-ca\.crt|ClusterRole (view|edit|admin|cluster-admin|system:.*)|Namespace (default|kube-.*)|PriorityClass system-.*)$/;

/** Kinds that people take for each other. */
const COUSINS: readonly (readonly string[])[] = [
  ["ConfigMap", "Secret"],
  ["Role", "ClusterRole"],
  ["Deployment", "StatefulSet", "ReplicaSet"],
];

/** Controllers copy an object with such an annotation into other namespaces. */
const COPIED = /reflect|replicat|kubed|mirror|sync/i;

/** Absence proves nothing, as anyone may make the target. So each finding needs evidence in this root. */
export function brokenLink(link: Link, context: Context): Outcome[] {
  const { root } = context;
  const directory = directoryOfRoot(root);
  if (link.isOptional || (link.from.form === "yaml" && (link.isHome || looksLikePlaceholder(link.name)))) return [];
  const [target, twin] = directory.exactly(link);
  if (target) return twin ? [] : missingParts(link, target, context);
  const gone = takenAway(context).get(keyOfName(link));
  const found = gone ? removed(link, gone, context) : (elsewhere(link, root) ?? misspelt(link, root));
  if (!found || directory.mayHave(link) || isMentionedByCustom(root, link.name)) return [];
  return gone ? unlessHandedOver(found, link, context) : [found];
}

function named({ from, kind, place }: Link): string {
  return `${objectName(from)} names ${kind} ${shown(place)}`;
}

const takenAway = cached(({ base, changes }: Context) => {
  const lost = changes.filter(({ fate }) => fate === "deleted" || fate === "replaced");
  return new Map(
    lost.flatMap((change) => {
      const declared = base && directoryOfRoot(base).of(change.base);
      return declared ? [[keyOfName(declared), change] as const] : [];
    }),
  );
});

function removed(link: Link, { base, head }: Change, { isSample }: Context): Trap | undefined {
  // Deleting what holds data while it is in use is a worse mistake than a name that dangles.
  if ((!head && holdsData(base)) || isSample) return undefined;
  const isMoved = head && identifyingText(nameOf(head)) === identifyingText(nameOf(base));
  const fate = head ? (isMoved ? "moves to another namespace" : `renames to ${shown(nameOf(head))}`) : "deletes";
  return {
    problem: "removed",
    place: link.place,
    related: head ? [nameOf(head).span ?? [], head.blocks].flat() : [],
    title: `This change takes away the ${link.kind} that is named here`,
    message: `${named(link)}, which this change ${fate} in ${code((head ?? base).address)}. ${harmOf(link)}`,
  };
}

function unlessHandedOver(trap: Trap, link: Link, context: Context): Outcome[] {
  const arrives = context.surroundings.arrivals(link.kind, link.name);
  if (arrives.some(({ root }) => root !== context.root.path)) return [];
  const maker = changedMaker(context, link.place);
  return maker ? blockedAt(link.place, maker) : [trap];
}

function elsewhere(link: Link, root: Root): Trap | undefined {
  const cousins = COUSINS.find((it) => it.includes(link.kind)) ?? [link.kind];
  for (const other of directoryOfRoot(root).called(link.name).slice(0, COMPARED)) {
    const difference =
      cousins.includes(other.kind) && other.object !== link.from ? differenceOf(link, other) : undefined;
    if (!difference) continue;
    const isReference = isReferenceTo(root, link, other);
    if (!isReference && (difference.problem === "cluster" || isSupplied(link) || !isUnused(root, other))) continue;
    return {
      problem: difference.problem,
      place: link.place,
      related: other.object.blocks,
      restsOn: link.place.parent ? [link.place.parent.field("namespace")] : [],
      assumed: link.place.assumed ?? namespaceOf(link.from).assumed ?? namespaceOf(other.object).assumed,
      ...((!isReference || difference.problem === "cluster") && { severity: "warning" }),
      title: `The ${other.kind} of this name is ${difference.title}`,
      message: `${named(link)}, but ${code(other.object.address)} ${difference.state}. ${harmOf(link)}`,
    };
  }
  return undefined;
}

/** Enough to find the one that is meant, where a root has one name in many namespaces. */
const COMPARED = 20;

function differenceOf(link: Link, other: Declared): { problem: string; title: string; state: string } | undefined {
  const isBeside = link.namespace === other.namespace || !link.namespace || !other.namespace;
  if (link.cluster !== other.cluster) {
    const [own, theirs] = [link.from, other.object].map((it) => (isResource(it) ? connectionOf(it) : undefined));
    // Each provider has aliases of its own, so those of two providers prove nothing.
    if ((link.from.form === "kubectl") !== (other.object.form === "kubectl")) return undefined;
    if (link.kind !== other.kind || !isBeside || (own !== undefined && own === theirs)) return undefined;
    const state = `makes it through the provider ${code(other.cluster)}, and this resource uses ${code(link.cluster)}`;
    return { problem: "cluster", title: "in another cluster", state };
  }
  if (link.kind !== other.kind)
    return isBeside ? { problem: "kind", title: `no ${link.kind}`, state: `is a ${other.kind}` } : undefined;
  const isCopied = other.object.body
    .get("metadata.annotations")
    .fields()
    .some(({ step }) => COPIED.test(String(step)));
  if (isCopied || !textsDiffer(link.namespace, other.namespace)) return undefined;
  const [wanted, place] = [link.namespace, namespaceOf(other.object)];
  const state = `is in the namespace ${place.isAbsent ? "`default`" : shown(place)}, and it is looked for in ${hasHole(wanted) ? "another" : code(wanted)}`;
  return { problem: "namespace", title: "in another namespace", state };
}

/** Whether the name is taken from the other resource, and not merely the same. */
function isReferenceTo(root: Root, { from, place }: Link, { object }: Declared): boolean {
  const [own, theirs] = [place.value, nameOf(object).value];
  const isSameText =
    own &&
    theirs &&
    (positionOf(own.at) === positionOf(theirs.at) ||
      (isResource(object) && place.written?.includes(`${object.type}.${object.label}`)));
  return isSameText === true && isResource(from) && dependsOn(root, from, object);
}

function isSupplied({ kind, name }: Name): boolean {
  return SUPPLIED.test(`${kind} ${name}`);
}

function isUnused(root: Root, declared: Declared): boolean {
  return (
    linksTo(root, declared).length === 0 &&
    !isReadByAnother(root, declared.object) &&
    !isMentionedByCustom(root, declared.name)
  );
}

const nearNames = cached((_: Root) => new Map<string, NearWords<Declared>>());

function misspelt(link: Link, root: Root): Trap | undefined {
  if (hasHole(link.name) || isSupplied(link)) return undefined;
  const known = nearNames(root);
  if (!known.has(link.kind))
    known.set(
      link.kind,
      new NearWords(
        directoryOfRoot(root)
          .ofKind(link.kind)
          .map((it) => [it.name, it] as const),
      ),
    );
  const sibling = known
    .get(link.kind)
    ?.near(link.name)
    .find((it) => it.cluster === link.cluster && it.namespace === link.namespace && isUnused(root, it));
  return (
    sibling && {
      problem: "spelling",
      place: link.place,
      related: sibling.object.blocks,
      severity: "warning",
      title: "This name looks misspelt",
      message: `${named(link)}, which is not declared here. ${code(sibling.object.address)} is called ${shown(nameOf(sibling.object))}, and nothing uses it. If that is the one that is meant: ${harmOf(link)}`,
    }
  );
}
