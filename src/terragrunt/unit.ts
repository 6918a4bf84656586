import { LimitError } from "../limits.ts";
import { SourceFile } from "../source/file.ts";
import { joinInside, PENDING } from "../source/snapshot.ts";
import { blocksOf } from "../syntax/hcl/query.ts";
import { isConfigurationFile } from "../terraform/files.ts";
import type { Run } from "../terraform/run.ts";
import type { InputSource, Wrapper } from "../terraform/setup.ts";
import { Cursor, identifyingText } from "../value/cursor.ts";
import type { Value } from "../value/value.ts";
import { asBoolean, asString, map } from "../value/value.ts";
import { extraSources } from "./extra-arguments.ts";
import { TerragruntFile, UNIT_FILE } from "./file.ts";
import { inputsOf, labelledBlocks, sourceOf } from "./merge.ts";

/** A folder with a `terragrunt.hcl`: a root module with inputs and a state of its own. */
export interface TerragruntUnit extends Wrapper {
  /** The folder of its module, if that is in the tree and the configuration could be read. */
  readonly module: string | undefined;
  /** Undefined if the folder itself is the module. */
  readonly source: Value | undefined;
  readonly sources: readonly InputSource[];
}

/** Undefined while files are still to be fetched. */
export function readUnit(run: Run): TerragruntUnit | undefined {
  const { directory, reads, problems } = run;
  const at = new SourceFile(joinInside(directory, UNIT_FILE) as string, "", run.snapshot.side).span({
    start: 0,
    end: 0,
  });
  const empty = {
    directory,
    reads,
    problems,
    module: undefined,
    source: undefined,
    inputs: map([], at),
    sources: [],
    generated: [],
  };
  const unit = run.bounded((): TerragruntUnit => {
    const config = TerragruntFile.open(UNIT_FILE, { run, directory, isIncluded: false }, at);
    if (!(config instanceof TerragruntFile)) {
      if (problems.length === 0) problems.push({ file: at.file.path, reason: config.reason });
      return empty;
    }
    const [source, inputs, sources] = [sourceOf(config), inputsOf(config), extraSources(config)];
    for (const it of sources) if ("file" in it) reads.add(it.file);
    // An include that is missing may hold any input, so nothing is concluded without it.
    const nested = config.includes.some((it) => blocksOf(it.config.body, "include").length > 0);
    if (nested)
      problems.push({ file: at.file.path, reason: "a file that it includes has an include, which Terragrunt refuses" });
    const isWhole = !nested && config.includes.length === blocksOf(config.body, "include").length;
    const module = isWhole ? moduleOf(source, run) : undefined;
    return { ...empty, source, inputs, sources, module, generated: module === undefined ? [] : generatedTexts(config) };
  });
  if (run.pending) return undefined;
  return unit instanceof LimitError ? { ...empty, problems: [{ file: at.file.path, reason: unit.message }] } : unit;
}

function generatedTexts(config: TerragruntFile): string[] {
  return labelledBlocks(config, ["generate"])
    .filter((it) => asBoolean(it.config.argument(it.body, "disable")) !== true)
    .flatMap((it) => identifyingText(new Cursor(it.config.argument(it.body, "contents"))) ?? []);
}

/** `//` marks how much is copied, and makes no difference to where the module is. */
function moduleOf(source: Value | undefined, run: Run): string | undefined {
  const text = source ? asString(source) : ".";
  const path =
    text === undefined || /^[\w+-]+:|^git@/.test(text)
      ? undefined
      : run.treePath(text.replace(/\?.*/, "").replace(/\/+/g, "/"));
  const real = path === undefined ? undefined : run.snapshot.resolve(path);
  run.pending ||= real === PENDING;
  return typeof real === "string" && run.snapshot.directories.get(real)?.some(isConfigurationFile) ? real : undefined;
}
