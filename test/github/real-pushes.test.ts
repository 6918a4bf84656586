// The real engine's fingerprints, over pushes that move a finding without mending it.
import { expect, test } from "vitest";
import { inspect } from "../../src/github/inspect.ts";
import { reviewPullRequest } from "../../src/github/pull-request.ts";
import { cronJob, FIVE_TRAPS, UNZONED, ZONED } from "./samples.ts";
import { openRules, repositoryAt, standIn } from "./support.ts";

const PLAIN = `apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: plain\nspec:\n  schedule: ${ZONED}\n`;

async function reviewed(base, change) {
  const github = await standIn(base);
  const pull = github.open(change);
  const repository = repositoryAt(github.apiUrl);
  const options = { inspect: (commits) => inspect(repository, commits), assumedLogin: async () => "nobody" };
  const push = async (files) => {
    pull.push(files);
    await reviewPullRequest(repository, pull.number, options);
    return [pull.reviews.length, pull.comments.length, ...openRules(pull.comments)];
  };
  return { pull, push, first: await push({}) };
}

test("nothing is posted twice or called fixed when lines shift, and files and folders are renamed", async () => {
  const { pull, push, first } = await reviewed(FIVE_TRAPS.base, { ...FIVE_TRAPS.change, "apps/plain.yaml": PLAIN });
  expect(first).toEqual([1, 6, "cron-tz", ...FIVE_TRAPS.rules]);
  let paths = [...Object.keys({ ...FIVE_TRAPS.base, ...FIVE_TRAPS.change }), "apps/plain.yaml"];
  const rename = (to) => {
    const files = paths.flatMap((path) => [
      [path, null],
      [to(path), pull.text(path)],
    ]);
    paths = paths.map(to);
    return Object.fromEntries(files);
  };

  expect(await push(Object.fromEntries(paths.map((path) => [path, `# Note\n${pull.text(path)}`])))).toEqual(first);
  expect(await push(rename((path) => path.replace(/(\.tf|plain\.yaml)$/, "-new$1")))).toEqual(first);
  expect(await push(rename((path) => path.replace("apps/", "shop/")))).toEqual(first);
});

test("a trap in a module is not raised again for a second caller, nor called fixed while a file is broken", async () => {
  const module = `variable "schedule" {}\n\n${cronJob("report", "x")
    .replace('"x"', "var.schedule")
    .replace(/name( *)= "report"/, "name$1= var.name")}\nvariable "name" {}\n`;
  const call = (name, schedule) =>
    `module "${name}" {\n  source   = "../cron"\n  name     = "${name}"\n  schedule = "${schedule}"\n}\n`;
  const base = { "cron/main.tf": module, "prod/main.tf": call("a", UNZONED) };
  const { push, first } = await reviewed(base, { "prod/main.tf": call("a", ZONED) });
  expect(first).toEqual([1, 1, "cron-tz"]);
  expect(await push({ "prod/other.tf": call("b", UNZONED) })).toEqual(first);
  expect(await push({ "prod/other.tf": "{" })).toEqual(first);
  expect(await push({ "prod/other.tf": null, "cron/main.tf": `${module}{` })).toEqual(first);
  expect(await push({ "cron/main.tf": module, "prod/main.tf": call("a", "0 4 * * *") })).toEqual([1, 1]);
});
