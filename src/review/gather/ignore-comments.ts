import { closest } from "fastest-levenshtein";
import { cached } from "../../cached.ts";
import { isResource } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";
import { contains, type SourceFile } from "../../source/file.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Sighting } from "../examine/sighting.ts";
import type { AddedIgnore } from "../result.ts";

const COMMENT_START = String.raw`(?<=^|[\s\uFEFF{])(?:#|\/\/|\/\*)[ \t]*`;
const DIRECTIVE = new RegExp(
  String.raw`${COMMENT_START}kubesnag-ignore(-once)?[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)[ \t]*:?(.*)`,
  "gm",
);
const LOOKALIKE = new RegExp(`${COMMENT_START}kube[-_]?snag[-_: ]{0,2}(ign|disable|skip|nolint).*`, "gim");
const ONLY_COMMENT = /^\s*(#|\/\/|\/\*|---\s*$)/;

/** One rule of an ignore comment. */
export interface Ignore extends AddedIgnore {
  readonly span: Span;
  /** It counts only in the change that adds it. */
  readonly isOnce: boolean;
  /** Its own line if it follows code, else the next line with code. Undefined when a blank line comes first. */
  readonly target: number | undefined;
}

export const ignoresIn = cached((file: SourceFile): Ignore[] =>
  commentsLike(DIRECTIVE, file).flatMap(({ 1: once, 2: rules = "", 3: rest = "", index }) => {
    const line = file.lineAt(index);
    let target = line;
    while (ONLY_COMMENT.test(file.line(target))) target += 1;
    const common = {
      file: file.path,
      line,
      reason: rest.replace(/\*\/\s*$/, "").trim(),
      span: file.span({ start: index, end: index }),
      isOnce: once !== undefined,
      target: file.line(target).trim() === "" ? undefined : target,
    };
    return rules.split(",").map((rule) => ({ ...common, rule: rule.trim() }));
  }),
);

/** The comments that are meant to ignore something and do not, each with how to write it. */
export function mistakesIn(file: SourceFile, rules: readonly string[]): { span: Span; hint: string }[] {
  const ignores = ignoresIn(file);
  const wellFormed = new Set(ignores.map(({ span }) => span.start));
  return [
    ...ignores
      .filter(({ rule }) => !rules.includes(rule))
      .map(({ rule, span }) => ({
        span,
        hint: `this ignore names no rule: did you mean "${closest(rule, rules)}" for "${rule}"?`,
      })),
    ...commentsLike(LOOKALIKE, file)
      .filter(({ index }) => !wellFormed.has(index))
      .map(({ 0: text, index }) => ({
        span: file.span({ start: index, end: index }),
        hint: `this comment ignores nothing: did you mean "kubesnag-ignore${/once/i.test(text) ? "-once" : ""} ${rules.find((it) => text.includes(it)) ?? "RULE"}: reason"?`,
      })),
  ];
}

function commentsLike(pattern: RegExp, file: SourceFile): RegExpExecArray[] {
  if (!/snag/i.test(file.text)) return [];
  return [...file.text.matchAll(pattern)].filter(({ 0: whole, index }) => {
    const lead = file.line(file.lineAt(index)).slice(0, -whole.length);
    const isInString = !ONLY_COMMENT.test(lead) && lead.replace(/\\./g, "").split('"').length % 2 === 0;
    return !isInString;
  });
}

/** The comments that name the rule, on or above the line or any block around it. */
export function ignoresOf({ check, trap: { place }, object, at }: Sighting): Ignore[] {
  const calls = isResource(object) ? object.module.callers.flatMap(({ declaration }) => declaration) : [];
  const starts = [
    at,
    ...place.lineage.flatMap((cursor) => [...cursor.entries.map(({ span }) => span), cursor.value?.at ?? []].flat()),
    ...object.blocks,
    ...calls.map(spanOf),
  ];
  const named = ({ file }: Span): Ignore[] => ignoresIn(file).filter(({ rule }) => rule === check.id);
  // What is deleted has no line, so the comment may stand anywhere in the block that held it.
  const holder = place.hasKey ? undefined : place.lineage.find((cursor) => cursor.map)?.map?.at;
  return [
    ...starts.flatMap((span) => named(span).filter(({ target }) => target === span.file.lineAt(span.start))),
    ...(holder ? named(holder).filter(({ span }) => contains(holder, span)) : []),
  ];
}
