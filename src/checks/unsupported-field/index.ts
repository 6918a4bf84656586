import { rename } from "../../edit/intent.ts";
import type { Resource, TypedResource } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { NEWEST_PROVIDER } from "../../providers/kubernetes/releases.ts";
import {
  type BlockRow,
  buildFor,
  fieldOf,
  folded,
  type SchemaField,
  schemaOfType,
} from "../../providers/kubernetes/schema.ts";
import { firstLineOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Check, Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import type { Holder } from "./misplaced.ts";
import { misplaced } from "./misplaced.ts";

/** One resource, with the build of the provider that judges it. */
interface Subject {
  readonly object: Resource;
  readonly build: string;
  readonly isNew: boolean;
}

const FAILS = "so `terraform validate` fails";

export const unsupportedField: Check<TypedResource> = {
  id: "unsupported-field",
  severity: "error",
  summary: "A field of Kubernetes that this version of the provider lacks, spells differently or has in another block",
  forms: ["typed"],
  readsOnlyTheObject: true,
  evidence: [providerSource("CHANGELOG.md")],
  proofs: ["rename", "move", "newer-provider", "manifest"],
  includesDormant: true,

  *inspect(object, { isNew }) {
    const build = buildFor(object.providerVersion);
    const type = build && schemaOfType(object.type, build);
    if (!type || type.isRemoved || !type.block) return;
    const subject = { object, build, isNew: isNew(object) };
    if (type.addedIn) yield { ...tooNew(subject, object.body, type), at: firstLineOf(object.blocks[0]) };
    else yield* unsupportedIn(subject, { body: object.body, block: type.block });
  },
};

function* unsupportedIn(subject: Subject, holder: Holder): Generator<Trap> {
  const { body, block } = holder;
  for (const [name, { value }] of body.map?.fields ?? []) {
    const field = fieldOf(block, name, subject.build);
    if (field && !field.addedIn && !field.isRemoved) {
      const place = field.block && value.kind === "list" ? body.field(name) : undefined;
      if (field.block && place?.isBlock)
        for (const item of place.items())
          yield* unsupportedIn(subject, { body: item, block: field.block, outer: holder });
      continue;
    }
    const place = body.field(name);
    const trap = explain(subject, place, block, field) ?? (field ? undefined : misplaced(place, holder, subject.build));
    // Terraform refuses the name, whatever the value rests on.
    if (trap) yield { ...trap, assumed: undefined, stopsPlan: true };
  }
}

/** Undefined for a name that Kubernetes does not have either. */
function explain(subject: Subject, place: Cursor, block: BlockRow, field: SchemaField | undefined): Trap | undefined {
  if (field?.addedIn) return tooNew(subject, place, field);
  const [written, [fields, spellings = {}]] = [String(place.step), block];
  const isLike = (name: string): boolean => folded(name) === folded(written);
  const [theirs, ours] = Object.entries(spellings).find(([name]) => isLike(name)) ?? [];
  if (theirs && !ours) return lacking(subject, place, theirs);
  const name = ours ?? Object.keys(fields).find(isLike);
  const right = name === undefined ? undefined : fieldOf(block, name, subject.build);
  return right && !right.isRemoved ? misspelt(place, right) : undefined;
}

function tooNew({ object }: Subject, place: Cursor, { name, addedIn }: SchemaField): Trap {
  return {
    problem: "too-new",
    place,
    assumed: undefined,
    title: "This needs a newer provider",
    message: `Provider ${code(object.providerVersion)} has no ${code(name)}, ${FAILS}. Provider ${addedIn} has it: allow that version in \`required_providers\`, and run \`terraform init -upgrade\`.`,
  };
}

function misspelt(place: Cursor, { name, block, addedIn }: SchemaField): Trap {
  const hasSameForm = place.isBlock === (block !== undefined);
  const form = hasSameForm ? "" : ` as ${block ? "a block" : "an argument"}`;
  const canRename = hasSameForm && !addedIn && !place.parent?.field(name).hasKey;
  return {
    problem: "misspelt",
    place,
    title: "The provider has another name for this field",
    message: `The provider does not know ${code(String(place.step))}, ${FAILS}. Write ${code(name)}${form}${addedIn ? `, which needs provider ${addedIn}` : ""}.`,
    fixes: canRename ? remedy("rename", `Rename it to ${code(name)}`, [rename(place, name)]) : [],
  };
}

function lacking({ object, isNew }: Subject, place: Cursor, name: string): Trap {
  const forJobs = isKind(object, "Job")
    ? " with the `foregroundDeletion` finalizer and `spec.template.metadata.labels` in `computed_fields`"
    : "";
  const handOver = isNew
    ? ""
    : " If the object has been applied, forget it with a `removed` block and `import` it, so that it is not deleted.";
  return {
    problem: "lacking",
    place,
    title: "The provider lacks this field of Kubernetes",
    message: `Kubernetes has ${code(name)} here, but ${code(object.type)} does not, up to provider ${NEWEST_PROVIDER}, ${FAILS}. Leave it out, or write the object as a \`kubernetes_manifest\`${forJobs}.${handOver}`,
  };
}
