// The caps on what a review asks of GitHub.
import { expect, test } from "vitest";
import { inspect } from "../../src/github/inspect.ts";
import { Trees } from "../../src/github/trees.ts";
import { cronJob, ZONED } from "./samples.ts";
import { repositoryAt, standIn } from "./support.ts";

const files = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const modules = (count, size = 0) => files(count, (i) => [`m${i}/main.tf`, `# ${i}`.padEnd(size)]);
const treeOf = (github) => new Trees(repositoryAt(github.apiUrl)).at(github.main);
const blobsPerQuery = (github) => github.sent(/graphql.*oid/s).map(({ body }) => body.query.match(/oid/g).length);
const withoutGraphQL = (github) => github.intercept(/graphql/, () => ({ status: 404 }), Infinity);
const inspected = (github, { base, mergeBase, head }) =>
  inspect(repositoryAt(github.apiUrl), { target: base, mergeBase, head });

async function readModules(github) {
  const tree = treeOf(github);
  return tree.read((await tree.list()).filter(({ path }) => path.endsWith(".tf")));
}

test.each([
  ["holds 250 files", modules(260), [250, 10]],
  ["ends once it passes 4 MB", modules(12, 500_000), [9, 3]],
  ["leaves out a file that GraphQL would cut", { ...modules(2), "large.tf": "#".repeat(512_000) }, [2]],
])("a query %s", async (_, all, sizes) => {
  const github = await standIn(all);
  expect((await readModules(github)).filter((it) => it instanceof Error)).toEqual([]);
  expect(blobsPerQuery(github)).toEqual(sizes);
});

test("without GraphQL, 500 files are read", async () => {
  const github = await standIn(modules(502));
  withoutGraphQL(github);
  expect((await readModules(github)).filter((it) => it instanceof Error)).toHaveLength(2);
  expect(github.sent(/git\/blobs/)).toHaveLength(500);
});

test("files are read until their listed sizes pass 200 MB", async () => {
  const tree = treeOf(await standIn(modules(2)));
  const read = await tree.read((await tree.list()).map((entry) => ({ ...entry, size: 100_000_000 })));
  expect(read.map((it) => it instanceof Error)).toEqual([false, false, true]);
});

test("a listing that needs more than 400 requests is refused", async () => {
  const github = await standIn(modules(401));
  github.maxTreeRows = 1;
  await expect(treeOf(github).list()).rejects.toThrow(/too large to list/);
});

test.each([
  [750, "with", () => {}],
  [100, "without", withoutGraphQL],
])("%i files are searched for callers %s GraphQL, and the rest is said", async (budget, _, arrange) => {
  const github = await standIn(modules(budget + 1));
  arrange(github);
  const { result } = await inspected(github, github.open({ "app/main.tf": cronJob("report", ZONED) }));
  expect(result.skipped).toMatchObject([{ file: "app/main.tf", reason: expect.stringContaining(`${budget}`) }]);
});

test.each([
  ["120 files", modules(130), 120],
  ["no file of 100 kB", { ...modules(2), "large.tf": "#".repeat(100_000) }, 2],
])("before the configuration is known, a review reads %s", async (_, change, count) => {
  // A configuration that is refused ends the review, so only the early reads are made.
  const github = await standIn({ ".github/kubesnag.yml": "fail-in: never\n" });
  await expect(inspected(github, github.open(change))).rejects.toThrow(/fail-in/);
  expect(blobsPerQuery(github)).toEqual([count + 1]);
});

test("a rate limit that keeps coming back is waited out 3 times", async () => {
  const github = await standIn();
  github.intercept(
    /git\/trees/,
    () => ({ status: 429, headers: { "retry-after": "1" }, body: { message: "Wait" } }),
    5,
  );
  await expect(treeOf(github).list()).rejects.toMatchObject({ status: 429 });
  expect(github.sent(/git\/trees/)).toHaveLength(4);
});
