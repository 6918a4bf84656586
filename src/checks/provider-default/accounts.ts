import { groupBy } from "../../group-by.ts";
import type { WrittenBlock } from "../../objects/blocks.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import { isKind, isUnset, type Resource } from "../../objects/object.ts";
import { perRoot, type Root } from "../../objects/root.ts";
import { api } from "../../objects/view.ts";
import { type Cursor, identifyingText } from "../../value/cursor.ts";
import type { BlockRow } from "../support/block-row.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName, shown } from "../support/wording.ts";

/** Defaults that work against a ServiceAccount. */
export const ACCOUNT_DEFAULTS: readonly BlockRow[] = [
  { proof: "automount", ends: ["Pod.spec", "template.spec"], look: mountsToken },
  { proof: "subject namespace", ends: ["subject"], look: defaultNamespace },
];

const accountsByName = perRoot((resources) =>
  groupBy(
    resources.filter((it) => isKind(it, "ServiceAccount")),
    (it) => identifyingText(nameOf(it)),
  ),
);

function accountsNamed(name: Cursor, root: Root): readonly Resource[] {
  return isUnset(name) ? [] : (accountsByName(root).get(identifyingText(name)) ?? []);
}

const namespaceText = (resource: Resource): string => identifyingText(namespaceOf(resource)) || "default";

function mountsToken({ place: spec, resource }: WrittenBlock, { root }: Context): Trap | undefined {
  const place = spec.field("service_account_name");
  if (!spec.field("automount_service_account_token").isAbsent) return undefined;
  const accounts = accountsNamed(place, root).filter((it) => namespaceText(it) === namespaceText(resource));
  const settings = accounts.map((it) => api(it).get("automountServiceAccountToken"));
  if (settings.length === 0 || settings.some((it) => it.boolean !== false)) return undefined;
  return {
    problem: "automount",
    place,
    related: settings.flatMap((it) => it.span ?? []),
    assumed: settings[0]?.assumed ?? place.assumed,
    title: "These Pods get the token that their account withholds",
    message: `ServiceAccount ${shown(place)} switches off mounting its token. The provider sends \`automountServiceAccountToken: true\` for Pods that do not say, and that wins, so those of ${objectName(resource)} get it. Write \`automount_service_account_token\` in the Pod's spec: \`false\`, or \`true\` if they need the token.`,
  };
}

function defaultNamespace({ place: subject, resource }: WrittenBlock, { root }: Context): Trap | undefined {
  const [place, name] = [subject.field("namespace"), subject.field("name")];
  if (subject.field("kind").string !== "ServiceAccount" || !place.isAbsent) return undefined;
  const accounts = accountsNamed(name, root);
  const homes = accounts.length > 0 ? accounts : resource.kind === "RoleBinding" ? [resource] : [];
  const namespaces = homes.map(namespaceOf);
  if (namespaces.length === 0 || namespaces.some((it) => !it.string || it.string === "default")) return undefined;
  return {
    problem: "subject-namespace",
    place,
    assumed: namespaces[0]?.assumed ?? place.assumed,
    title: "This binds an account of the namespace `default`",
    message: `The provider sends \`default\` for a subject without \`namespace\`. So ${objectName(resource)} gives its role to the ServiceAccount ${shown(name)} there, and not to the one in ${shown(namespaces[0] as Cursor)}. Write the account's \`namespace\`.`,
  };
}
