import type { Intent } from "../../edit/intent.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";
import { contains, type SourceFile } from "../../source/file.ts";
import { isConfigurationFile, isInputFile, isTerraformText } from "../../terraform/files.ts";
import { spanOf } from "../../terraform/module.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Review } from "../review.ts";

/**
 * What a stretch of text is to an object, which decides who else may depend on it:
 * - `block`: its own resource block;
 * - `document`: the YAML or JSON that is the object;
 * - `module`: other Terraform text, such as a local or the argument of a module call;
 * - `settings`: a data file from which it only takes values;
 * - `input`: a var file, or Terragrunt's text;
 * - `default`: a variable's default, which another run overrides.
 */
export type Role = "block" | "document" | "module" | "settings" | "input" | "default";

export function roleOf(object: KubeObject, span: Span): Role {
  const { file } = span;
  if (!isResource(object)) return "document";
  if (object.blocks.some((block) => contains(block, span))) return "block";
  if (!isTerraformText(file.path)) return object.body.field("kind").entry?.key.file === file ? "document" : "settings";
  const variables = [...(moduleOf(object, span)?.module.variables.values() ?? [])].flat();
  if (isInputFile(file.path)) return "input";
  return variables.some((it) => contains(spanOf(it), span)) ? "default" : "module";
}

/** The module with this text, among the resource's own and those that call it. */
export function moduleOf({ module }: Resource, { file }: Span): ModuleInstance | undefined {
  return [module, ...module.callers.map(({ parent }) => parent).reverse()].find((it) => it.module.files.includes(file));
}

/** The places that an intent changes. A rename changes two. */
export function placesOf(intent: Intent): Cursor[] {
  const renamed = intent.action === "rename" ? intent.place.parent?.field(intent.name) : undefined;
  return [intent.place, renamed].filter((it) => it !== undefined);
}

/** Whether a file can take a suggestion at all. */
export function fileObstacle({ path, side, isLossless }: SourceFile, review: Review): Obstacle | undefined {
  if (side === "base") return new Obstacle("the text is gone from the head");
  if (!review.head.entries.has(path)) return new Obstacle("the value is given from outside the repository");
  if (!review.isWanted(path)) return new Obstacle(`${code(path)} is outside this review`);
  if (!isLossless) return new Obstacle(`${code(path)} is not plain UTF-8, and writing it would change other bytes`);
  const isJsonSyntax = isConfigurationFile(path) && path.endsWith(".json");
  return isJsonSyntax ? new Obstacle("Terraform's JSON files are mostly generated, and never edited") : undefined;
}
