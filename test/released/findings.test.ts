// A posted comment finds its finding again by the fingerprint or, once its folder is renamed, by the identity.
import { expect, test } from "vitest";
import { audit, treeOf } from "../review/support.ts";
import { recorded } from "./recorded.ts";

test.each(Object.entries(recorded("findings.json")))("%s", async (_, { base, head, settings, findings }) => {
  const result = await audit(head, { base: treeOf(base), settings });
  const keys = result.findings.map(({ rule, file, side, address, fingerprint, identity }) => {
    return { rule, file, side, address, fingerprint, identity };
  });
  expect(keys).toEqual(expect.arrayContaining(findings));
});
