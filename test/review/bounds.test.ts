// The bounds of docs/limits.md, each from both sides. The sizes are written out, so that moving a bound fails a test.
import { expect, test } from "vitest";
import { audit, call, cronJob, cronYaml, reasons, rules } from "./support.ts";

/** A schedule that gets a finding and no fix, which would take a second review. */
const NEVER = '"0 0 30 2 *"';
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const locals = (lines) => `locals {\n${lines.join("\n")}\n}\n`;
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const main = (text) => ({ "main.tf": text });
const yaml = (rest) => ({ "a.yaml": cronYaml(NEVER) + rest });
const trapWith = (line) => cronJob(NEVER).replace("  spec {", () => `  ${line}\n  spec {`);

/** A trap that is found only if the expression is evaluated. */
const trapBehind = (expression, label = "report") =>
  cronJob("X", label).replace("X", () => `length(${expression}) > 0 ? ${NEVER} : "@daily"`);
const chain = (count, first, next) =>
  locals([`v0 = ${first}`, ...range(count, (index) => `v${index + 1} = ${next(`local.v${index}`)}`)]);
const loops = (thousands) => `[for a in range(1000) : length([for b in range(${thousands}) : b])]`;

test.each([
  ["bytes in a file", 4_000_000, 4_000_001, /larger than/, (size) => main(cronJob(NEVER).padEnd(size, "#"))],
  ["levels of HCL", 190, 201, /nested/, (depth) => main(cronJob(NEVER) + locals([`a = ${nested(depth)}`]))],
  ["levels of YAML", 190, 201, /nested/, (depth) => yaml(`a: ${nested(depth)}\n`)],
  ["lines of YAML", 249_000, 250_001, /lines and values/, (count) => yaml("\n".repeat(count))],
  [
    "doublings of a YAML alias",
    14,
    16,
    /aliases expand/,
    (count) => yaml(`a0: &a0 [x, x]\n${range(count, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("")}`),
  ],
  [
    "doublings of an object's values",
    16,
    17,
    /values/,
    (count) => main(trapWith(`extra = local.v${count}`) + chain(count, "[1]", (it) => `[${it}, ${it}]`)),
  ],
  [
    "items in a collection",
    100_000,
    100_001,
    /collection grows/,
    (count) => main(trapBehind(`split(",", "${",".repeat(count - 1)}")`)),
  ],
  [
    "texts that are joined into one, with their separators",
    49_000,
    51_000,
    /parts/,
    (count) => main(trapBehind(`[join(",", split(",", "${"a,".repeat(count)}"))]`)),
  ],
  [
    "millions of characters in a string",
    8,
    9,
    /string grows/,
    (count) => main(trapBehind(`["${"${local.a}".repeat(count)}"]`) + locals([`a = "${"a".repeat(1_000_000)}"`])),
  ],
  ["instances of a block", 5000, 5001, /instances/, (count) => main(trapWith(`count = ${count}`))],
  [
    "instances of modules",
    1999,
    2001,
    /module instances/,
    (count) => ({ ...main(call("./app", `count = ${count}`)), "app/main.tf": cronJob(NEVER) }),
  ],
  ["thousands of turns of a loop", 100, 600, /steps/, (count) => main(trapBehind(loops(count)))],
  [
    "thousands of dynamic blocks",
    10,
    50,
    /steps/,
    (count) =>
      main(
        trapWith(
          `dynamic "a" {\nfor_each = range(1000)\ncontent {\ndynamic "b" {\nfor_each = range(${count})\ncontent {}\n}\n}\n}`,
        ),
      ),
  ],
  [
    "locals that lead to one another",
    100,
    401,
    /levels deep/,
    (count) => main(trapBehind(`local.v${count}`) + chain(count, "[1]", (it) => it)),
  ],
  [
    "files that name one another",
    9,
    30,
    /further ones/,
    (count) => ({
      ...main(trapBehind(`${"file(".repeat(count)}"f0"${")".repeat(count)}`)),
      ...Object.fromEntries(range(count, (index) => [`f${index}`, `f${index + 1}`])),
    }),
  ],
  [
    "links that lead to one another",
    15,
    16,
    /symbolic links/,
    (count) => ({
      ...Object.fromEntries(range(count, (index) => [index === 0 ? "main.tf" : `l${index}`, `-> l${index + 1}`])),
      [`l${count}`]: cronJob(NEVER),
    }),
  ],
  [
    "characters in a pattern",
    1000,
    1001,
    /regexall/,
    (count) => main(trapBehind(`regexall("${"a|".padEnd(count, "b")}", "a")`)),
  ],
])("%s: %i are reviewed, and %i are listed as not checked", async (_, within, past, cause, filesOf) => {
  const reviewed = await audit(filesOf(within));
  expect(rules(reviewed), reasons(reviewed).join()).toContainEqual(expect.stringMatching(/^cron-schedule /));
  const refused = await audit(filesOf(past));
  expect(reasons(refused)).toContainEqual(expect.stringMatching(cause));
  expect(rules(refused)).not.toContainEqual(expect.stringMatching(/^cron-schedule /));
});

test("blocks that each keep to their own steps stop at those of their root module", async () => {
  const result = await audit(main(range(5, (index) => trapBehind(loops(400), `job${index}`)).join("")));
  expect(result.findings.length).toBeGreaterThan(1);
  expect(result.findings.length).toBeLessThan(5);
  expect(reasons(result)).toContainEqual(expect.stringMatching(/steps/));
});

test("once a block has run out of steps, the next ones get fewer", async () => {
  const blocks = [trapBehind(loops(600), "a"), trapBehind(loops(100), "b"), trapBehind(loops(1), "c")];
  const { findings } = await audit(main(blocks.join("")));
  expect(findings.map(({ address }) => address)).toEqual(["kubernetes_cron_job_v1.c"]);
});
