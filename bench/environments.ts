import { claim, each, LARGE, SMALL, unit, variable } from "../test/environments/support.ts";
import { call, deployment, LIMITED } from "../test/review/support.ts";
import { countRequests } from "./github.ts";
import { type Cost, measure, shown } from "./measure.ts";
import { kubesnag, withFiles } from "./speed.ts";

type Files = Record<string, string>;

const ENVIRONMENTS = 200;

/** Ten Deployments and a claim. */
const MODULE: Files = {
  ...each(10, (index: number) => [
    `modules/app/web${index}.tf`,
    deployment(LIMITED, { label: `web${index}` }).replace('"web"', `"web${index}"`),
  ]),
  "modules/app/data.tf": variable("size") + claim(),
};
const SHRUNK_MODULE = { "modules/app/data.tf": variable("size") + claim('"1Gi"') };

const LAYOUTS: Readonly<Record<string, { shared: Files; environment: (index: number, size: string) => string[] }>> = {
  "var files": {
    shared: { "app/main.tf": variable("size") + call("../modules/app", "size = var.size") },
    environment: (index, size) => [`app/env/e${index}.tfvars`, `# Environment ${index}.\n${size}`],
  },
  "Terragrunt units": {
    shared: { "live/root.hcl": "inputs = {}\n" },
    environment: (index, size) => [
      `live/e${index}/terragrunt.hcl`,
      `# Environment ${index}.\ninclude {\n  path = find_in_parent_folders("root.hcl")\n}\n${unit("../../modules//app", size)}`,
    ],
  },
};

function cost(base: Files, change: Files): Promise<Cost> {
  const under = (folder: string, files: Files): Files =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  return withFiles(
    { ...under("base", base), ...under("head", { ...base, ...change }) },
    (directory) => measure([kubesnag(`${directory}/head`, "--base-dir", "../base")], 5)[0],
  );
}

export async function benchEnvironments(): Promise<string[]> {
  const lines: string[] = [];
  for (const [what, { shared, environment }] of Object.entries(LAYOUTS)) {
    const tree = (count: number): Files => ({
      ...MODULE,
      ...shared,
      ...each(count, (index: number) => environment(index, LARGE)),
    });
    const [base, one] = [tree(ENVIRONMENTS), each(1, () => environment(7, SMALL))];
    const [half, all] = [await cost(tree(ENVIRONMENTS / 2), SHRUNK_MODULE), await cost(base, SHRUNK_MODULE)];
    lines.push(
      `One of ${ENVIRONMENTS} ${what} changed: ${shown(await cost(base, one))} (target: under 1 s)`,
      `The module of ${ENVIRONMENTS / 2} and ${ENVIRONMENTS} ${what} changed: ${shown(half)} and ${shown(all)} (target: linear, under 10 s and 400 MB)`,
      ...(await countRequests(20, base, { [`one of ${ENVIRONMENTS} ${what}`]: one })),
    );
  }
  return lines;
}
