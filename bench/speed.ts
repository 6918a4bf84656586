import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeTexts } from "../conformance/lab/files.ts";
import { cronYaml, deployment, LIMITED } from "../test/review/support.ts";
import { type Command, type Cost, measure, shown } from "./measure.ts";

export const CLI = fileURLToPath(new URL("../dist/cli.mjs", import.meta.url));

export const kubesnag = (cwd: string, ...args: string[]): Command => ({
  argv: [process.execPath, CLI, "check", ...args],
  cwd,
});
const offline = (cwd: string, ...argv: string[]): Command => ({
  argv: ["unshare", "--map-root-user", "--net", ...argv],
  cwd,
});
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const workload = (index: number, container: string): string =>
  deployment(container, { label: `web${index}` }).replace('"web"', `"web${index}"`);

export async function withFiles<T>(files: Record<string, string>, work: (directory: string) => T): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "kubesnag-bench-"));
  try {
    await writeTexts(directory, files);
    return work(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Ten Deployments in ten files, one of which loses its limits. */
export function benchOneModule(tflint: string): Promise<string[]> {
  const files = times(10, (index) => [
    [`base/web${index}.tf`, workload(index, LIMITED)],
    [`head/web${index}.tf`, workload(index, index === 0 ? "" : LIMITED)],
  ]);
  return withFiles(Object.fromEntries(files.flat()), (directory) => {
    const cwd = join(directory, "head");
    const empty = { argv: [process.execPath, "-e", "0"], cwd };
    const review = kubesnag(cwd, "--base-dir", "../base");
    const [node, own, peer, bareNode, bareOwn] = measure(
      [empty, review, offline(cwd, tflint), { ...empty, bare: true }, { ...review, bare: true }],
      31,
    );
    const beside = (cost: Cost, floor: Cost): string =>
      `${shown(cost)}; ${(cost.seconds / floor.seconds).toFixed(2)} times node -e 0 (${shown(floor)})`;
    return [
      `One module: ${beside(own, node)} (target: at most 3); tflint ${shown(peer)}`,
      `  with an empty environment: ${beside(bareOwn, bareNode)}`,
    ];
  });
}

/** Five objects: a namespace, and an Ingress to a Service to Pods that read a ConfigMap. */
function application(index: number): string {
  const [name, reference] = [`app${index}`, (type: string) => `kubernetes_${type}_v1.app${index}.metadata[0].name`];
  const resource = (type: string, body: string): string =>
    `resource "kubernetes_${type}_v1" "${name}" {\nmetadata {\nname = "${name}"\n${type === "namespace" ? "" : `namespace = ${reference("namespace")}\n`}}\n${body}\n}`;
  const reads = `env_from {\nconfig_map_ref {\nname = ${reference("config_map")}\n}\n}`;
  const pods = `template {\nmetadata {\nlabels = { app = "${name}" }\n}\nspec {\ncontainer {\nname = "app"\nimage = "app:1"\n${reads}\n}\n}\n}`;
  return [
    resource("namespace", ""),
    resource("config_map", 'data = { level = "info" }'),
    resource("deployment", `spec {\nselector {\nmatch_labels = { app = "${name}" }\n}\n${pods}\n}`),
    resource("service", `spec {\nselector = { app = "${name}" }\nport {\nport = 80\n}\n}`),
    resource(
      "ingress",
      `spec {\ndefault_backend {\nservice {\nname = ${reference("service")}\nport {\nnumber = 80\n}\n}\n}\n}`,
    ),
  ].join("\n");
}

const SHAPES: Readonly<Record<string, (count: number) => Record<string, string>>> = {
  modules: (count) => Object.fromEntries(times(count, (index) => [`m${index}/main.tf`, workload(index, LIMITED)])),
  "resources in one file": (count) => ({ "main.tf": times(count, (index) => workload(index, LIMITED)).join("\n") }),
  "objects that refer to each other": (count) => ({ "main.tf": times(count / 5, application).join("\n") }),
  "documents in one file": (count) => ({
    "jobs.yaml": times(count, (index) => cronYaml("0 3 * * *", `job${index}`)).join("---\n"),
  }),
  "findings with a fix": (count) => ({
    "jobs.yaml": times(count, (index) => cronYaml("0 3 * * 7", `job${index}`)).join("---\n"),
  }),
};

export async function benchScaling(): Promise<string[]> {
  const lines: string[] = [];
  for (const [what, build] of Object.entries(SHAPES)) {
    const cost = (count: number) => withFiles(build(count), (cwd) => measure([kubesnag(cwd)], 3)[0]);
    const [small, large] = [await cost(500), await cost(5000)];
    const growth = `${(large.seconds / small.seconds).toFixed(1)} times the time, ${(large.megabytes / small.megabytes).toFixed(1)} times the memory`;
    lines.push(`500 and 5,000 ${what}: ${shown(small)} and ${shown(large)}; ${growth} (target: at most 10)`);
  }
  return lines;
}

export function benchAudit(cwd: string, tflint: string): string[] {
  const [own] = measure([kubesnag(cwd)], 3);
  const [peer] = measure([offline(cwd, tflint, "--recursive")], 1);
  return [
    `Audit: ${shown(own)}; tflint --recursive ${shown(peer)}; ${(peer.seconds / own.seconds).toFixed(1)} times faster (target: 20, under 500 MB)`,
  ];
}

/** Edits one file of the checkout at a time, and restores it. */
export function benchChange(cwd: string): string[] {
  const lines: string[] = [];
  for (const [pattern, glob] of [
    ['resource "kubernetes_', "*.tf"],
    ["kind: CronJob", "*.yaml"],
  ] as const) {
    const found = execFileSync("git", ["grep", "-lz", pattern, "--", glob], {
      cwd,
      encoding: "utf8",
      maxBuffer: 1e9,
    }).split("\0");
    const path = join(cwd, found[found.length >> 1] ?? "");
    const original = readFileSync(path);
    try {
      writeFileSync(path, `${original}\n# Edited.\n`);
      lines.push(
        `One ${glob} file changed, by --base: ${shown(measure([kubesnag(cwd, "--base", "HEAD")], 15)[0])} (target: under 1 s)`,
      );
    } finally {
      writeFileSync(path, original);
    }
  }
  return lines;
}
