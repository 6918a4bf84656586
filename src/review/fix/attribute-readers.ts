import { fieldName } from "../../checks/support/change-wording.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { Rendered } from "../../edit/render.ts";
import { ignoresPartOf } from "../../objects/lifecycle.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { contains } from "../../source/file.ts";
import { reachOf } from "../../terraform/readers.ts";
import type { Holder } from "../../terraform/references.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { ValuePath } from "../../terraform/value-path.ts";
import { ANY_ITEM, ANY_KEY } from "../../terraform/value-path.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { placesOf } from "./edited-text.ts";

/** Whether anything reads an argument that the fix changes, or refers to a resource whose type it changes. */
export function attributeObstacle(object: KubeObject, rendered: readonly Rendered[]): Obstacle | undefined {
  if (!isResource(object)) return undefined;
  const { module, run } = object.module;
  const name = `${object.type}.${object.label}`;
  const index = referencesIn(module);
  const [reference] = index.to(name);
  if (reference && changesType(object, rendered))
    return new Obstacle(`${holderName(reference.site.holder)} refers to the resource by its present type`);

  for (const place of rendered.flatMap(({ intent }) => placesOf(intent))) {
    if (ignoresPartOf(object, place.path)) return new Obstacle(`\`ignore_changes\` covers ${fieldName(place)}`);
    const sources = pathsTo(place).flatMap((path) => [
      ...index.to(name).map(({ site }) => ({ module, site, path: [...instanceSteps(object), ...path] })),
      ...index.to(`${name}.self`).map(({ site }) => ({ module, site, path })),
    ]);
    const reader = reachOf(run, sources).readers.find(({ site }) => !onlyNames(site.holder));
    if (reader) return new Obstacle(`${holderName(reader.site.holder)} reads ${fieldName(place)} too`);
  }
  return undefined;
}

function changesType({ declaration }: Resource, rendered: readonly Rendered[]): boolean {
  const labels = declaration.flatMap(({ file, node }) => (node.labels[0] ? file.span(node.labels[0]) : []));
  return rendered.some(({ spans }) => spans.some((span) => labels.some((label) => contains(span, label))));
}

/** A place inside an absent block has no index for that block, so the path ends there. `object` mirrors `manifest`. */
function pathsTo(place: Cursor): ValuePath[] {
  const { path } = place.lineage.findLast(({ isAbsent }) => isAbsent) ?? place;
  return path[0] === "manifest" ? [path, ["object", ...path.slice(1)]] : [path];
}

function instanceSteps({ repetition: { by } }: Resource): ValuePath {
  if (by === "count") return [ANY_ITEM];
  return by === "for_each" ? [ANY_KEY] : [];
}

function onlyNames({ block, names }: Holder): boolean {
  return (
    names[0] === "depends_on" || /^(moved|removed)$/.test(block.name) || (block.name === "import" && names[0] === "to")
  );
}

/** Such as `output.url`, as a code span. */
export function holderName({ block: { name, labels }, names }: Holder): string {
  if (name === "locals") return code(`local.${names[0]}`);
  return code(
    [...(name === "resource" ? [] : [name === "variable" ? "var" : name]), ...labels.map(({ value }) => value)].join(
      ".",
    ),
  );
}
