import { expect, test } from "vitest";
import { report } from "../cli/run.ts";
import { scratch } from "../source/scratch.ts";
import { recorded } from "./recorded.ts";

const { base, head } = recorded("pull-request.json");
const old = recorded("report.json");

/** The path and type of each field, such as `.findings[].fix.title string`. */
function fieldsOf(value, path = "") {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object") return [`${path} ${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`));
}

test("the JSON report keeps its fields, its findings and its skipped files", () => {
  const now = report(scratch(head), "--base-dir", scratch(base));
  expect(fieldsOf(now)).toEqual(expect.arrayContaining(fieldsOf(old)));
  for (const { rule, file, side, address, fingerprint, ...others } of old.findings) {
    const finding = now.findings.find((it) => it.fingerprint === fingerprint);
    expect(finding).toMatchObject({ rule, file, side, address });
    expect(Object.keys(finding)).toEqual(expect.arrayContaining(Object.keys(others)));
  }
  expect(now.skipped.map(({ file }) => file)).toEqual(expect.arrayContaining(old.skipped.map(({ file }) => file)));
});
