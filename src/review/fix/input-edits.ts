import { Obstacle } from "../../edit/intent.ts";
import type { Rendered } from "../../edit/render.ts";
import type { Resource } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";
import { contains, ParseError } from "../../source/file.ts";
import { directoryOf } from "../../source/snapshot.ts";
import { attributeOf } from "../../syntax/hcl/query.ts";
import { isVarFile } from "../../terraform/files.ts";
import type { Module } from "../../terraform/module.ts";
import type { Run } from "../../terraform/run.ts";
import type { ValuePath } from "../../terraform/value-path.ts";
import { code } from "../../text/markdown.ts";
import type { Value } from "../../value/value.ts";
import { membersOf } from "./differing-paths.ts";
import { roleOf } from "./edited-text.ts";

const SHARED = new Obstacle("other root modules or units get their values from the same file");

/**
 * A literal in a var file or in Terragrunt's `inputs` can be fixed where it stands, if that is all that the fix does and
 * only one root module gets it.
 */
export function inputEditObstacle(
  object: Resource,
  rendered: readonly Rendered[],
  ownersOf: (path: string) => number,
): Obstacle | undefined {
  const spans = rendered.flatMap((it) => it.spans);
  const edited = spans.find((it) => roleOf(object, it) === "input");
  if (!edited) return undefined;
  const { path } = edited.file;
  if (rendered.some(({ intent }) => intent.action !== "set-literal") || spans.some(({ file }) => file !== edited.file))
    return new Obstacle(`the value stands in ${code(path)}, and the rest of the fix would reach every environment`);
  const { wrapper } = object.module.run.setup;
  if ((wrapper && directoryOf(path) !== wrapper.directory) || ownersOf(path) > 1) return SHARED;
  const isAssigned = spans.every((span) => assignedAt(object, span));
  return isAssigned
    ? undefined
    : new Obstacle(`the value is not written in \`inputs\` itself, and more in ${code(path)} may read it`);
}

/** The variable of the root module whose assignment holds a literal, with the way to it inside the value. */
export function assignedAt(
  { module }: Resource,
  span: Span,
): { module: Module; name: string; path: ValuePath } | undefined {
  const root = (module.callers[0]?.parent ?? module).module;
  for (const name of root.variables.keys()) {
    const { value, span: whole } = module.run.assignment(name) ?? {};
    const isDirect = whole && contains(whole, span) && (isVarFile(span.file.path) || isInInputs(span, module.run));
    const path = isDirect && value ? pathTo(value, span) : undefined;
    if (path) return { module: root, name, path };
  }
  return undefined;
}

function isInInputs(span: Span, { parse }: Run): boolean {
  const parsed = parse.hcl(span.file.text);
  const inputs = parsed instanceof ParseError ? undefined : attributeOf(parsed.body, "inputs");
  return inputs !== undefined && contains(span.file.span(inputs), span);
}

function pathTo(value: Value, span: Span): ValuePath | undefined {
  if (value.kind === "scalar") return contains(value.at, span) ? [] : undefined;
  for (const [step, member] of membersOf(value) ?? []) {
    const rest = pathTo(member, span);
    if (rest) return [step, ...rest];
  }
  return undefined;
}
