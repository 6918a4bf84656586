import { expect, test } from "vitest";
import { REFUSALS } from "../../src/checks/ineffective-update/refusals.ts";
import { CARRIED_FIELDS } from "../../src/checks/positional-carryover/carried-fields.ts";
import { KEPT_IN_OTHERS } from "../../src/checks/silent-removal/kept-in-others.ts";
import { KEPT_IN_WORKLOADS } from "../../src/checks/silent-removal/kept-in-workloads.ts";
import { FORCE_NEW } from "../../src/providers/kubernetes/force-new.ts";
import { IMPORTABLE } from "../../src/providers/kubernetes/renamed-types.ts";
import { kindOfType } from "../../src/providers/kubernetes/spelling.ts";
import { COMPUTED_BLOCKS, FALLBACKS, NEVER_ASSIGNED, QUANTITIES } from "../../src/providers/kubernetes/traits.ts";
import { UNSENT_FIELDS } from "../../src/providers/kubernetes/unsent-fields.ts";
import { isAtLeast } from "../../src/terraform/versions.ts";
import { harmless, NOT_COVERED, NOT_HANDED_OVER, WORKLOADS } from "./left-out.ts";
import { fieldsOfKind, pathsOf, TYPES } from "./schema-walk.ts";

const TABLES = { FORCE_NEW, UNSENT_FIELDS, REFUSALS, KEPT_IN_WORKLOADS, KEPT_IN_OTHERS, CARRIED_FIELDS };
const KINDS = [...new Set(Object.values(TABLES).flatMap((table) => table.flatMap(({ kinds }) => kinds)))];

const placesOf = (table) =>
  table.flatMap((row) =>
    row.kinds.flatMap((kind) => pathsOf(kind, row.path).map((path) => ({ ...row, kind, path, id: `${kind} ${path}` }))),
  );
const idsOf = (table) => placesOf(table).map(({ id }) => id);

test.each(Object.keys(TABLES))("each row of %s names a field of each of its kinds, in one of its versions", (name) => {
  const isReal = ({ kind, path, since = "0", before = "999" }) =>
    // `storage` is a key of a map, which no schema shows.
    fieldsOfKind(kind)
      .get(path.replace(/(?<=\.requests)\.storage$/, ""))
      ?.some(({ build }) => isAtLeast(build, since) && !isAtLeast(build, before));
  expect(placesOf(TABLES[name]).flatMap((place) => (isReal(place) ? [] : place.id))).toEqual([]);
});

const isBlock = ({ block, isSingle }) => block !== undefined || isSingle;

test.each([
  ["fallback", "a field", Object.keys(FALLBACKS), () => true],
  ["computed block", "a block", COMPUTED_BLOCKS, isBlock],
  ["quantity", "an argument", QUANTITIES, (field) => !isBlock(field)],
  ["value that is never assigned", "a computed argument", Object.keys(NEVER_ASSIGNED), (field) => field.isComputed],
])("each %s names %s", (_, __, names, fits) => {
  const fields = KINDS.flatMap((kind) => [...fieldsOfKind(kind).values()]);
  const real = new Set(fields.flatMap((builds) => builds.find(fits)?.name ?? []));
  expect(names.filter((name) => !real.has(name))).toEqual([]);
});

/** What resources-removal looks at. */
const RESOURCES = ["limits", "requests"].map((name) => ({ kinds: WORKLOADS, path: `containers.*.resources.${name}` }));

function computedWithoutRow() {
  const covered = new Set(idsOf([...KEPT_IN_WORKLOADS, ...KEPT_IN_OTHERS, ...CARRIED_FIELDS, ...RESOURCES]));
  return KINDS.flatMap((kind) =>
    [...fieldsOfKind(kind)].flatMap(([path, builds]) => (builds.some((it) => it.isComputed) ? `${kind} ${path}` : [])),
  ).filter((id) => !covered.has(id));
}

test("each optional and computed argument has a row, or a reason why it has none", () => {
  const excused = new Set(idsOf([...harmless(KINDS), ...NOT_COVERED]));
  expect(computedWithoutRow().filter((id) => !excused.has(id))).toEqual([]);
});

test("no reason is given for an argument that has a row or is not computed", () => {
  const open = new Set(computedWithoutRow());
  expect(idsOf([...harmless(KINDS), ...NOT_COVERED]).filter((id) => !open.has(id))).toEqual([]);
});

const superseded = TYPES.filter(
  (type) => !/_v\d/.test(type) && TYPES.some((it) => it.endsWith("_v1") && kindOfType(it) === kindOfType(type)),
);

test("each unsuffixed type with a _v1 successor can be handed over, or has a reason why not", () => {
  expect(superseded.filter((type) => !IMPORTABLE.has(kindOfType(type)))).toEqual(Object.keys(NOT_HANDED_OVER));
});

test("each kind that can be handed over has such a type", () => {
  expect([...IMPORTABLE.keys()].filter((kind) => !superseded.map(kindOfType).includes(kind))).toEqual([]);
});
