import { fieldName } from "../../checks/support/change-wording.ts";
import type { KustomizePart } from "../../checks/support/check.ts";
import { Obstacle } from "../../edit/intent.ts";
import { append } from "../../group-by.ts";
import { nameOf } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import { ParseError, SourceFile } from "../../source/file.ts";
import { directoryOf, joinInside, type Snapshot } from "../../source/snapshot.ts";
import { yamlValue } from "../../syntax/yaml/to-value.ts";
import type { ParseCache } from "../../terraform/parse-cache.ts";
import { code } from "../../text/markdown.ts";
import type { Step } from "../../value/cursor.ts";
import { Cursor } from "../../value/cursor.ts";
import { textAt } from "../../value/text.ts";

const KUSTOMIZATION = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;

/** A patch or replacement of Kustomize. */
interface Patch {
  /** The file with its text. */
  readonly file: string;
  readonly kind: string | undefined;
  readonly name: string | undefined;
  sets(path: readonly Step[]): boolean;
}

interface Kustomization {
  /** Files, and the folders of other kustomizations. */
  readonly members: readonly string[];
  readonly patches: readonly Patch[];
}

/** The Kustomize overlays of a tree. */
export class Overlays {
  /** The folders of the kustomizations that name each file or folder. */
  readonly #users = new Map<string, string[]>();

  private constructor(private readonly byFolder: ReadonlyMap<string, Kustomization> | undefined) {
    for (const [folder, { members }] of byFolder ?? [])
      for (const member of members) append(this.#users, member, folder);
  }

  static async read(head: Snapshot, parse: ParseCache): Promise<Overlays> {
    const paths = [...head.entries.keys()].filter((path) => KUSTOMIZATION.test(path));
    if (paths.length > (head.tree.searchBudget ?? Infinity)) return new Overlays(undefined);
    const documentsAt = (path: string | undefined): Cursor[] => {
      const file = path === undefined ? undefined : head.get(path);
      return file instanceof SourceFile ? documentsIn(file, parse) : [];
    };
    const readAll = (): Map<string, Kustomization> =>
      new Map(
        paths.flatMap((path) =>
          documentsAt(path).map((it) => [directoryOf(path), kustomizationOf(it, path, documentsAt, parse)] as const),
        ),
      );
    let all = readAll();
    while (await head.loadMissed()) all = readAll();
    return new Overlays(all);
  }

  /** Whether an overlay sets one of these places of a plain object, and would so get half of a fix. */
  obstacle(object: KubeObject, places: readonly Cursor[]): Obstacle | undefined {
    if (!this.byFolder) return new Obstacle("there are too many Kustomize files to search for an overlay of it");
    const { path } = object.blocks[0].file;
    for (const patch of this.#patchesAround(path).filter((it) => it.file !== path && mayTarget(it, object))) {
      const place = places.find((it) => patch.sets(it.path.slice(object.body.path.length)));
      if (place) return new Obstacle(`the Kustomize patch in ${code(patch.file)} sets ${fieldName(place)} too`);
    }
    return undefined;
  }

  partOf(object: KubeObject): KustomizePart | undefined {
    const { path } = object.blocks[0].file;
    if (!this.byFolder) return "patched";
    const patches = this.#patchesAround(path);
    if (patches.some(({ file }) => file === path)) return "patch";
    if (patches.some((it) => mayTarget(it, object))) return "patched";
    return this.#users.has(path) ? "resource" : undefined;
  }

  #patchesAround(path: string): Patch[] {
    // An overlay above the file applies its patches, and those of the components that it takes in.
    const involved = new Set([path]);
    for (const member of involved) for (const user of this.#users.get(member) ?? []) involved.add(user);
    for (const folder of involved) for (const member of this.byFolder?.get(folder)?.members ?? []) involved.add(member);
    return [...involved].flatMap((it) => this.byFolder?.get(it)?.patches ?? []);
  }
}

/** A selector may be a pattern, and an overlay may have put a prefix on the name. */
function mayTarget({ kind, name }: Patch, object: KubeObject): boolean {
  const fits = (wanted: string | undefined, own = ""): boolean =>
    !wanted || /[*+?|[(]/.test(wanted) || wanted.includes(own);
  return fits(kind, object.kind) && fits(name, nameOf(object).string);
}

function documentsIn(file: SourceFile, parse: ParseCache): Cursor[] {
  const documents = parse.yaml(file.text);
  const source = textAt(file.text, file.span({ start: 0, end: file.text.length }));
  return (documents instanceof ParseError ? [] : documents).flatMap(({ root }) =>
    root instanceof ParseError ? [] : new Cursor(yamlValue(root, source, "kubernetes", file.span(root))),
  );
}

function kustomizationOf(
  top: Cursor,
  path: string,
  documentsAt: (path: string | undefined) => Cursor[],
  parse: ParseCache,
): Kustomization {
  const entries = (...names: readonly string[]): Cursor[] => names.flatMap((name) => top.field(name).items());
  const pathOf = (text: string | undefined): string | undefined =>
    text && !text.includes("\n") ? joinInside(directoryOf(path), text) : undefined;
  const patches = entries("patches", "patchesStrategicMerge", "patchesJson6902", "replacements").flatMap((entry) => {
    const file = pathOf(entry.string ?? entry.field("path").string);
    const inline = entry.string ?? entry.field("patch").string;
    let documents = file ? documentsAt(file) : [entry];
    if (!file && inline) documents = documentsIn(new SourceFile(path, inline, "head"), parse);
    return documents.flatMap((document) => patchesIn(document, entry.field("target"), file ?? path));
  });
  const members = entries("resources", "bases", "components").flatMap(({ string }) => pathOf(string) ?? []);
  return { members: [...members, ...patches.map(({ file }) => file)], patches };
}

function patchesIn(document: Cursor, target: Cursor, file: string): Patch[] {
  const selecting = (selector: Cursor, paths: readonly string[][]): Patch => ({
    file,
    kind: selector.field("kind").string,
    name: selector.field("name").string,
    sets: (path) =>
      (path[0] === "apiVersion" && selector.field("version").hasKey) ||
      paths.some((steps) => steps.every((step, index) => typeof path[index] !== "string" || step === path[index])),
  });
  const items = document.value?.kind === "list" ? document.items() : [document];
  const replaced = items.flatMap((it) => it.field("targets").items());
  if (replaced.length > 0)
    return replaced.map((it) =>
      selecting(
        it.field("select"),
        it.select("fieldPaths.*").map(({ string = "" }) => string.split(".")),
      ),
    );
  if (document.value?.kind === "list")
    return [
      selecting(
        target,
        items.map((it) => it.field("path").string?.split("/").slice(1) ?? []),
      ),
    ];
  const own = { kind: document.field("kind").string, name: document.get("metadata.name").string };
  const sets = (path: readonly Step[]): boolean => {
    const firstIndex = path.findIndex((step) => typeof step === "number");
    return path.slice(0, firstIndex < 0 ? undefined : firstIndex).reduce((it, step) => it.field(String(step)), document)
      .hasKey;
  };
  return [{ ...(target.hasKey ? selecting(target, []) : own), file, sets }];
}
