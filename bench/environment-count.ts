import { EnvironmentPlan } from "../src/review/environments/plan.ts";
import { unitFolders } from "../src/review/environments/terragrunt-units.ts";
import { loadTerragruntUnits } from "../src/review/load/load-roots.ts";
import { loadUnits, terraformUnits } from "../src/review/load/units.ts";
import { openReview } from "../src/review/review.ts";
import { findScope } from "../src/review/scope/scope.ts";
import { gitTree } from "../src/source/git-tree.ts";
import { argumentOf } from "../src/terraform/module.ts";
import { firstUnknown } from "../src/value/unknown.ts";
import type { Value } from "../src/value/value.ts";

const unknownAmong = (values: readonly (Value | undefined)[]): string =>
  `${values.filter((it) => !it || firstUnknown(it)).length} of ${values.length} inputs unknown`;

/** How many environments an audit finds without configuration, and how much of their inputs it knows. */
export async function countEnvironments(repository: string): Promise<string> {
  const review = await openReview({ head: gitTree(repository, "HEAD") }, {});
  const scope = await findScope(review, [...review.touched]);
  const plan = await EnvironmentPlan.open(review, scope);
  const units = await plan.units(await terraformUnits(review, scope.roots, []));
  const named = units.filter(({ environment }) => environment?.name !== undefined && !environment.terragrunt);
  const variables: (Value | undefined)[] = [];
  for await (const { head } of loadUnits(review, named)) {
    for (const [name, declaration] of head?.modules[0]?.module.variables ?? []) {
      const value = head?.run?.assignment(name)?.value;
      if (value || !argumentOf(declaration, "default")) variables.push(value);
    }
  }
  const wrappers = await loadTerragruntUnits(review.head, unitFolders(review.head), review);
  const inputs = wrappers.flatMap((unit) =>
    unit?.inputs.kind === "map" ? Array.from(unit.inputs.fields.values(), ({ value }) => value) : [undefined],
  );
  return [
    `${named.length} environments from var files in ${new Set(named.map((it) => it.head)).size} roots, ${unknownAmong(variables)}`,
    `${wrappers.length} Terragrunt units, ${wrappers.filter((it) => it?.module !== undefined).length} with a local module, ${unknownAmong(inputs)}`,
  ].join("; ");
}
