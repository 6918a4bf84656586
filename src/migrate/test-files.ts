import { posix } from "node:path";
import { ParseError, SourceFile } from "../source/file.ts";
import { ancestorsOf, joinInside, type Snapshot } from "../source/snapshot.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import { blocksOf, constantStringOf } from "../syntax/hcl/query.ts";
import { isConfigurationFile } from "../terraform/files.ts";
import { moduleOfText, spanOf } from "../terraform/module.ts";
import type { ParseCache } from "../terraform/parse-cache.ts";
import { referencesIn } from "../terraform/references.ts";
import { code } from "../text/markdown.ts";
import type { Candidate } from "./candidate.ts";
import type { Catalogue } from "./catalogue.ts";
import { blockAddressOf, typeIn } from "./references.ts";

const TEST_FILE = /\.(tftest|tofutest|tfmock)\.(hcl|json)$/;

/** Renames what the files of `terraform test` name. Gives the folders of the modules that they run as helpers. */
export async function renameInTests(snapshot: Snapshot, catalogue: Catalogue, parse: ParseCache): Promise<Set<string>> {
  const paths = [...snapshot.entries.keys()].filter((it) => TEST_FILE.test(it));
  const helpers = new Set<string>();
  await snapshot.load(paths);
  for (const path of paths) {
    const [file, tested] = [snapshot.get(path), testedModule(path, snapshot)];
    if (!(file instanceof SourceFile) || tested === undefined) continue;
    if (path.endsWith(".json") || parse.hcl(file.text) instanceof ParseError) {
      leaveMentioned(catalogue.below(tested), file);
      continue;
    }
    const test = moduleOfText(file.text, parse);
    for (const block of test.blocks) {
      const [source] = blocksOf(block.node.body, "module").map(({ body }) => constantStringOf(body, "source"));
      const directory: string | undefined = source === undefined ? tested : joinInside(tested, source);
      if (directory === undefined) continue;
      if (directory !== tested) helpers.add(directory);
      for (const { target, site } of referencesIn(test).within(spanOf(block))) {
        const candidate = catalogue.find(directory, target);
        candidate?.edit(typeIn(file, site.node, candidate.type), candidate.successor);
      }
      renameTargets(file, block.node, directory, catalogue);
    }
  }
  return helpers;
}

/** For text that kubesnag does not edit, and that would break. */
export function leaveMentioned(
  candidates: readonly Candidate[],
  { path, text }: Pick<SourceFile, "path" | "text">,
): void {
  const addresses = new Set(text.match(/(data\.)?\bkubernetes_\w+\.[\w-]+/g));
  for (const candidate of candidates)
    if (addresses.has(candidate.address))
      candidate.leave(`${code(path)} names it in text that kubesnag cannot edit.`, "blocks");
}

function testedModule(path: string, { directories }: Snapshot): string | undefined {
  const modules = ancestorsOf(path).filter((it) => directories.get(it)?.some(isConfigurationFile));
  return modules.find((it) => posix.basename(it) !== "tests") ?? modules[0];
}

/** Overrides and plan options name resources inside modules, and a mock names a whole type. */
function renameTargets(
  file: SourceFile,
  { name, labels: [label], body }: Block,
  directory: string,
  catalogue: Catalogue,
): void {
  if (label && /^mock_(resource|data)$/.test(name)) {
    const mocked = catalogue
      .below(directory)
      .filter((it) => it.type === label.value && it.isData === (name === "mock_data"));
    const isMockedToo = ({ successor }: Candidate): boolean => new RegExp(`${name}\\s+"${successor}"`).test(file.text);
    for (const candidate of mocked)
      if (!isMockedToo(candidate)) candidate.edit(file.span(label), `"${candidate.successor}"`);
  }
  for (const item of body.items) {
    if (item.kind === "block") renameTargets(file, item, directory, catalogue);
    else if (/^(override_\w+\.target|plan_options\.(replace|target))$/.test(`${name}.${item.name}`)) {
      for (const node of item.value.kind === "tuple" ? item.value.items : [item.value]) {
        const candidate = catalogue.find(directory, blockAddressOf(node));
        candidate?.edit(typeIn(file, node, candidate.type), candidate.successor);
      }
    }
  }
}
