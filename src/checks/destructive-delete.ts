import { cached } from "../cached.ts";
import { holdsData } from "../changes/loss.ts";
import { kubernetesSource } from "../kubernetes/evidence.ts";
import { rowIn } from "../lazy-table.ts";
import { hasLifecycleFlag } from "../objects/lifecycle.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isResource } from "../objects/object.ts";
import { directoryOfRoot } from "../objects/relations/directory.ts";
import { linksTo } from "../objects/relations/links.ts";
import type { Root } from "../objects/root.ts";
import { firstLineOf } from "../source/file.ts";
import { code, listed } from "../text/markdown.ts";
import type { Check, Context, Trap } from "./support/check.ts";
import { heirOf, importAdvice } from "./support/heir.ts";
import { objectName } from "./support/wording.ts";

const NAMED = 5;

const TAKES: Readonly<Record<string, string>> = {
  CustomResourceDefinition: "A CRD takes every object of its kind with it, in all namespaces.",
  Namespace: "A namespace takes everything in it, whether or not Terraform manages it.",
  PersistentVolume: "A volume leaves any claim that is bound to it without storage.",
  PersistentVolumeClaim: "A claim takes its volume and the data on it, unless the volume's policy is `Retain`.",
  release: "Helm uninstalls the release, and deletes the claims, namespaces and CRDs among its chart's templates.",
  StatefulSet: "A StatefulSet whose policy says `Delete` takes its claims and their data.",
};

export const destructiveDelete: Check<Resource> = {
  id: "destructive-delete",
  severity: "warning",
  summary: "Deleting a Namespace, claim, volume, CRD or Helm release",
  forms: ["typed", "manifest", "kubectl", "helm"],
  evidence: [kubernetesSource("pkg/controller/namespace/deletion/namespaced_resources_deleter.go")],
  proofs: ["namespace", "claim", "volume", "definition", "in-use", "moved", "removed-block", "release"],

  compare({ fate, base }, context) {
    // Nobody applies a root module whose folder is gone.
    if (fate !== "deleted" || !holdsData(base) || context.isSample || context.root.modules.length === 0) return [];
    const { errors, others } = deletionsIn(context);
    const error = errors.get(base);
    return error ? [error] : others[0] === base ? [warning(others, context)] : [];
  },
};

const deletionsIn = cached((context: Context) => {
  const deleted = context.changes.flatMap(({ fate, base }) =>
    fate === "deleted" && isResource(base) && holdsData(base) ? base : [],
  );
  const lost = deleted.filter((it) => !mayStay(it, context));
  const errors = new Map(lost.map((it) => [it, movedAway(it, context) ?? stillUsed(it, context)]));
  // The comment stands on a namespace if there is one, since that holds the rest.
  const others = lost
    .filter((it) => !errors.get(it))
    .sort((a, b) => Number(b.kind === "Namespace") - Number(a.kind === "Namespace"));
  return { errors, others };
});

/** Another block that declares the same object makes it a move, and no plain delete. */
function mayStay(object: Resource, { base, root }: Context): boolean {
  const declared = base && directoryOfRoot(base).of(object);
  return declared !== undefined && directoryOfRoot(root).exactly(declared).length > 0;
}

const blocksOfHead = cached(
  ({ objects }: Root) => new Map(objects.filter(isResource).map((it) => [it.blockAddress, it])),
);

/** A block that is still there has lost an instance, and the comment goes to what decides that. */
function placed(object: Resource, { root }: Context): Pick<Trap, "place" | "object" | "at" | "assumed" | "switchedBy"> {
  const now = blocksOfHead(root).get(object.blockAddress);
  const at = firstLineOf(object.blocks[0]);
  return { place: object.body, object, at, switchedBy: now, assumed: now?.assumed ?? object.assumed };
}

function keeping(object: Resource, { root }: Context): string {
  const now = blocksOfHead(root).get(object.blockAddress);
  if (now && hasLifecycleFlag(now, "prevent_destroy")) return "`prevent_destroy` turns that into a plan error.";
  return now
    ? `To keep it, run ${code(`terraform state rm '${object.address}'`)} before the apply.`
    : `To keep it, add a \`removed\` block with ${code(`from = ${object.blockAddress}`)} and \`destroy = false\`.`;
}

function warning(deleted: readonly Resource[], context: Context): Trap {
  const [first] = deleted as [Resource];
  const names = deleted.slice(0, NAMED).map(objectName);
  const all = listed(deleted.length > NAMED ? [...names, `${deleted.length - NAMED} more`] : names);
  const losses = [...new Set(deleted.map(({ kind }) => rowIn(TAKES, kind)))];
  const keep = keeping(first, context);
  return {
    problem: "deleted",
    ...placed(first, context),
    title: deleted.length > 1 ? "This change deletes objects that hold data" : `This change deletes a ${first.kind}`,
    message: `Terraform will delete ${all}. ${losses.join(" ")} ${deleted.length > 1 ? keep.replace("To keep it", "To keep the first") : keep}`,
  };
}

function movedAway(object: Resource, context: Context): Trap | undefined {
  const heir = heirOf(object, context);
  if (!heir) return undefined;
  const there = heir.form === "yaml" ? code(heir.root) : `${code(heir.address)} in ${code(heir.root || ".")}`;
  const adoption = heir.form === "yaml" || heir.isImported ? "" : ` ${importAdvice(object, heir)}`;
  return {
    problem: "moved",
    ...placed(object, context),
    severity: "error",
    title: `Moving the ${object.kind} like this deletes it`,
    message: `This change moves ${objectName(object)} to ${there}, but the apply of this root module deletes it. ${rowIn(TAKES, object.kind)} ${keeping(object, context)}${adoption}`,
  };
}

function usersOf(object: Resource, { base, root }: Context): KubeObject[] {
  const declared = base && directoryOfRoot(base).of(object);
  if (declared?.kind !== "CustomResourceDefinition")
    return declared ? linksTo(root, declared).map(({ from }) => from) : [];
  const kind = `${object.body.get("spec.group").string}/${object.body.get("spec.names.kind").string}`;
  return directoryOfRoot(root)
    .ofKind(kind)
    .flatMap((it) => (it.cluster === declared.cluster ? it.object : []));
}

function stillUsed(object: Resource, context: Context): Trap | undefined {
  const users = [...new Set(usersOf(object, context).map(({ address }) => address))];
  if (users.length === 0) return undefined;
  const named = listed(users.length > NAMED ? [code(users[0] as string), `${users.length - 1} more`] : users.map(code));
  return {
    problem: "in-use",
    ...placed(object, context),
    severity: "error",
    title: `This change deletes a ${object.kind} that is still used`,
    message: `Terraform will delete ${objectName(object)}, which ${named} still ${users.length > 1 ? "use" : "uses"}. ${rowIn(TAKES, object.kind)} ${keeping(object, context)}`,
  };
}
