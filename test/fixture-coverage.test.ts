import { describe, expect, test } from "vitest";
import { hasFix, loadCases, rulesWithFixtures } from "../conformance/cases.ts";
import { checks } from "../src/checks/index.ts";

test("every rule has fixtures, and every file of fixtures a rule", () => {
  expect(rulesWithFixtures().sort()).toEqual(checks.map(({ id }) => id).sort());
});

for (const { id, proofs } of checks.filter(({ id }) => rulesWithFixtures().includes(id))) {
  describe(id, async () => {
    const onCluster = (await loadCases(id)).filter(({ fixture }) => fixture.outcome);

    test("fires, and stays silent, on a cluster", () => {
      const fires = onCluster.map(({ fixture }) => fixture.finds?.some(({ rule = id }) => rule === id) ?? false);
      expect(new Set(fires)).toEqual(new Set([true, false]));
    });

    test("has a conformance fixture for each of its proofs, and for no other name", () => {
      const proven = onCluster.flatMap(({ fixture: { finds = [], proves = [] } }) => [
        ...proves,
        ...finds.flatMap(({ rule = id, fix }) => (rule === id ? (fix ?? []) : [])),
      ]);
      expect([...new Set(proven)].sort()).toEqual([...proofs].sort());
    });

    test("says what the cluster holds after each fix", () => {
      const mismatched = onCluster.filter((it) => hasFix(it) !== (it.fixture.fixed !== undefined));
      expect(mismatched.map(({ title }) => title)).toEqual([]);
    });

    test("warns in the comment of each fix that leaves a plan behind", () => {
      const untold = onCluster.filter(
        ({ fixture }) => fixture.fixed?.leftover && !fixture.finds?.some(({ says }) => says),
      );
      expect(untold.map(({ title }) => title)).toEqual([]);
    });
  });
}
