import { describe, expect, test } from "vitest";
import { Trees } from "../../src/github/trees.ts";
import { numbered, repositoryAt, standIn } from "./support.ts";

async function contents(tree) {
  const entries = await tree.list();
  const read = await tree.read(entries);
  return Object.fromEntries(entries.map(({ path }, index) => [path, read[index]]));
}

const many = (count) => Object.fromEntries(numbered(count).map((name) => [`m/${name}.tf`, name]));
const treesOf = (github) => new Trees(repositoryAt(github.apiUrl));

describe("listing", () => {
  test("marks symlinks, which read as their target, and leaves out submodules", async () => {
    const github = await standIn({ "link.tf": { symlink: "../x.tf" }, vendor: { submodule: "1".repeat(40) } });
    const tree = treesOf(github).at(github.main);
    expect(await tree.list()).toMatchObject([{ path: "README.md" }, { path: "link.tf", kind: "symlink" }]);
    expect(String((await contents(tree))["link.tf"])).toBe("../x.tf");
  });

  test("walks a truncated tree, and asks once for a folder that both sides share", async () => {
    const github = await standIn({ ...many(4), "a/b/c.tf": "c", "a/b/d.tf": "d", "a/e.tf": "e", "a/f.tf": "f" });
    const pull = github.open({ "a/e.tf": "changed" });
    github.maxTreeRows = 4;
    const trees = treesOf(github);
    const [head] = await Promise.all([trees.at(pull.head).list(), trees.at(pull.mergeBase).list()]);
    const expected = github.git.tree(pull.head, true).filter(({ type }) => type === "blob");
    expect(head.map(({ path }) => path).sort()).toEqual(expected.map(({ path }) => path).sort());
    const asked = github.requests.map(({ url }) => url.href);
    expect(new Set(asked).size).toBe(asked.length);
  });
});

describe("reading", () => {
  test("both sides at once takes one query, with each blob in it once", async () => {
    const github = await standIn(many(100));
    const pull = github.open({ "m/line 1.tf": "changed" });
    const trees = treesOf(github);
    const sides = [trees.at(pull.mergeBase), trees.at(pull.head)];
    await Promise.all(sides.map((side) => side.list()));
    const [base, head] = await Promise.all(sides.map(contents));
    await contents(sides[0]);
    expect([base, head].map((side) => String(side["m/line 1.tf"]))).toEqual(["line 1", "changed"]);
    expect(github.sent(/graphql/).map(({ body }) => body.query.match(/oid/g).length)).toEqual([102]);
  });

  test("gives the exact bytes of files that GraphQL would cut or convert", async () => {
    const files = {
      large: Buffer.from("é".repeat(300_000)),
      latin1: Buffer.from("café", "latin1"),
      binary: Buffer.from([0, 1, 2]),
      windows: Buffer.from("\uFEFFa\r\nb"),
      empty: Buffer.from(""),
    };
    const github = await standIn(files);
    const read = await contents(treesOf(github).at(github.main));
    for (const [path, bytes] of Object.entries(files)) expect(bytes.equals(read[path]), path).toBe(true);
    expect(github.sent(/git\/blobs/)).toHaveLength(3);
  });

  test("uses the part of an answer that came with errors", async () => {
    const github = await standIn(many(5));
    github.intercept(/graphql/, (proceed) => {
      const { data } = proceed().body;
      return {
        status: 200,
        body: { data: { repository: { ...data.repository, b1: null } }, errors: [{ message: "!" }] },
      };
    });
    expect(String((await contents(treesOf(github).at(github.main)))["m/line 1.tf"])).toBe("line 1");
    expect(github.sent(/git\/blobs/)).toHaveLength(1);
  });

  test("splits a query that times out", async () => {
    const github = await standIn(many(99));
    github.intercept(/graphql.*b60:/s, () => ({ status: 502 }), Infinity);
    expect(String((await contents(treesOf(github).at(github.main)))["m/line 99.tf"])).toBe("line 99");
    expect(github.sent(/git\/blobs/)).toEqual([]);
  });

  test("falls back to single requests, and a smaller search, without GraphQL", async () => {
    const github = await standIn(many(3));
    github.intercept(/graphql/, () => ({ status: 404 }), Infinity);
    const tree = treesOf(github).at(github.main);
    const budget = tree.searchBudget;
    expect(String((await contents(tree))["m/line 3.tf"])).toBe("line 3");
    expect(tree.searchBudget).toBeLessThan(budget);
  });

  test("gives an error in place of a file that is refused or kept in LFS", async () => {
    const github = await standIn({ binary: "\0", lfs: "version https://git-lfs.github.com/spec/v1\noid sha256:1\n" });
    github.intercept(/git\/blobs/, () => ({ status: 422, body: { message: "too large" } }));
    const read = await contents(treesOf(github).at(github.main));
    expect([read.binary.message, read.lfs.message]).toEqual([
      expect.stringContaining("too large"),
      "stored in Git LFS",
    ]);
    expect(String(read["README.md"])).toBe("Infrastructure\n");
  });
});
