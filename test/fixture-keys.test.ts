import { expect, test } from "vitest";
import { refuseUnknownKeys } from "../conformance/kit/known-keys.ts";

test.each([
  [{ find: [] }, "find"],
  [{ finds: [{ say: /a/ }] }, "finds.0.say"],
  [{ outcome: { fails: { aply: /a/ } } }, "outcome.fails.aply"],
  [{ remedies: { rename: { plan: [] } } }, "remedies.rename.plan"],
])("a fixture with an unknown key is refused: %o", (fixture, path) => {
  expect(() => refuseUnknownKeys("sample", fixture)).toThrow(`sample: ${path} is unknown`);
});
