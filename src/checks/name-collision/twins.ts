import { appliesServerSide } from "../../objects/forms.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import type { Declared } from "../../objects/relations/directory.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import { dependsOn } from "../../objects/relations/order.ts";
import type { Root } from "../../objects/root.ts";
import { assumedBy } from "../../objects/targets.ts";
import { code } from "../../text/markdown.ts";
import { identifyingText } from "../../value/cursor.ts";
import type { Context, Trap } from "../support/check.ts";
import { rivalAmong } from "../support/rival.ts";
import { objectName } from "../support/wording.ts";

const SUPPLIED =
  /^(Namespace \/(default|kube-(system|public|node-lease))|ServiceAccount .*\/default|ConfigMap .*\/kube-root-ca\.crt|Service default\/kubernetes|ClusterRole \/(cluster-admin|admin|edit|view)|PriorityClass \/system-(cluster|node)-critical)$/;

export function twin(declared: Declared, context: Context): Trap | undefined {
  const object = declared.object as Resource;
  const rival = rivalAmong(
    object,
    directoryOfRoot(context.root)
      .exactly(declared)
      .map((it) => it.object),
    context,
  );
  if (!rival || shareIt(object, rival, context.root) || shareIt(rival, object, context.root)) return undefined;
  const places = [object, rival].flatMap((it) => [nameOf(it), namespaceOf(it)]);
  const assumed = assumedBy([object, rival], places);
  // An empty default is how a module asks its callers for a name.
  if (assumed && (/^[-.]|[-.]$/.test(declared.name) || places.some((it) => it.assumed && isUnset(it))))
    return undefined;
  const isOneBlock = object.declaration === rival.declaration;
  const way = !isOneBlock
    ? "Give one of them another name, or delete it."
    : object.module === rival.module
      ? `Put ${object.repetition.by === "count" ? "`count.index`" : "`each.key`"} into the name.`
      : "Let each call of the module give it a name or namespace of its own.";
  const race = object.form !== "typed" || rival.form !== "typed" ? ", or they overwrite each other" : "";
  const harm =
    object.form === "kubectl" && rival.form === "kubectl"
      ? "Each apply erases what only the other one sets, and deleting either resource deletes the object."
      : `The plan passes, and the apply fails with "already exists"${race}.`;
  // Two copies of one text agree until one of them is edited or deleted.
  const isMild = assumed || (object.form === "kubectl" && rival.form === "kubectl");
  return {
    problem: "twice",
    place: nameOf(object),
    related: rival.blocks,
    assumed,
    ...(isMild && { severity: "warning" }),
    title: "Two resources declare this object",
    message: `${code(object.address)} and ${code(rival.address)} are both ${objectName(object)}. ${harm} ${way}`,
  };
}

/** A `kubectl_manifest` can amend what another resource made, or keep to its own fields under a manager of its own. */
function shareIt(writer: Resource, other: Resource, root: Root): boolean {
  if (writer.form !== "kubectl") return false;
  if (other.form !== "kubectl") return dependsOn(root, writer, other);
  const [own, others] = [writer, other].map((it) => identifyingText(it.arguments.field("field_manager")) ?? "kubectl");
  return appliesServerSide(writer) && (own !== others || !appliesServerSide(other));
}

/** One that the base has was imported by hand. */
export function supplied({ object, kind, namespace, name }: Declared, { isNew }: Context): Trap | undefined {
  if (!isNew(object) || !SUPPLIED.test(`${kind} ${namespace}/${name}`) || nameOf(object).assumed) return undefined;
  const way = kind === "ServiceAccount" ? "Use `kubernetes_default_service_account_v1`" : "Add an `import` block";
  return {
    problem: "supplied",
    place: nameOf(object),
    title: "Kubernetes makes this object itself",
    message: `Kubernetes has made ${objectName(object)} before Terraform gets to it, so the apply fails with "already exists". ${way} to manage it.`,
  };
}
