import { expect, test } from "vitest";
import { ignoredBy } from "../../src/config/ignored.ts";

const PATHS = ["main.tf", ".ci/a.tf", "examples/dev/a.tf", "examples/production/a.tf", "examples/production/old/a.tf"];
const [main, hidden, dev, production, old] = PATHS;

test.each([
  [[], []],
  [["examples"], [dev, production, old]],
  [
    ["./examples/dev/", "/main.tf"],
    [main, dev],
  ],
  [["**/a.tf"], [hidden, dev, production, old]],
  [["dev"], []],
  [["!(examples)/a.tf"], [hidden]],
  [["!examples"], []],
  [["!"], []],
  [["examples", "!examples/production"], [dev]],
  [["examples", "!/examples/production/"], [dev]],
  [
    ["!examples/production", "examples"],
    [dev, production, old],
  ],
  [
    ["examples", "!examples/production", "**/old"],
    [dev, old],
  ],
  [
    ["**", "!examples"],
    [main, hidden],
  ],
])("%j ignores %j", (ignore, expected) => {
  expect(PATHS.filter(ignoredBy({ ignore }))).toEqual(expected);
});

test.each(["./!odd", "\\!odd"])("%s names a folder that starts with !", (glob) => {
  expect(["!odd/a.tf", "main.tf"].filter(ignoredBy({ ignore: [glob] }))).toEqual(["!odd/a.tf"]);
});
