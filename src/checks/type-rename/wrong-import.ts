import { changeTo } from "../../changes/change.ts";
import { groupBy } from "../../group-by.ts";
import type { ImportedName } from "../../objects/forms.ts";
import { formOfType } from "../../objects/forms.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { perRoot } from "../../objects/root.ts";
import { api } from "../../objects/view.ts";
import { IMPORTABLE } from "../../providers/kubernetes/renamed-types.ts";
import { textOf } from "../../source/file.ts";
import type { Attribute } from "../../syntax/hcl/ast.ts";
import type { Import } from "../../terraform/imports.ts";
import type { Located } from "../../terraform/module.ts";
import { argumentOf, spanOf } from "../../terraform/module.ts";
import { code } from "../../text/markdown.ts";
import { Cursor, identifyingText } from "../../value/cursor.ts";
import { textsDiffer } from "../../value/texts-differ.ts";
import { firstUnknown } from "../../value/unknown.ts";
import type { Value } from "../../value/value.ts";
import { asString } from "../../value/value.ts";
import type { Context, Outcome } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { shown } from "../support/wording.ts";

const importsByBlock = perRoot((_, { imports }) =>
  groupBy(
    imports.filter(({ module }) => !module.caller),
    ({ to }) => String(to.block),
  ),
);

function importOf({ blockAddress, address }: Resource, root: Root | undefined): Import | undefined {
  return (
    root &&
    importsByBlock(root)
      .get(blockAddress)
      ?.find(({ to }) => String(to) === address)
  );
}

/** An `import` whose id names another object than its resource does. Terraform replaces what it has imported. */
export function wrongImport(object: Resource, context: Context): Outcome[] {
  const found = importOf(object, context.root);
  const named = found && objectNamedBy(found, object);
  if (!found || !named) return [];
  const change = changeTo(object, context.changes);
  const old = change && !change.isReaddressed && isResource(change.base) ? change.base : undefined;
  // An import does nothing once its address is in the state.
  if (old && importOf(old, context.base)) return [];

  const { source, name, namespace } = named;
  const hasNamespace =
    object.form === "typed" ? !IMPORTABLE.get(object.kind ?? "")?.clusterWide : namespace !== undefined;
  const parts = [
    { place: nameOf(object), written: identifyingText(nameOf(object)), imported: name },
    {
      place: namespaceOf(object),
      written: hasNamespace ? sentNamespace(object) : undefined,
      imported: namespace,
    },
  ].filter(
    ({ place, written, imported }) => written !== undefined && written !== imported && !ignoresChanges(object, place),
  );
  const wrong = parts.find(({ written = "", imported }) =>
    imported === undefined ? !firstUnknown(source) : textsDiffer(written, imported),
  );
  if (!wrong) return parts.slice(0, 1).flatMap(({ place }) => blockedAt(place, firstUnknown(source) ?? place.unknown));

  const isCertain = context.isNew(object) || change?.isReaddressed === true;
  const argument = argumentOf([found.block], found.id ? "id" : "identity") as Located<Attribute>;
  const id = code(asString(source) ?? textOf(argument.file.span(argument.node.value)));
  const harm =
    wrong.imported === undefined
      ? "That is not the form of id that this type takes, so the plan fails."
      : `Terraform imports that other object and then deletes it, because its ${wrong.place.step} differs. If there is none, the plan fails.`;
  return [
    {
      problem: "wrong-import",
      place: wrong.place,
      at: spanOf(argument),
      severity: isCertain ? "error" : "warning",
      assumed: source.assumed ?? wrong.place.assumed,
      title: "This `import` names another object",
      message: `${id} is imported to ${code(object.address)}, whose ${wrong.place.step} is ${wrong.place.isAbsent ? "`default`" : shown(wrong.place)}. ${harm}${isCertain ? "" : " That happens wherever the address is not in the state yet."} Build the id from the same values as the resource's ${object.form === "helm" ? "name and namespace" : "`metadata`"}.`,
    },
  ];
}

function sentNamespace(object: Resource): string | undefined {
  return object.form === "typed" ? api(object).sent("metadata.namespace") : identifyingText(namespaceOf(object));
}

function objectNamedBy({ id, identity }: Import, object: Resource): (ImportedName & { source: Value }) | undefined {
  if (object.form === "typed" && !IMPORTABLE.has(object.kind ?? "")) return undefined;
  if (identity) {
    const [name, namespace] = ["name", "namespace"].map((it) => identifyingText(new Cursor(identity).field(it)));
    return { source: identity, name, namespace: namespace ?? (object.form === "typed" ? "default" : undefined) };
  }
  const text = id && identifyingText(new Cursor(id));
  const name = text === undefined ? undefined : formOfType(object.type)?.source.parseImportId(text);
  if (!id || !name) return undefined;
  // A hole may hold the separator, so an id with too few parts tells nothing.
  const isCutShort = id.kind === "unknown" && name.namespace === undefined && !namespaceOf(object).isAbsent;
  return { source: id, namespace: name.namespace, name: isCutShort ? undefined : name.name };
}
