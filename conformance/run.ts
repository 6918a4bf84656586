import { Command, Option } from "commander";
import { checks } from "../src/checks/index.ts";
import { InputError } from "../src/errors.ts";
import { type Case, loadCases, rulesWithFixtures } from "./cases.ts";
import { onDefaultVersions } from "./default-versions.ts";
import { compareWithConsole } from "./expressions.ts";
import { newestProvider } from "./lab/packages.ts";
import { proveMigrations } from "./migrate/suite.ts";
import { compareWithProvider } from "./provider/differential.ts";
import { compareWithServer } from "./server/differential.ts";
import { runSuite } from "./suite.ts";
import { compareWithTerragrunt } from "./terragrunt.ts";
import { defaults, kubernetesBuilds } from "./versions.ts";

interface Options {
  readonly defaultVersions?: boolean;
  readonly evaluator?: boolean;
  readonly migrate?: boolean;
  readonly server?: boolean;
  readonly provider?: boolean;
  readonly fields?: number;
  readonly field?: string[];
  readonly seed: number;
  readonly edits?: number;
  readonly kubernetes: string;
  readonly name?: string[];
  readonly newestProvider?: boolean;
  readonly fixes: boolean;
}

/** Numbers of edits for the comparison with the server. */
const [SHORT_RUN, FULL_RUN] = [2000, 10_000];
/** The short comparison with the provider. */
const FEW_FIELDS = 80;

async function select(named: readonly string[], options: Options): Promise<Case[]> {
  const known = rulesWithFixtures();
  const unknown = named.find((rule) => !known.includes(rule));
  if (unknown) throw new InputError(`${unknown} has no fixtures; these rules have: ${known.join(", ")}`);
  const chosen = new Set(named);
  const newest = options.newestProvider ? await newestProvider() : undefined;
  if (newest) console.error(`The newest provider on conda-forge is ${newest}`);

  const all = await Promise.all([...(chosen.size > 0 ? chosen : known)].map((rule) => loadCases(rule, newest)));
  // The rules come from the product, so that one without a file of fixtures is missed too.
  const required = named.length > 0 ? named : checks.map(({ id }) => id);
  const candidates = options.defaultVersions ? onDefaultVersions(all.flat(), required) : all.flat();
  const cases = candidates.filter(({ fixture, title }) => {
    return fixture.outcome && (options.name?.some((part) => title.includes(part)) ?? true);
  });
  if (cases.length === 0) throw new InputError("no fixture with an outcome matches");
  return cases;
}

async function main(rules: readonly string[], options: Options): Promise<number> {
  if (options.migrate) return (await proveMigrations(options.defaultVersions ?? false, options.name)) > 0 ? 1 : 0;
  const hasNames = rules.length > 0 || options.name !== undefined;
  const isEverything = !hasNames && !options.evaluator && !options.server && !options.provider;
  let disagreements = 0;
  if (options.evaluator || isEverything)
    disagreements += (await compareWithConsole()) + (await compareWithTerragrunt());
  if (options.server || isEverything) {
    const { seed, kubernetes: release, edits = options.defaultVersions ? SHORT_RUN : FULL_RUN } = options;
    if (!(await compareWithServer({ seed, edits, release }))) disagreements += 1;
  }
  if (options.provider || isEverything) {
    const { seed, field: names, fields = options.defaultVersions ? FEW_FIELDS : Infinity } = options;
    const version = options.newestProvider ? await newestProvider() : defaults.newest;
    if (!(await compareWithProvider({ version, seed, fields, names }))) disagreements += 1;
  }
  if (isEverything) disagreements += await proveMigrations(options.defaultVersions ?? false, undefined);
  if (!hasNames && !isEverything) return disagreements > 0 ? 1 : 0;
  const cases = await select(rules, options);
  const failed = new Set<Case>();
  let trials = 0;
  await runSuite(cases, options.fixes, (of, step, failure) => {
    trials++;
    if (failure !== undefined) failed.add(of);
    const label = `${of.rule}: ${of.title} [${step}]`;
    console.log(
      failure === undefined ? `ok    ${label}` : `FAIL  ${label}\n      ${failure.replaceAll("\n", "\n      ")}`,
    );
  });
  if (failed.size > 0)
    console.log(`\nFailed:\n${[...failed].map(({ rule, title }) => `  ${rule}: ${title}`).join("\n")}`);
  const scope = `${trials} trials${options.fixes ? "" : ", fixes left out"}`;
  console.log(
    `\n${cases.length - failed.size} of ${cases.length} fixtures hold (${scope}, ${Math.round(process.uptime())} s)`,
  );
  return failed.size + disagreements > 0 ? 1 : 0;
}

const program = new Command("npm run conformance --")
  .description("Runs the fixtures through Terraform, the provider and a Kubernetes control plane on loopback.")
  .argument("[rule...]", "the rules whose fixtures run (default: all)")
  .addOption(
    new Option("--default-versions", "only fixtures on the default provider, Kubernetes and Terraform").conflicts(
      "newestProvider",
    ),
  )
  .option("--evaluator", "the comparison of the evaluator with terraform console and terragrunt render")
  .option("--migrate", "only `kubesnag migrate`, on live environments")
  .option("--server", "the comparison with the API server's dry run")
  .addOption(
    new Option("--kubernetes <release>", "the release for --server")
      .choices(Object.keys(kubernetesBuilds))
      .default(defaults.kubernetes),
  )
  .option("--edits <count>", "how many edits a comparison tries", Number)
  .option("--provider", "the comparison of the behaviour tables with the provider")
  .option("--fields <count>", "how many arguments and blocks --provider tries", Number)
  .option("--field <text...>", "only those whose type and path contain one of these")
  .option("--seed <number>", "which edits those are", Number, 1)
  .option("--name <text...>", "only fixtures whose name contains one of these")
  .option("--newest-provider", "use the newest provider on conda-forge wherever a fixture names no version")
  .option("--no-fixes", "leave out kubesnag's fixes, to try fixtures before their rule exists")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();

try {
  process.exit(await main(program.args, program.opts()));
} catch (error) {
  console.error(error instanceof InputError ? `conformance: ${error.message}` : error);
  process.exit(2);
}
