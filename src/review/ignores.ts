import { cached } from "../cached.ts";
import { contains, SourceFile, type Span } from "../source/file.ts";
import { directoryOf } from "../source/snapshot.ts";
import type { Hit } from "./examine.ts";
import type { AddedIgnore } from "./result.ts";
import type { Review } from "./review.ts";

const DIRECTIVE =
  /(?<=^|[\s\uFEFF{])(?:#|\/\/|\/\*)[ \t]*kubesnag-ignore[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)[ \t]*:?(.*)/gm;
const ONLY_COMMENT = /^\s*(#|\/\/|\/\*|---\s*$)/;

interface Ignore extends AddedIgnore {
  readonly span: Span;
  /** Its own line if it follows code, else the next line with code. Undefined when a blank line comes first. */
  readonly target: number | undefined;
}

const ignoresIn = cached((file: SourceFile) => (file.text.includes("kubesnag-ignore") ? readIgnores(file) : []));

function readIgnores(file: SourceFile): Ignore[] {
  return [...file.text.matchAll(DIRECTIVE)].flatMap(({ 0: whole, 1: rules = "", 2: rest = "", index }) => {
    const line = file.lineAt(index);
    const lead = file.line(line).slice(0, -whole.length);
    const isInString = !ONLY_COMMENT.test(lead) && lead.replace(/\\./g, "").split('"').length % 2 === 0;
    if (isInString) return [];
    let target = line;
    while (ONLY_COMMENT.test(file.line(target))) target += 1;
    const common = {
      file: file.path,
      line,
      reason: rest.replace(/\*\/\s*$/, "").trim(),
      span: file.span({ start: index, end: index }),
      target: file.line(target).trim() === "" ? undefined : target,
    };
    return rules.split(",").map((rule) => ({ ...common, rule: rule.trim() }));
  });
}

/** Whether a comment on or above the line, or any block around it, names the rule. */
export function isIgnored({ check, trap: { place }, object, at }: Hit): boolean {
  const calls = object.form === "yaml" ? [] : object.module.callers.flatMap(({ declaration }) => declaration);
  const starts = [
    at,
    ...place.lineage.flatMap((cursor) => [...cursor.entries.map(({ span }) => span), cursor.value?.at ?? []].flat()),
    ...object.blocks,
    ...calls.map(({ file, node }) => file.span(node)),
  ];
  const named = ({ file }: Span): Ignore[] => ignoresIn(file).filter(({ rule }) => rule === check.id);
  if (starts.some((span) => named(span).some(({ target }) => target === span.file.lineAt(span.start)))) return true;
  // What is deleted has no line, so the comment may stand anywhere in the block that held it.
  const holder = place.hasKey ? undefined : place.lineage.find((cursor) => cursor.map)?.map?.at;
  return holder !== undefined && named(holder).some(({ span }) => contains(holder, span));
}

/** The ignore comments that a change adds. One that only moves is not added. */
export class AddedIgnores {
  private constructor(private readonly added: readonly Ignore[]) {}

  static async find({ base, head, touched, isWanted }: Review): Promise<AddedIgnores> {
    if (!base) return new AddedIgnores([]);
    const paths = [...touched].filter((path) => isWanted(path));
    const all = async (side: typeof head): Promise<Ignore[]> => {
      await side.load(paths);
      return paths.map((path) => side.get(path)).flatMap((file) => (file instanceof SourceFile ? ignoresIn(file) : []));
    };
    const after = await all(head);
    const before = after.length > 0 ? await all(base) : [];
    const takes = (ignore: Ignore, anywhere: boolean): boolean => {
      const index = before.findIndex(
        (it) => it.rule === ignore.rule && it.reason === ignore.reason && (anywhere || it.file === ignore.file),
      );
      return index >= 0 && before.splice(index, 1).length > 0;
    };
    return new AddedIgnores(after.filter((it) => !takes(it, false)).filter((it) => !takes(it, true)));
  }

  get list(): AddedIgnore[] {
    return this.added.map(({ file, line, rule, reason }) => ({ file, line, rule, reason }));
  }

  /** A deleted resource has no block left, so a new comment that stands by itself in its module counts for it. */
  coversDeletion({ check, at }: Hit): boolean {
    const isBeside = ({ file }: Ignore): boolean => directoryOf(file) === directoryOf(at.file.path);
    return (
      at.file.side === "base" &&
      this.added.some((it) => it.rule === check.id && it.target === undefined && isBeside(it))
    );
  }
}
