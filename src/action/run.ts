import * as core from "@actions/core";
import { exitStatus, type Overrides, parseVariable, withOverrides } from "../config/overrides.ts";
import { InputError } from "../errors.ts";
import { connect, type Repository } from "../github/client.ts";
import { describeFailure, isForbidden } from "../github/failures.ts";
import { inspect } from "../github/inspect.ts";
import { useProxyFromEnvironment } from "../github/proxy.ts";
import { type Delivery, reviewPullRequest } from "../github/pull-request.ts";
import { code } from "../text/markdown.ts";
import { readTrigger, runnerVariable } from "./event.ts";
import { reportResult, writeSarif, writeStepSummary } from "./report.ts";

/** Waiting costs runner minutes, so a longer rate limit ends the run. */
const MAX_WAIT_SECONDS = 300;

const DELIVERY_NOTES: Readonly<Record<Delivery["kind"], readonly string[]>> = {
  posted: [],
  closed: ["The pull request is closed, so no comments were posted."],
  superseded: ["The pull request changed during the review, so comments are left to the run for the newer commit."],
  "read-only": [
    "The token is read-only, so no comments were posted. That is usual for forks and Dependabot; elsewhere, give the job `pull-requests: write`.",
  ],
  failed: ["The comments could not be brought up to date; the log says why."],
};

export async function run(): Promise<void> {
  try {
    useProxyFromEnvironment();
    await review();
  } catch (error) {
    const hint = isForbidden(error) ? " The token needs to read contents and pull requests." : "";
    const reason = describeFailure(error) + hint;
    core.setFailed(`kubesnag could not run. ${reason}`);
    await writeStepSummary(`## kubesnag\n\nCould not run: ${code(reason)}`);
  }
}

async function review(): Promise<void> {
  const options = { configPath: core.getInput("config") || undefined, overrides: readOverrides() };
  const trigger = await readTrigger();
  if (trigger.kind === "other") {
    const reason = `Nothing was reviewed: kubesnag needs a pull request or a merge group, and ${trigger.event} has neither.`;
    core.warning(reason);
    return writeStepSummary(`## kubesnag\n\n${reason}`);
  }

  const repository = connectAsWorkflow();
  const { inspection, delivery } =
    trigger.kind === "merge-group"
      ? { inspection: await inspect(repository, trigger.commits, options), delivery: undefined }
      : await reviewPullRequest(repository, trigger.number, {
          inspect: (commits) => inspect(repository, commits, options),
          assumedLogin: () => tokenOwner(repository),
          announced: trigger.head ? { head: trigger.head, isBinding: true } : undefined,
        });
  if (delivery?.kind === "failed") core.warning(`Could not comment. ${describeFailure(delivery.error)}`);

  const { result, config } = inspection;
  await reportResult(result, [...inspection.notes, ...(delivery ? DELIVERY_NOTES[delivery.kind] : [])]);
  if (core.getInput("sarif-file")) await writeSarif(result, core.getInput("sarif-file"));
  // setFailed would spend one of the ten error annotations.
  process.exitCode = exitStatus(result, config.failOn);
}

function readOverrides(): Overrides {
  const overrides = {
    failOn: core.getInput("fail-on"),
    kubernetesVersion: core.getInput("kubernetes-version"),
    providerVersion: core.getInput("provider-version"),
    environment: core.getInput("environment"),
    varFiles: core.getMultilineInput("var-file"),
    variables: Object.fromEntries(
      core
        .getMultilineInput("var")
        .map(parseVariable)
        .map(({ name, text }) => [name, text]),
    ),
  };
  // Refuses a bad input before any request is spent.
  withOverrides({}, overrides);
  return overrides;
}

function connectAsWorkflow(): Repository {
  const token = core.getInput("github-token");
  if (!token) throw new InputError("The github-token input is empty.");
  const [owner = "", repo = ""] = runnerVariable("GITHUB_REPOSITORY").split("/");
  const baseUrl = process.env.GITHUB_API_URL || "https://api.github.com";
  return connect({ baseUrl, token, owner, repo, maxWaitSeconds: MAX_WAIT_SECONDS }, core.warning);
}

/** Only a person's token may ask who it is. */
function tokenOwner({ reader }: Repository): Promise<string> {
  return reader.users.getAuthenticated({ request: { retries: 0 } }).then(
    ({ data }) => data.login,
    () => "github-actions[bot]",
  );
}
