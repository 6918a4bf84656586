import { expect, test } from "vitest";
import { audit, treeOf } from "../review/support.ts";
import { isFromFirstRelease, recorded } from "./recorded.ts";

async function findingsOf(base, head) {
  const { findings } = await audit(head, { base: treeOf(base) });
  return findings.filter(isFromFirstRelease).map(({ rule, file, address }) => `${rule} ${file} ${address}`);
}

const withoutIgnores = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("kubesnag-ignore", "note")]));

test.each(Object.entries(recorded("ignores.json")))(
  "an ignore %s",
  async (_, { base, head, found, foundWithoutIt }) => {
    expect(await findingsOf(base, head)).toEqual(found);
    expect(await findingsOf(withoutIgnores(base), withoutIgnores(head))).toEqual(foundWithoutIt);
  },
);
