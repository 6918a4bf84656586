// Starts the Action as GitHub's runner does: from action.yml, with inputs, an event file and files to write to.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { type StandIn, WORKFLOW_TOKEN } from "../github/stand-in/index.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What a clone needs in order to build the Action, with the installed packages linked in. */
export function copyProject(to: string, { installed }: { installed: boolean }) {
  for (const name of ["src", "scripts", "action.yml", "package.json", "package-lock.json", "tsconfig.json"]) {
    cpSync(join(ROOT, name), join(to, name), { recursive: true });
  }
  if (installed) symlinkSync(join(ROOT, "node_modules"), join(to, "node_modules"));
}

export function pullEvent({ number }: { number: number }) {
  return { name: "pull_request", payload: { action: "synchronize", pull_request: { number } } };
}

export async function runAction(
  github: StandIn,
  event,
  { inputs = {}, env = {}, from = ROOT, node = process.execPath } = {},
) {
  const action = parse(readFileSync(join(from, "action.yml"), "utf8"));
  const workspace = mkdtempSync(join(tmpdir(), "kubesnag-runner-"));
  const file = (name: string, content = "") => {
    writeFileSync(join(workspace, name), content);
    return join(workspace, name);
  };
  const read = (name: string) => readFileSync(join(workspace, name), "utf8");
  const given = { "github-token": WORKFLOW_TOKEN, ...inputs };
  const variables = {
    ...Object.fromEntries(Object.keys(action.inputs).map((name) => [`INPUT_${name.toUpperCase()}`, given[name] ?? ""])),
    GITHUB_ACTIONS: "true",
    ...github.env,
    GITHUB_REPOSITORY: "acme/infra",
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify(event.payload)),
    GITHUB_OUTPUT: file("output"),
    GITHUB_STEP_SUMMARY: file("summary"),
    GITHUB_WORKSPACE: workspace,
    ...env,
  };
  try {
    const ended = await new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: workspace, env: variables };
      const child = execFile(node, [join(from, action.runs.main)], options, (_, stdout, stderr) =>
        resolve({ status: child.exitCode, stdout, stderr }),
      );
    });
    const outputs = [...read("output").matchAll(/^(\w+)<<(.+)\n(.*)\n\2$/gm)].map(([, name, , value]) => [name, value]);
    const sarif = given["sarif-file"] && JSON.parse(read(given["sarif-file"]));
    return { ...ended, outputs: Object.fromEntries(outputs), summary: read("summary"), sarif };
  } finally {
    rmSync(workspace, { recursive: true });
  }
}
