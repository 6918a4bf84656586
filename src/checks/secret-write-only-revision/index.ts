import type { Pair } from "../../changes/change.ts";
import { baseOf } from "../../changes/change.ts";
import { dataEdits, isImmutable } from "../../changes/secret-edits.ts";
import { stayingRelease } from "../../changes/upgrade.ts";
import { type Intent, Obstacle, type Placement, set, setLiteral } from "../../edit/intent.ts";
import type { Release, TypedResource } from "../../objects/object.ts";
import { type KubeObject, providerAtLeast, type Resource } from "../../objects/object.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { firstLineOf, textOf } from "../../source/file.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import { blockedAt, type Check, type Outcome } from "../support/check.ts";
import { whileItStays } from "../support/in-place.ts";
import { remedy } from "../support/remedy.ts";
import { unsentSettings, withoutRevision } from "./release.ts";

interface WriteOnly {
  readonly name: string;
  readonly data: Cursor;
  readonly revision: Cursor;
}

const BOTH = "The provider then writes the Secret's data anew, so both revisions must change together.";
const IMMUTABLE = "This Secret is immutable, so it must also be replaced, with `terraform apply -replace`.";

export const secretWriteOnlyRevision: Check<TypedResource | Release> = {
  id: "secret-write-only-revision",
  severity: "warning",
  summary: "Write-only data whose revision is missing or was not raised",
  forms: ["typed", "helm"],
  evidence: [providerSource("kubernetes/resource_kubernetes_secret_v1.go")],
  proofs: ["add-revision", "raise-revision", "raise-other", "release missing", "release stale", "release dropped"],

  *inspect(object, { isNew, changes }) {
    if (object.form === "helm") return yield* withoutRevision(object);
    if (object.kind !== "Secret") return;
    for (const { name, data, revision } of writeOnlyMaps(object)) {
      if (!revision.isAbsent) continue;
      const isFixed = isImmutable(object) && !isNew(object);
      const others = isNew(object) ? [] : raiseRevisions(object, baseOf(object, changes));
      yield {
        problem: "missing",
        place: data,
        title: "Write-only data is ignored without a revision",
        message: `The provider reads \`${name}\` only when \`${name}_revision\` is set. The apply succeeds, the Secret does not get these keys, and the next plan is empty. Add \`${name}_revision = 1\`, and raise it with every edit.${isFixed ? ` ${IMMUTABLE}` : ""}`,
        assumed: revision.assumed ?? data.assumed,
        fixes: isFixed
          ? []
          : remedy("add-revision", "Add the revision", [addRevision(object, data, revision), ...others], {
              note: others.length > 0 ? BOTH : undefined,
              secretValues: [data],
            }),
      };
    }
  },

  compare(change) {
    const release = stayingRelease(change);
    if (release) return unsentSettings(release);
    return change.base.kind === "Secret" && !change.isReaddressed ? whileItStays(change, unsent) : [];
  },
};

function* unsent({ base, head }: Pair): Generator<Outcome> {
  const maps = writeOnlyMaps(head);
  const raised = maps.find((map) => !map.revision.isAbsent && isRaised(map, base));
  for (const kept of maps.filter((it) => isKept(it, base)))
    yield* raised && kept.revision.isKnown ? [erased(base, head, kept, raised)] : stale(base, head, kept);
}

function writeOnlyMaps(secret: KubeObject): WriteOnly[] {
  return ["data_wo", "binary_data_wo"].flatMap((name) => {
    const data = secret.body.field(name);
    const isEmpty = data.isAbsent || (data.map?.fields.size === 0 && !data.map.rest);
    if (isEmpty || !providerAtLeast(secret, "2.36.0")) return [];
    return { name, data, revision: secret.body.field(`${name}_revision`) };
  });
}

function isKept({ name, revision }: WriteOnly, base: Resource): boolean {
  const old = base.body.field(`${name}_revision`);
  return !base.body.field(name).isAbsent && compareValues(old.value, revision.value) === "same";
}

function isRaised({ name, revision }: WriteOnly, base: Resource): boolean {
  return compareValues(base.body.field(`${name}_revision`).value, revision.value) === "different";
}

/** Every revision that the change has not raised yet: the provider drops the keys of one that stays. */
function raiseRevisions(secret: Resource, base?: Resource): (Intent | Obstacle)[] {
  return writeOnlyMaps(secret)
    .filter((it) => !it.revision.isAbsent && !(base && isRaised(it, base)))
    .map(({ revision }) =>
      revision.number === undefined
        ? new Obstacle("the revision is not known")
        : setLiteral(revision, revision.number + 1),
    );
}

function addRevision({ body }: Resource, { entry }: Cursor, revision: Cursor): Intent {
  // A suggestion repeats the line next to it, which must hold no value.
  const opensMap = entry && /^[^"]*[{(]\s*$/.test(textOf(firstLineOf(entry.span)));
  const placement: Placement = opensMap ? { before: entry } : { after: body.field("metadata").entry };
  return set(revision, 1, placement);
}

function* stale(base: Resource, head: Resource, { name, data, revision }: WriteOnly): Generator<Outcome> {
  const { written, removed, doubt } = dataEdits(base.body.field(name).value, data.value);
  const place = written[0] === undefined ? data : data.field(written[0]);
  if (written.length + removed.length === 0) return yield* blockedAt(data, doubt);
  // Whoever gives the revision its value may raise it.
  if (revision.unknown) return yield* blockedAt(revision);
  const raises = raiseRevisions(head, base);
  const note = raises.length > (revision.isAbsent ? 0 : 1) ? BOTH : undefined;
  const fixes = revision.isAbsent
    ? remedy("add-revision", "Add the revision", [addRevision(head, data, revision), ...raises], { note })
    : remedy("raise-revision", "Raise the revision", raises, { note });
  yield {
    problem: "stale",
    place,
    title: "This edit never reaches the Secret",
    message: `Terraform keeps no copy of \`${name}\`, and sends it only when \`${name}_revision\` changes. The plan does not show this edit and the Secret keeps its old data. ${revision.isAbsent ? "Add" : "Raise"} the revision.${isImmutable(head) ? ` ${IMMUTABLE}` : ""}`,
    assumed: revision.assumed ?? place.assumed,
    fixes: isImmutable(head) ? [] : fixes,
  };
}

function erased(base: Resource, head: Resource, { name, revision }: WriteOnly, raised: WriteOnly): Outcome {
  return {
    problem: "erased",
    place: raised.revision,
    severity: "error",
    title: "Raising one revision erases the other write-only keys",
    message: `When \`${raised.name}_revision\` changes, the provider writes the Secret's data anew, without \`${name}\`. Those keys are lost, and the plan does not show it. Raise \`${name}_revision\` too.`,
    assumed: revision.assumed ?? raised.revision.assumed,
    fixes: isImmutable(head) ? [] : remedy("raise-other", "Raise both revisions", raiseRevisions(head, base)),
  };
}
