import { pairObjects } from "../../changes/pairing.ts";
import type { Neighbour } from "../../checks/support/check.ts";
import { append } from "../../group-by.ts";
import { addressOfCluster } from "../../objects/clusters.ts";
import { nameOf } from "../../objects/identity.ts";
import { isResource } from "../../objects/object.ts";
import { isDocumentFile } from "../../objects/plain-yaml.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import type { Root } from "../../objects/root.ts";
import { isImported } from "../../objects/root.ts";
import { EnvironmentPlan } from "../environments/plan.ts";
import type { Unit } from "../load/units.ts";
import { loadUnits, terraformUnits, yamlUnits } from "../load/units.ts";
import type { Review } from "../review.ts";
import { isDemonstration } from "../scope/samples.ts";
import { findScope } from "../scope/scope.ts";
import { filesWith } from "./search.ts";

const SUFFIXES = [".tf", ".tofu", ".tf.json", ".tfvars"];

/** The objects of other roots, which are evaluated a second time, and only once a rule has asked. */
export class Neighbours {
  readonly #byName = new Map<string, Neighbour[]>();
  readonly #visited = new Set<string | undefined>();
  readonly #searched = new Set<string>();
  readonly #wantedNames = new Set<string>();
  #touched: "unread" | "wanted" | "read" = "unread";

  constructor(private readonly review: () => Review) {}

  arrivals(kind: string, name: string): Neighbour[] {
    return this.#known(kind, name).filter(({ isNew }) => isNew);
  }

  holders(kind: string, name: string): Neighbour[] {
    // An audit touches every root.
    if (this.review().base && !this.#searched.has(name)) this.#wantedNames.add(name);
    return this.#known(kind, name);
  }

  /** Whether any answer may have been incomplete. */
  async loadWanted(): Promise<boolean> {
    const [review, names, wantsTouched] = [this.review(), [...this.#wantedNames], this.#touched === "wanted"];
    this.#wantedNames.clear();
    for (const name of names) this.#searched.add(name);
    if (wantsTouched) {
      this.#touched = "read";
      const paths = [...review.touched];
      const documents = review.base ? await yamlUnits(review, paths.filter(isDocumentFile)) : [];
      await this.#visit(review, [...(await this.#unitsOver(review, paths)), ...documents]);
    }
    if (names.length > 0)
      await this.#visit(
        review,
        await this.#unitsOver(
          review,
          (await filesWith(
            review.head,
            names.map((it) => `"${it}"`),
            SUFFIXES,
          )) ?? [],
        ),
      );
    return wantsTouched || names.length > 0;
  }

  #known(kind: string, name: string): Neighbour[] {
    if (this.#touched === "unread") this.#touched = "wanted";
    return this.#byName.get(`${kind} ${name}`) ?? [];
  }

  async #unitsOver(review: Review, paths: readonly string[]): Promise<Unit[]> {
    const scope = await findScope(review, paths);
    const roots = scope.roots.filter((it) => !this.#visited.has(it) && !isDemonstration(it) && !review.isIgnored(it));
    for (const root of roots) this.#visited.add(root);
    const plan = await EnvironmentPlan.open(review, scope);
    return plan.units(await terraformUnits(review, roots, []));
  }

  async #visit(review: Review, units: readonly Unit[]): Promise<void> {
    for await (const { unit, base, head } of loadUnits(review, units)) {
      const pairing = pairObjects(base, head);
      for (const { object, kind, namespace, name } of head ? directoryOfRoot(head).all : []) {
        const isNew = review.base !== undefined && pairing.isNew(object);
        if (!isNew && namespace) continue;
        const isSettled =
          isResource(object) && !object.instance.standsForAny && !object.assumed && !nameOf(object).assumed;
        append(this.#byName, `${kind} ${name}`, {
          root: unit.environment?.terragrunt ?? head?.path ?? "",
          form: object.form,
          address: object.address,
          namespace,
          cluster: isSettled ? addressOfCluster(object) : undefined,
          isNew,
          isImported: isImported(head as Root, object),
        });
      }
    }
  }
}
