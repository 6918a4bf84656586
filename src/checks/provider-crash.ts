import { changeTo } from "../changes/change.ts";
import { blocksEndingIn, isBlank, isNothing, type WrittenBlock } from "../objects/blocks.ts";
import { isUnset, providerAtLeast, type TypedResource } from "../objects/object.ts";
import { CRASHES_WHEN_BLANK, CRASHES_WHEN_LATER } from "../providers/kubernetes/blank-blocks.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { blankBlockAdvice, blockName } from "./support/blank-block.ts";
import type { Check, Context, Trap } from "./support/check.ts";
import { objectName } from "./support/wording.ts";

/** Lists in which the provider panics on an empty string. */
const LISTS = [
  ["capabilities", "add"],
  ["capabilities", "drop"],
  ["NetworkPolicy.spec", "policy_types"],
] as const;

const PANICS = "The plan passes, and the apply dies with `Plugin did not respond`";

export const providerCrash: Check<TypedResource> = {
  id: "provider-crash",
  severity: "error",
  summary: "A block that passes the plan and makes the provider panic",
  forms: ["typed"],
  readsOnlyTheObject: true,
  supersedes: ["invalid-object"],
  evidence: [providerSource("kubernetes/structures_container.go"), providerSource("kubernetes/structure_job.go")],
  proofs: [
    "delete-block",
    "on_exit_codes",
    ...CRASHES_WHEN_BLANK,
    ...CRASHES_WHEN_LATER.map((end) => `later ${end}`),
    ...LISTS.map((it) => it.join(".")),
  ],

  *inspect(resource, context) {
    if (!providerAtLeast(resource, "2.0")) return;
    const named = (end: string): WrittenBlock[] => blocksEndingIn(resource, end);
    const blocks = [
      ...CRASHES_WHEN_BLANK.flatMap(named),
      ...CRASHES_WHEN_LATER.flatMap(named).filter(followsAFilledOne),
    ];
    yield* blocks.filter((it) => isBlank(it) && !wasFilled(it.place, resource, context)).map(blankBlock);
    for (const [end, name] of LISTS) {
      const items = named(end).flatMap(({ place }) => place.field(name).items());
      for (const item of items.filter((it) => it.string === "" && isNothing(it))) yield emptyItem(item, name, resource);
    }
    yield* named("on_exit_codes").flatMap(({ place }) => unnamedContainer(place, resource));
  },
};

function followsAFilledOne({ place, index }: WrittenBlock): boolean {
  const first = place.parent?.item(0);
  return index > 0 && first?.map !== undefined && !first.map.repeatedBy && !first.fields().every(isNothing);
}

/** A block that is emptied in place is still in the state, so the provider is not given `nil` for it. */
function wasFilled({ path }: Cursor, resource: TypedResource, { changes }: Context): boolean {
  const change = changeTo(resource, changes);
  if (change?.fate !== "updated" && change?.fate !== "unknown") return false;
  const old = path.reduce((it, step) => (typeof step === "string" ? it.field(step) : it.item(step)), change.base.body);
  return !old.isAbsent && !(old.map && old.fields().every(isNothing));
}

function blankBlock(block: WrittenBlock): Trap {
  const { way, ...advice } = blankBlockAdvice(block);
  return {
    ...advice,
    problem: "blank-block",
    title: `An empty ${blockName(block)} crashes the provider`,
    message: `Nothing is set in this ${blockName(block)} of ${objectName(block.resource)}. ${PANICS}, which also cuts off whatever else the provider is applying. ${way}`,
  };
}

function emptyItem(place: Cursor, name: string, resource: TypedResource): Trap {
  return {
    problem: "empty-item",
    place,
    title: `An empty string in ${code(name)} crashes the provider`,
    message: `${code(name)} of ${objectName(resource)} holds \`""\`. ${PANICS}. Leave the item out, as \`compact\` does.`,
  };
}

function unnamedContainer(block: Cursor, resource: TypedResource): Trap[] {
  const place = block.field("container_name");
  if (!isUnset(place) || !isNothing(place)) return [];
  return [
    {
      problem: "no-container-name",
      place,
      title: "`on_exit_codes` without `container_name` crashes the provider",
      message: `Kubernetes allows that, but the provider cannot read it back. ${PANICS}. A new ${objectName(resource)} then exists but is not in the state. Write one \`rule\` for each container, with its name.`,
    },
  ];
}
