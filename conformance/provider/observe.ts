import { isDeepStrictEqual } from "node:util";
import { cached } from "../../src/cached.ts";
import { addedByProvider, lostZero } from "./defaults.ts";
import type { Observation, Result } from "./observation.ts";
import { type Lab, Specimen } from "./specimen.ts";
import { created, edited, type Made, planned } from "./steps.ts";
import type { Subject } from "./subjects.ts";
import { type Body, writtenAt } from "./values.ts";

/** Sets, changes and removes the subject's field on one object, and creates others with each of its empty values. */
export async function observe(lab: Lab, subject: Subject): Promise<Observation[]> {
  const { type, path, bare, without, first, second, empties, alone } = subject;
  const observations: Observation[] = [];
  const note = (step: Observation["step"], base: Body | undefined, head: Body, { outcome, detail }: Result): void => {
    const plainer = (step === "create" || step === "empty") && unset?.live ? without : undefined;
    observations.push({
      type,
      path: path.join("."),
      step,
      ...(base && { base }),
      ...(plainer && { plainer }),
      head,
      outcome,
      detail,
    });
  };
  const specimens: Specimen[] = [];
  const create = (body: Body): Promise<Made> => {
    const specimen = new Specimen(lab, type);
    specimens.push(specimen);
    return created(specimen, body);
  };

  const [unset, set] = [without && (await create(without)), await create(first)];
  if (without && unset) note("leave out", undefined, without, unset);
  // What the least object has by default is noted once for its type.
  note("create", undefined, first, await withDefaults(set, first, path.join() === "metadata" ? {} : unset?.live));
  for (const body of empties) {
    const made = await withDefaults(await create(body), body, unset?.live);
    const isZero = /^(""|0)$/.test(JSON.stringify(writtenAt(body, path)));
    const lost = isZero && made.outcome === "clean" && (await lostZero(set.specimen, made.live));
    note("empty", undefined, body, lost ? { outcome: "dropped", detail: lost } : made);
  }
  if (alone) note("alone", undefined, alone, await create(alone));

  let [current, body] = [set.outcome === "clean" ? set.specimen : undefined, first];
  if (current && without && path.length > 1 && !isDeepStrictEqual(without, bare)) {
    note("remove with its blocks", first, bare, await planned(current, bare));
    note("add with its blocks", bare, first, await planned(await bareSpecimen(lab, subject), first));
  }
  if (current && second) {
    const result = await edited(current, second, () => create(second), true);
    note("change", first, second, result);
    if (result.outcome === "clean") body = second;
    else if (result.outcome !== "replaced" && without) current = (await create(first)).specimen;
  }
  if (current && without && unset?.outcome === "clean")
    note("remove", body, without, await edited(current, without, async () => unset));
  if (without && unset?.specimen && unset.outcome === "clean")
    note("set", without, first, await edited(unset.specimen, first, async () => set, set.outcome === "refused"));
  await Promise.all(specimens.map((it) => it.delete()));
  return observations;
}

const bareSpecimens = cached((_: Lab) => new Map<string, Made>());

/** Only plans are made against it, so one serves all subjects of a type. */
async function bareSpecimen(lab: Lab, { type, bare }: Subject): Promise<Specimen> {
  const made = bareSpecimens(lab).get(type) ?? (await created(new Specimen(lab, type), bare));
  bareSpecimens(lab).set(type, made);
  if (!made.specimen) throw new Error(`The least ${type} cannot be created: ${made.detail}`);
  return made.specimen;
}

async function withDefaults(made: Made, body: Body, known: object | undefined): Promise<Made> {
  const isOpen = known && made.outcome === "clean";
  const added = isOpen && made.specimen ? await addedByProvider(made.specimen, body, known) : [];
  return added.length > 0 ? { ...made, outcome: "defaulted", detail: added.join(" ") } : made;
}
