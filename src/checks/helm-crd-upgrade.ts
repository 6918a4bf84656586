import { changedLeaves } from "../changes/differences.ts";
import { stayingRelease } from "../changes/upgrade.ts";
import { objectsOfChart } from "../objects/chart-objects.ts";
import { nameOf } from "../objects/identity.ts";
import type { KubeObject, Release } from "../objects/object.ts";
import { isKind } from "../objects/object.ts";
import { siteOfEdit } from "../objects/positions.ts";
import { directoryOfRoot } from "../objects/relations/directory.ts";
import { firstLineOf } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import { compareValues } from "../value/compare.ts";
import type { Check } from "./support/check.ts";
import { objectName } from "./support/wording.ts";

export const helmCrdUpgrade: Check<Release> = {
  id: "helm-crd-upgrade",
  severity: "warning",
  summary: "An edit in a local chart's `crds/`, which no upgrade applies",
  forms: ["helm"],
  evidence: ["https://helm.sh/docs/chart_best_practices/custom_resource_definitions/"],
  proofs: ["edited", "added", "to-templates"],
  *compare(change, { root, surroundings }) {
    const pair = stayingRelease(change);
    if (!pair?.base.chart || !pair.head.chart || surroundings.touchedIn(pair.head.chart.directory).length === 0) return;
    const { base, head } = pair;
    const before = new Map(definitionsOf(base).map((it) => [nameOf(it).string, it]));
    for (const definition of definitionsOf(head)) {
      const name = nameOf(definition).string;
      const old = before.get(name);
      if (name === undefined || directoryOfRoot(root).called(name).length > 0) continue;
      // The label of this place makes the fingerprint, which must differ for each CRD.
      const place = head.body.field("chart").field(name);
      const isMoved = old && isInCrds(old) && !isInCrds(definition) && !head.body.field("take_ownership").boolean;
      if (isMoved) {
        yield {
          problem: "to-templates",
          place,
          at: firstLineOf(definition.blocks[0]),
          severity: "error",
          title: "Helm cannot take over a CRD from `crds/`",
          message: `What Helm installs from \`crds/\` does not belong to the release, so the upgrade of ${objectName(head)} fails on ${code(name)} with \`invalid ownership metadata\`. Give the live CRD Helm's ownership label and annotations first.`,
        };
      } else if (isInCrds(definition) && compareValues(old?.body.value, definition.body.value) === "different") {
        const [edit] = old ? changedLeaves({ base: old.body, head: definition.body }) : [];
        yield {
          problem: "stale",
          place,
          at: edit ? siteOfEdit(definition, edit.base, edit.head) : firstLineOf(definition.blocks[0]),
          title: `An upgrade does not ${old ? "update" : "create"} this CRD`,
          message: `Helm applies \`crds/\` only at the first install, so wherever ${objectName(head)} exists, ${code(name)} ${old ? "stays as it is" : "is not created"}. Apply the file with a \`kubectl_manifest\` that has \`server_side_apply\` and \`force_conflicts\`.`,
        };
      }
    }
  },
};

function definitionsOf(release: Release): KubeObject[] {
  return objectsOfChart(release).filter((it) => isKind(it, "CustomResourceDefinition"));
}

function isInCrds({ blocks: [{ file }] }: KubeObject): boolean {
  return /(^|\/)crds\//.test(file.path) && !/(^|\/)templates\/(.*\/)?crds\//.test(file.path);
}
