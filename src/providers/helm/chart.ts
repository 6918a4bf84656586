import { posix } from "node:path";
import { cached } from "../../cached.ts";
import { ParseError, SourceFile } from "../../source/file.ts";
import { isWithin, PENDING } from "../../source/snapshot.ts";
import { yamlValue } from "../../syntax/yaml/to-value.ts";
import { isDataFile } from "../../terraform/files.ts";
import type { Run } from "../../terraform/run.ts";
import { Cursor } from "../../value/cursor.ts";
import { textAt } from "../../value/text.ts";
import { unknown } from "../../value/unknown.ts";
import type { Value } from "../../value/value.ts";
import { scalar } from "../../value/value.ts";

export const CHART_FILE = "Chart.yaml";

/** A chart in the tree. It is read as files, and never rendered. */
export interface Chart {
  readonly directory: string;
  /** All its files, from its own directory. */
  readonly names: readonly string[];
  /** Those that are YAML, JSON or templates. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The first document of one of those. */
  read(name: string): Cursor;
}

const chartsOf = cached((_: Run) => new Map<string, Chart>());

/** Undefined unless `chart`, or `repository` joined with it, is a folder with a chart. */
export function localChart(own: Cursor, run: Run): Chart | undefined {
  const [repository, name] = [own.field("repository"), own.field("chart").string];
  if (!name || repository.unknown || `${repository.string}${name}`.includes("://")) return undefined;
  const directory = run.treePath(posix.join(repository.string ?? "", name).replace(/\/$/, ""));
  if (directory === undefined || !run.snapshot.entries.has(posix.join(directory, CHART_FILE))) return undefined;
  if (!chartsOf(run).has(directory)) chartsOf(run).set(directory, readChart(directory, run));
  return chartsOf(run).get(directory);
}

function readChart(directory: string, run: Run): Chart {
  const { snapshot, parse } = run;
  run.listings.add(directory);
  const paths = [...snapshot.directories].flatMap(([name, own]) => (isWithin(directory, name) ? own : []));
  const nameOf = (path: string): string => posix.relative(`/${directory}`, `/${path}`);
  const files = new Map<string, SourceFile>();
  for (const path of paths.filter((it) => isDataFile(it) || it.endsWith(".helmignore"))) {
    const found = snapshot.get(path);
    run.reads.add(path);
    run.pending ||= found === PENDING;
    if (found instanceof SourceFile) files.set(nameOf(path), found);
  }
  const decode = cached((file: SourceFile): Value => {
    const [whole, documents] = [file.span({ start: 0, end: file.text.length }), parse.yaml(file.text)];
    const root = documents instanceof ParseError ? documents : documents[0]?.root;
    if (root instanceof ParseError) return unknown(file.text, `${file.path} cannot be read as YAML`, whole);
    return root ? yamlValue(root, textAt(file.text, whole), "kubernetes", whole) : scalar(null, whole);
  });
  const read = (name: string): Cursor =>
    new Cursor(files.has(name) ? decode(files.get(name) as SourceFile) : undefined);
  return { directory, names: paths.map(nameOf), files, read };
}

/** The texts of its templates, with those of its subcharts. */
export function templatesOf({ files }: Chart): SourceFile[] {
  return [...files].flatMap(([name, file]) => (/(^|\/)templates\//.test(name) ? file : []));
}

/** As it is written, since `1.10` is not `1.1`. */
export function versionOf(chart: Chart): { place: Cursor; text: string | undefined } {
  const place = chart.read(CHART_FILE).field("version");
  return { place, text: place.value?.kind === "scalar" ? place.value.decodedFrom : undefined };
}
