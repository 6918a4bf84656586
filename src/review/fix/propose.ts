import { cached } from "../../cached.ts";
import { changeTo } from "../../changes/change.ts";
import type { Remedy } from "../../checks/support/remedy.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { DetailedEdit, Rendered } from "../../edit/render.ts";
import { renderIntents } from "../../edit/render.ts";
import { isResource } from "../../objects/object.ts";
import { directoryOf } from "../../source/snapshot.ts";
import { isConfigurationFile } from "../../terraform/files.ts";
import { isBroken } from "../../terraform/module.ts";
import { code } from "../../text/markdown.ts";
import type { PlacedSighting, Sightings } from "../gather/gather.ts";
import type { Review } from "../review.ts";
import type { Secrets } from "../secrets/secrets.ts";
import { attributeObstacle } from "./attribute-readers.ts";
import { distantObstacle } from "./distant-readers.ts";
import { fileObstacle, placesOf, roleOf } from "./edited-text.ts";
import { inputEditObstacle } from "./input-edits.ts";
import { liveSecretObstacle } from "./live-secrets.ts";
import { inputObstacle } from "./other-inputs.ts";
import { blocksReached } from "./value-readers.ts";

/** A remedy as text that no guard objects to. It is not yet verified. */
export interface Proposal {
  readonly sightings: Sightings;
  readonly remedy: Remedy;
  readonly edits: readonly DetailedEdit[];
  /** The positions of the resource blocks that read text which it edits outside its own block. */
  readonly reached: ReadonlySet<string>;
}

/** Renders remedies, and holds back each that might not be safe in every environment and for every reader. */
export class Proposer {
  readonly #distant = new Map<string, Promise<Obstacle | undefined>>();

  constructor(
    private readonly review: Review,
    private readonly secrets: Secrets,
    private readonly touchedModules: ReadonlySet<string>,
    private readonly ownersOf: (path: string) => number,
  ) {}

  /** One result for each remedy, in the rule's order. */
  async propose(sightings: Sightings): Promise<(Proposal | Obstacle)[]> {
    const results = [];
    for (const remedy of sightings[0].trap.fixes ?? []) results.push(await this.#proposal(sightings, remedy));
    return results;
  }

  async #proposal(sightings: Sightings, first: Remedy): Promise<Proposal | Obstacle> {
    const texts = new Map<string, DetailedEdit[]>();
    const reached = new Set<string>();
    for (const sighting of sightings) {
      const remedy = sighting.trap.fixes?.find(({ kind }) => kind === first.kind);
      if (!remedy) return NOT_ALIKE;
      const text = remedy.obstacle ?? renderIntents(remedy.intents, this.review.parse);
      if (text instanceof Obstacle) return text;
      const { edits, rendered } = text;
      if (texts.set(JSON.stringify(edits), edits).size > 1) return NOT_ALIKE;
      const { object } = sighting;
      const blocks =
        this.#textObstacle(sighting, rendered) ??
        (isResource(object) ? inputEditObstacle(object, rendered, this.ownersOf) : undefined) ??
        (replacesObject(sighting, rendered, this.review) ? FORCES_NEW : undefined) ??
        liveSecretObstacle(sighting, remedy, this.review) ??
        (edits.some((edit) => this.secrets.touches(edit)) ? SHOWS_SECRET : undefined) ??
        inputObstacle(object, remedy, rendered) ??
        attributeObstacle(object, rendered) ??
        (await this.#obstacleElsewhere(sighting, rendered, sightings)) ??
        blocksReached(object, rendered, this.review.parse);
      if (blocks instanceof Obstacle) return blocks;
      for (const block of blocks) reached.add(block);
    }
    const [edits = []] = texts.values();
    return { sightings, remedy: first, edits, reached };
  }

  #textObstacle(
    { object, examination: { unit, head } }: PlacedSighting,
    rendered: readonly Rendered[],
  ): Obstacle | undefined {
    const broken = head?.problems.find(
      ({ file }) => isConfigurationFile(file) && head.modules.some(({ module }) => isBroken(module)),
    );
    if (broken) return new Obstacle(`${code(broken.file)} failed to load, and may depend on the same text`);
    for (const span of rendered.flatMap(({ spans }) => spans)) {
      const obstacle = fileObstacle(span.file, this.review);
      if (obstacle) return obstacle;
      if (roleOf(object, span) === "default") return EDITS_DEFAULT;
      const folder = directoryOf(span.file.path);
      // An untouched root is in scope for a file that it loads, or else only in the environments that the change touches.
      const isWholeRoot = folder === head?.path && unit.environment?.name === undefined && !unit.hasNamedSiblings;
      if (isConfigurationFile(span.file.path) && !this.touchedModules.has(folder) && !isWholeRoot)
        return UNTOUCHED_MODULE;
    }
    return undefined;
  }

  /** The guards that read further files. */
  async #obstacleElsewhere(
    { object, trap }: PlacedSighting,
    rendered: readonly Rendered[],
    sightings: Sightings,
  ): Promise<Obstacle | undefined> {
    if (!isResource(object)) {
      return (await this.review.surroundings.overlays()).obstacle(object, [
        trap.place,
        ...rendered.flatMap(({ intent }) => placesOf(intent)),
      ]);
    }
    for (const span of rendered.flatMap(({ spans }) => spans)) {
      const role = roleOf(object, span);
      if (role !== "document" && role !== "settings") continue;
      const roots = rootsOf(sightings);
      const key = JSON.stringify([span.file.path, role, roots.map(({ path }) => path)]);
      if (!this.#distant.has(key)) this.#distant.set(key, distantObstacle(this.review, span.file.path, role, roots));
      const obstacle = await this.#distant.get(key);
      if (obstacle) return obstacle;
    }
    return undefined;
  }
}

/** Under `force_new`, any edit of the body replaces an object that the change would leave in place. */
function replacesObject(
  { object, examination }: PlacedSighting,
  rendered: readonly Rendered[],
  review: Review,
): boolean {
  const flag = object.form === "kubectl" ? object.arguments.field("force_new") : undefined;
  if (!flag || flag.isAbsent || flag.boolean === false || !rendered.some(({ intent }) => intent.place)) return false;
  const { pairing } = examination;
  return !review.base || !(pairing.isNew(object) || changeTo(object, pairing.changes)?.fate === "replaced");
}

const FORCES_NEW = new Obstacle("under `force_new` it would replace the object");
const NOT_ALIKE = new Obstacle("the instances and callers that share this text need different edits");
const SHOWS_SECRET = new Obstacle("it would repeat a line that holds a secret value");
const EDITS_DEFAULT = new Obstacle("the value is a default, so a run that overrides it would get half of the fix");
const UNTOUCHED_MODULE = new Obstacle(
  "it would edit a module that this change leaves alone, whose other callers and environments were not reviewed",
);

const rootsOf = cached((sightings: Sightings) => [
  ...new Set(sightings.flatMap(({ examination }) => examination.head ?? [])),
]);
