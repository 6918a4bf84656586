// The caps on how much the command line prints.
import { expect, test } from "vitest";
import { cronJob as typedCronJob } from "../review/support.ts";
import { scratch } from "../source/scratch.ts";
import { cronJob, kubesnag } from "./run.ts";

const files = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const traps = (count) => files(count, (i) => [`f${i}.yaml`, cronJob("report")]);
const printed = (all, format, env = {}) => kubesnag(scratch(all), ["check", "--format", format], env).stdout;
const filesNamed = (text) => new Set(text.match(/\bf\d+\b/g)).size;

test.each([
  [3, 3],
  [4, 1],
])("%i findings with one cause are explained %i times", (count, times) => {
  expect(printed(traps(count), "text").match(/\[cron-tz\]/g)).toHaveLength(times);
});

test("markdown names a problem's first place and 20 others", () => {
  expect(filesNamed(printed(traps(30), "markdown"))).toBe(21);
});

test.each([
  [3, 3],
  [4, 1],
])("of %i files skipped for one reason, %i are named", (count, named) => {
  const templates = files(count, (i) => [`templates/f${i}.yaml`, cronJob("a", "x").replace('"x"', "{{ .Values.at }}")]);
  expect(filesNamed(printed(templates, "text"))).toBe(named);
});

test("text lists 20 places that unknowns hide", () => {
  const unknowns = files(30, (i) => [`f${i}/main.tf`, `variable "v${i}" {}\n${typedCronJob(`var.v${i}`)}`]);
  expect(filesNamed(printed(unknowns, "text"))).toBe(20);
});

test("markdown lists 50 files that were not checked", () => {
  const broken = files(60, (i) => [`f${i}/main.tf`, 'resource "kubernetes_job_v1" "a" {']);
  expect(filesNamed(printed(broken, "markdown"))).toBe(50);
});

test("text shows 240 characters of a source line", () => {
  const text = printed({ "a.yaml": cronJob("a").replace(/\n$/, ` # ${"x".repeat(1000)}\n`) }, "text");
  expect(text).toMatch(/x{150}/);
  expect(text).not.toMatch(/x{240}/);
});

test("on a wide terminal, a message wraps at 100 columns", () => {
  const terminal = encodeURIComponent("Object.assign(process.stdout, { isTTY: true, columns: 300 })");
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${terminal}`, NO_COLOR: "1", TERM: "xterm" };
  const widest = (text) => Math.max(...text.match(/^ {2}.*/gm).map(({ length }) => length));
  expect(widest(printed(traps(1), "text"))).toBeGreaterThan(100);
  expect(widest(printed(traps(1), "text", env))).toBeLessThanOrEqual(100);
});
