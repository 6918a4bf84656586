import { expect, test } from "vitest";
import { checks } from "../../src/checks/index.ts";
import { remedy } from "../../src/checks/support/remedy.ts";
import { rewrite, set } from "../../src/edit/intent.ts";
import { LIMITS } from "../../src/limits.ts";
import { analyse } from "../../src/review/analyse.ts";
import { cronJob, cronYaml, hcl, treeOf } from "./support.ts";

/** A rule that objects to `@hourly`, with whatever fix it is given. */
const ruleWith = (intentsFor) => ({
  id: "hourly",
  severity: "error",
  forms: ["typed", "yaml"],
  evidence: [],
  *inspect(object) {
    const place = object.body.get("spec.schedule");
    if (place.string !== "@hourly") return;
    yield {
      problem: "hourly",
      place,
      title: "Hourly",
      message: "Too often.",
      fixes: remedy("k", "Fix", intentsFor(place, object)),
    };
  },
});

const outcomes = async (files, rule) =>
  (await analyse({ head: treeOf(files) }, { checks: [...checks, rule] })).findings.map(
    ({ fix, message }) => fix?.title ?? message.split("because ")[1],
  );
const typed = { "main.tf": cronJob('"@hourly"') };
const plain = { "cron.yaml": cronYaml('"@hourly"') };
const range = (length, make) => Array.from({ length }, (_, index) => make(index));

test.each([
  ["that cures is offered", typed, (place) => [set(place, "@daily")], "Fix"],
  [
    "that does not cure is withheld",
    typed,
    (place) => [rewrite(place.entry.value, '("@hourly")', place)],
    "the trap would still be there with it.",
  ],
  [
    "that adds a finding is withheld",
    typed,
    (place) => [set(place, "TZ=UTC @daily")],
    "it would trip `cron-tz` in `kubernetes_cron_job_v1.report`.",
  ],
  [
    "that breaks the HCL is withheld",
    typed,
    (place) => [rewrite(place.entry.value, '"@daily', place)],
    "the way this is written cannot take the edit.",
  ],
  [
    "that breaks the YAML is withheld",
    plain,
    (place) => [rewrite(place.entry.value, "[a", place)],
    "the file would no longer load with it.",
  ],
  [
    "that only HashiCorp's parser refuses is withheld",
    typed,
    (place) => [rewrite(place.entry.value, 'true ? "@daily" : 1e999999999999', place)],
    "the file would no longer load with it.",
  ],
  [
    "that changes more than it says is withheld",
    typed,
    (place) => [rewrite(place.entry.value, '"@daily"\n    suspend = true', place)],
    "it would change something else in `kubernetes_cron_job_v1.report`.",
  ],
  [
    "that makes instances is withheld",
    typed,
    (place, { body }) => [set(place, "@daily"), set(body.field("count"), 1)],
    "it would change something else in `kubernetes_cron_job_v1.report`.",
  ],
])("a fix %s", async (_, files, intentsFor, expected) => {
  expect(await outcomes(files, ruleWith(intentsFor))).toEqual([expected]);
});

test("a fix on whose result a rule throws is withheld", async () => {
  const rule = ruleWith((place) => [set(place, "@daily")]);
  const fragile = {
    ...rule,
    inspect: (object) => (object.body.get("spec.schedule").string === "@daily" ? null.x : rule.inspect(object)),
  };
  expect(await outcomes(typed, fragile)).toEqual(["a rule failed on its result."]);
});

test("one fix that breaks the file costs the others nothing", async () => {
  const files = { "cron.yaml": range(8, (index) => cronYaml('"@hourly"', `job${index}`)).join("---\n") };
  const rule = ruleWith((place, { address }) => [
    rewrite(place.entry.value, address.endsWith("5") ? "[a" : '"@daily"', place),
  ]);
  expect((await outcomes(files, rule)).map((it) => it === "Fix")).toEqual(range(8, (index) => index !== 5));
});

/** Each review of the module inspects each of its objects once. */
async function reviewsOf(text, objects) {
  const inspected = [];
  const counter = { id: "counter", forms: ["typed"], inspect: (it) => void inspected.push(it) };
  const { findings } = await analyse(
    { head: treeOf({ "main.tf": text }) },
    { checks: [...checks, counter], onlyPrinted: true },
  );
  return { reviews: inspected.length / objects, findings };
}

test("rejected fixes take as many reviews for 100 objects as for 10", async () => {
  const pairs = (count) =>
    range(
      count / 2,
      (i) =>
        hcl("locals {", `s${i} = "TZ=UTC 0 3 * * *"`, "}") +
        cronJob(`local.s${i}`, `a${i}`) +
        cronJob(`local.s${i}`, `b${i}`),
    ).join("");
  const [few, many] = [
    await reviewsOf(pairs(10) + cronJob('"0 3 * * 7"'), 11),
    await reviewsOf(pairs(100) + cronJob('"0 3 * * 7"'), 101),
  ];
  expect(many.reviews).toBe(few.reviews);
  expect(many.findings.filter(({ fix }) => fix).map(({ address }) => address)).toEqual([
    "kubernetes_cron_job_v1.report",
  ]);
});

test("fixes that all edit one line take a bounded number of reviews", async () => {
  const text = hcl("locals {", 's = "TZ=UTC 0 3 * * *"', "}") + range(60, (i) => cronJob("local.s", `a${i}`)).join("");
  const { reviews, findings } = await reviewsOf(text, 60);
  expect(reviews).toBe(1 + LIMITS.verifyingReviews);
  expect(findings.at(-1)).toMatchObject({ fix: null, message: expect.stringContaining("too many fixes") });
});

test("two fixes of one object cannot hide each other's side effects", async () => {
  const text = cronJob('"@hourly"\n\nsuspend = false\n\nconcurrency_policy = "Allow"\n\nstarting_deadline_seconds = 1');
  const sloppy = ruleWith((place, { body }) => [
    set(place, "@daily"),
    rewrite(body.get("spec.suspend").entry.span, 'suspend = false\n    timezone = "UTC"', place),
  ]);
  const zoned = {
    ...sloppy,
    id: "zoned",
    *inspect({ body }) {
      const place = body.get("spec.starting_deadline_seconds");
      // It claims `timezone`, which the other fix sets without saying so.
      const intents = [set(place, 2), rewrite(place.entry.key, place.step, body.get("spec.timezone"))];
      if (place.number === 1)
        yield { problem: "short", place, title: "", message: "", fixes: remedy("k", "Fix", intents) };
    },
  };
  const { findings } = await analyse({ head: treeOf({ "main.tf": text }) }, { checks: [sloppy, zoned] });
  expect(findings.map(({ rule, fix }) => [rule, fix !== null])).toEqual([
    ["hourly", false],
    ["zoned", true],
  ]);
});
