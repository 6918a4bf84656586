import { expect, test } from "vitest";
import scenarios from "../../fixtures/migrate/scenarios.ts";
import { cleaned, migrated } from "./support.ts";

// The conformance suite applies the same scenarios on a cluster.
test.each(Object.entries(scenarios))("%s", async (_, scenario) => {
  const { files, changes, left, plans } = await migrated(scenario.files);
  const blocks = changes.filter(({ before }) => !before).map(({ path, after }) => [path, after]);
  expect({ blocks: Object.fromEntries(blocks), left: left.map(({ address }) => address), plans }).toMatchSnapshot();
  expect((await migrated(files)).changes).toEqual([]);
  expect(Object.keys(await cleaned(files))).toEqual(Object.keys(scenario.files));
});
