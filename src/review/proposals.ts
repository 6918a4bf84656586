import type { Remedy } from "../checks/check.ts";
import type { Intent } from "../edit/intent.ts";
import { renderIntents } from "../edit/render.ts";
import type { KubeObject } from "../kubernetes/object.ts";
import { isOwnText } from "../kubernetes/positions.ts";
import { contains, type Span } from "../source/file.ts";
import { directoryOf } from "../source/snapshot.ts";
import { isConfigurationFile, isModuleFile } from "../terraform/files.ts";
import { feedsOnlyKubernetes, localAround } from "../terraform/inputs.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import type { Case, Sighting } from "./cases.ts";
import type { DetailedEdit } from "./result.ts";
import type { Review } from "./review.ts";
import type { Secrets } from "./secrets.ts";

/** A fix as text, not yet verified. */
export interface Proposal {
  readonly case: Case;
  readonly remedy: Remedy;
  readonly edits: readonly DetailedEdit[];
}

/** The remedies that come to the same text for every sighting, those in files that the change touches first. */
export function proposalsFor(
  review: Review,
  found: Case,
  secrets: Secrets,
  touchedModules: ReadonlySet<string>,
): Proposal[] {
  const render = ({ object, trap, examination }: Sighting, kind: string): DetailedEdit[] | undefined => {
    // The other callers of a module that the change leaves alone have not been looked at.
    const isInScope = ({ file: { path } }: Span): boolean =>
      !isModuleFile(path) || touchedModules.has(directoryOf(path)) || directoryOf(path) === examination.head?.path;
    const remedy = trap.fixes?.find((it) => it.kind === kind);
    const allowed = (span: Span, intent: Intent): boolean =>
      review.isWanted(span.file.path) && isInScope(span) && mayEdit(object, span, intent);
    return remedy && renderIntents(remedy.intents, allowed, review.parse);
  };
  const [first, ...others] = found.sightings;
  const proposals = (first.trap.fixes ?? []).flatMap((remedy) => {
    const edits = render(first, remedy.kind);
    if (!edits || edits.some((edit) => secrets.touches(edit))) return [];
    const text = JSON.stringify(edits);
    return others.every((it) => JSON.stringify(render(it, remedy.kind)) === text)
      ? [{ case: found, remedy, edits }]
      : [];
  });
  const isOutside = ({ edits }: Proposal): number => Number(edits.some(({ file }) => !review.touched.has(file)));
  return proposals.sort((a, b) => isOutside(a) - isOutside(b));
}

/** A default or a file of values is never edited: whoever overrides it would get half of the fix. */
function mayEdit(object: KubeObject, span: Span, intent: Intent): boolean {
  const { path, side } = span.file;
  if (side === "base" || (isModuleFile(path) && (!isConfigurationFile(path) || path.endsWith(".json")))) return false;
  if (intent.place === undefined || isOwnText(object, span)) return true;
  return object.form !== "yaml" && isPrivateInput(object.module, span);
}

function isPrivateInput({ module, caller }: ModuleInstance, span: Span): boolean {
  const local = localAround(module, span);
  if (local) return feedsOnlyKubernetes(module, local);
  const given = caller?.declaration.flatMap(({ file, node }) =>
    node.body.items.filter((item) => contains(file.span(item), span)),
  );
  return given?.[0] !== undefined && feedsOnlyKubernetes(module, `var.${given[0].name}`);
}
