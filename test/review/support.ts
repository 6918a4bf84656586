import { layOut } from "../../conformance/kit/layout.ts";
import { analyse } from "../../src/review/analyse.ts";
import { fixAll } from "../../src/review/fix-all.ts";

/** A text that starts with `-> ` is a symbolic link. */
export function treeOf(files, more = {}) {
  const isLink = (path) => typeof files[path] === "string" && files[path].startsWith("-> ");
  return {
    list: async () => Object.keys(files).map((path) => ({ path, kind: isLink(path) ? "symlink" : "file" })),
    read: async (entries) => entries.map(({ path }) => Buffer.from(isLink(path) ? files[path].slice(3) : files[path])),
    ...more,
  };
}

export const audit = (head, more = {}) => analyse({ head: treeOf(head), ...more });

/** `changes` replace files of the base, and `undefined` deletes one. */
export function request(base, changes, more = {}) {
  const head = Object.fromEntries(Object.entries({ ...base, ...changes }).filter(([, text]) => text !== undefined));
  return { base: treeOf(base), head: treeOf(head), ...more };
}

export const compare = (base, changes, more) => analyse(request(base, changes, more));
export const fixed = async (base, changes, more) =>
  Object.fromEntries((await fixAll(request(base, changes, more))).files);

export const places = ({ findings }) => findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
export const rules = ({ findings }) => findings.map(({ rule, file }) => `${rule} ${file}`);
export const reasons = ({ skipped }) => skipped.map(({ file, reason }) => `${file}: ${reason}`);

export const hcl = (...lines) => `${layOut(lines.join("\n"))}\n`;

export const LIMITED = 'resources {\nlimits = { cpu = "1" }\n}';

/** The container's own lines end at line 11. */
export const deployment = (container = "", { label = "web", top = [] } = {}) =>
  hcl(
    `resource "kubernetes_deployment_v1" "${label}" {`,
    ...top,
    'metadata {\nname = "web"\n}\nspec {\ntemplate {\nmetadata { labels = { app = "web" } }\nspec {\ncontainer {\nname = "web"\nimage = "web:1"',
    ...(container ? [container] : []),
    '}\n}\n}\nselector {\nmatch_labels = { app = "web" }\n}\n}\n}',
  );

/** The schedule is on line 6. */
export const cronJob = (schedule, label = "report") =>
  hcl(
    `resource "kubernetes_cron_job_v1" "${label}" {\nmetadata {\nname = "${label}"\n}\nspec {`,
    `schedule = ${schedule}`,
    "}\n}",
  );

/** The schedule is on line 6. */
export const cronYaml = (schedule, name = "report") =>
  `apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: ${name}\nspec:\n  schedule: ${schedule}\n`;

export const configMapYaml = (rest = "") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n  namespace: shop\n${rest}`;
export const manifest = (expression, label = "app") =>
  hcl(`resource "kubernetes_manifest" "${label}" {`, `manifest = ${expression}`, "}");
export const call = (source, ...lines) => hcl('module "app" {', `source = "${source}"`, ...lines, "}");

/** For samples that are cut down to what a test is about, and that no server would take. */
export const FRAGMENTS = { settings: { rules: { "invalid-object": "off", "unknown-field": "off" } } };
