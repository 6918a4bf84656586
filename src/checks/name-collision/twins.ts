import { isUnset } from "../../changes/slots.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import type { Declared } from "../../objects/relations/directory.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import { assumedBy } from "../../objects/targets.ts";
import { code } from "../../text/markdown.ts";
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
  if (!rival) return undefined;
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
  const race = object.form === "manifest" || rival.form === "manifest" ? ", or they overwrite each other" : "";
  return {
    problem: "twice",
    place: nameOf(object),
    related: rival.blocks,
    assumed,
    ...(assumed && { severity: "warning" }),
    title: "Two resources declare this object",
    message: `${code(object.address)} and ${code(rival.address)} are both ${objectName(object)}. The plan passes, and the apply fails with "already exists"${race}. ${way}`,
  };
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
