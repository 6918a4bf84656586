import type { Pair } from "../../changes/change.ts";
import { hasExpired } from "../../changes/fate.ts";
import type { Edit } from "../../kubernetes/edits.ts";
import { editsBetween } from "../../kubernetes/edits.ts";
import type { Immutable } from "../../kubernetes/immutable.ts";
import { IMMUTABLE } from "../../kubernetes/immutable.ts";
import { looksLikeFragment } from "../../objects/fragment.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import { asSent, builtInShape } from "../../objects/sent/index.ts";
import { editPhrase, fieldName } from "../support/change-wording.ts";
import type { Context, Outcome, Trap } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { isNeverSent } from "../support/judged.ts";
import { HIDDEN_FAILURE, objectName } from "../support/wording.ts";

/** Argo CD, Flux, Helm and kapp delete and create an object that is marked so. */
const REPLACED_BY_TOOL = /\/hook$|^kustomize\.toolkit\.fluxcd\.io\/force$|^kapp\.k14s\.io\/update-strategy$/;

/** The first edit of a manifest or of plain YAML that the server refuses. One way out cures them all. */
export function immutableEdits(pair: Pair<KubeObject>, context: Context): Outcome[] {
  const { base, head } = pair;
  const [shape, rows] = [builtInShape(head), IMMUTABLE.filter(({ kinds }) => kinds.includes(head.kind ?? ""))];
  if (!shape || rows.length === 0 || builtInShape(base)?.name !== shape.name) return [];
  const refused = (isFragment: boolean): { edit: Edit; row: Immutable }[] => {
    const [before, after] = [
      asSent(base, shape, context.kubernetes, isFragment),
      asSent(head, shape, context.kubernetes, isFragment),
    ];
    return rows.flatMap((row) =>
      row.paths
        .flatMap((path) => editsBetween(before.get(path), after.get(path)))
        .filter((edit) => (row.refuses?.(edit) ?? true) && !(isResource(head) && ignoresChanges(head, edit.head.place)))
        .map((edit) => ({ edit, row })),
    );
  };
  let found = refused(false);
  if (found.length > 0 && !isResource(head)) {
    if (isMadeAnew(head) || isMadeAnew(base)) return [];
    if (looksLikeFragment(base) || context.surroundings.kustomizePart(head)?.startsWith("patch")) found = refused(true);
  }
  const certain = found.find(({ edit }) => !edit.isOpen);
  if (certain) return [trap(head, certain.edit, certain.row)];
  return found
    .flatMap(({ edit }) => blockedAt(edit.head.place, edit.head.place.unknown ?? edit.base.place.unknown))
    .slice(0, 1);
}

function isMadeAnew(object: KubeObject): boolean {
  const annotations = object.body.get("metadata.annotations").fields();
  const isMarked = annotations.some(
    ({ step, string = "" }) => REPLACED_BY_TOOL.test(String(step)) || /\b(Force|Replace)=true/.test(string),
  );
  return isMarked || isNeverSent(object) || hasExpired(object);
}

function trap(
  object: KubeObject,
  { base: { place: base }, head: { place: head, key } }: Edit,
  { route }: Immutable,
): Trap {
  const isData = /^(Secret|ConfigMap)\.\w*[dD]ata$/.test(key);
  const edit = isData ? `Changing ${fieldName(head)}` : editPhrase({ base, head });
  const harm = isResource(object)
    ? `${edit} is planned as an update of ${objectName(object)}. Kubernetes does not let that change, so the apply fails.`
    : `${edit} is an update that Kubernetes refuses wherever ${objectName(object)} exists already.`;
  return {
    problem: "refused",
    place: head,
    at: siteOfEdit(object, base, head),
    assumed: head.assumed ?? base.assumed,
    severity: isResource(object) ? "error" : "warning",
    title: `This cannot be changed in a ${object.kind}`.replace(/ a (?=[AEIO])/, " an "),
    message: [harm, object.form === "kubectl" && HIDDEN_FAILURE, route].filter(Boolean).join(" "),
  };
}
