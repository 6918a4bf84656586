import { expect, test } from "vitest";
import { fails, withOverrides } from "../../src/config/overrides.ts";

test("an override wins, and an empty one changes nothing", () => {
  const config = { failOn: "never", kubernetesVersion: "1.29", ignore: ["a"] } as const;
  expect(withOverrides(config, { failOn: "", kubernetesVersion: "v1.30.4", providerVersion: "v2.38.0" })).toEqual({
    ...config,
    kubernetesVersion: "1.30",
    providerVersion: "2.38.0",
  });
});

test.each([
  [{ failOn: "notice" }, 'fail-on must be error, warning or never, not "notice"'],
  [{ kubernetesVersion: "2.38.0" }, "kubernetes-version must be"],
  [{ providerVersion: "~> 2.38" }, "provider-version must be"],
])("refuses %j", (overrides, message) => {
  expect(() => withOverrides({}, overrides)).toThrow(message);
});

test.each([
  [undefined, ["error"]],
  ["error", ["error"]],
  ["warning", ["error", "warning"]],
  ["never", []],
] as const)("fail-on %s fails on %j", (failOn, expected) => {
  const severities = ["error", "warning", "notice"] as const;
  expect(severities.filter((severity) => fails([{ severity }], failOn))).toEqual(expected);
});
