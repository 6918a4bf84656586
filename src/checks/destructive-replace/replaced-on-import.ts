import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { Resource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import { spanOf } from "../../terraform/module.ts";
import { refactorings } from "../../terraform/refactoring.ts";
import { code } from "../../text/markdown.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** The provider gives a claim template the namespace `default`, which one that other tools made does not have. */
export function replacedOnImport(set: Resource, { root, isNew }: Context): Trap[] {
  if (set.form !== "typed" || set.kind !== "StatefulSet" || !isNew(set)) return [];
  const found = root.imports.find(({ to }) => String(to) === set.address);
  const isHandedOver = (): boolean =>
    refactorings(root.modules, "removed").some(({ from }) => /\bkubernetes_stateful_set(_v1)?\./.test(String(from)));
  if (!found || isHandedOver()) return [];
  const templates = set.body.get("spec.volume_claim_template").items();
  const places = templates.map((it) => it.get("metadata.namespace"));
  const place = places.find((it) => isUnset(it) && !ignoresChanges(set, it));
  if (!place) return [];
  const paths = places.map((_, index) => `spec[0].volume_claim_template[${index}].metadata[0].namespace`);
  return [
    {
      problem: "imported",
      place,
      related: [spanOf(found.block)],
      severity: "warning",
      title: "This import replaces a StatefulSet that Terraform did not create",
      message: `The provider gives each claim template the namespace \`default\`. If ${objectName(set)} was made by kubectl or Helm, its templates have none, so Terraform imports it and then replaces it. All its Pods stop at once. Add ${code(`ignore_changes = [${paths.join(", ")}]`)}.`,
    },
  ];
}
