import { join } from "node:path";
import { exitStatus, type Overrides, withOverrides } from "../config/overrides.ts";
import { renderJson } from "../output/json.ts";
import { relocate } from "../output/relocate.ts";
import { verdict } from "../output/summary.ts";
import { renderText } from "../output/text.ts";
import { analyse } from "../review/analyse.ts";
import type { ReviewRequest } from "../review/request.ts";
import type { ReviewResult } from "../review/result.ts";
import { chooseConfig } from "./choose-config.ts";
import type { InputFlag } from "./inputs.ts";
import { inputSources } from "./inputs.ts";
import { pathFrom } from "./paths.ts";
import { openTarget, type TargetOptions } from "./target.ts";
import { note, outputStyle, withProgress } from "./terminal.ts";

export const FORMATS = {
  text: async (result) => renderText(result, outputStyle()),
  json: async (result) => renderJson(result),
  sarif: async (result) => (await import("../output/sarif.ts")).renderSarif(result),
  gitlab: async (result) => (await import("../output/gitlab.ts")).renderGitLab(result),
  markdown: async (result) => (await import("../output/markdown.ts")).renderMarkdown(result),
} satisfies Record<string, (result: ReviewResult) => Promise<string>>;

export interface CheckOptions extends TargetOptions, Overrides {
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly config?: string;
}

/** Prints the review, and returns the exit status. */
export async function check(
  typed: readonly string[],
  options: CheckOptions,
  inputs: readonly InputFlag[],
): Promise<0 | 1 | 2> {
  const flags = withOverrides({}, options);
  const target = await openTarget(typed, options);
  const { root, paths, ...trees } = target;
  const sources = await inputSources(inputs, target);
  const config = { ...(await chooseConfig(trees, options.config)), ...flags };
  const request: ReviewRequest = { ...trees, settings: config };

  const result =
    options.fix && root
      ? await (await import("./fix.ts")).fixOnDisk(request, root, { flags: sources, paths })
      : await withProgress((onProgress) =>
          analyse({ ...request, onProgress }, { onlyPrinted: true, flags: sources, paths }),
        );

  const shown = root ? relocate(result, (path) => pathFrom(process.cwd(), join(root, path))) : result;
  process.stdout.write(await FORMATS[options.format](shown));
  // The report has no room for what was not checked.
  if (options.format === "gitlab") note(verdict(result));
  for (const rule of result.failedRules) note(`the rule ${rule} failed with an internal error`);
  return exitStatus(result, config.failOn);
}
