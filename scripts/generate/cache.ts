import { existsSync } from "node:fs";
import { mkdtemp, readFile, rename, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install, type Package, programsOf } from "../../conformance/lab/packages.ts";
import { deleteAtExit } from "../../conformance/lab/processes.ts";

/** What a build says about itself never changes, so it is kept beside the build. */
export async function dumpOf<Dump>(
  name: Package,
  version: string,
  ask: (workspace: string) => Promise<Dump>,
): Promise<Dump> {
  const path = `${programsOf(name, version)}.json`;
  if (!existsSync(path)) {
    await install(name, version);
    const workspace = await mkdtemp(join(tmpdir(), "kubesnag-generate-"));
    deleteAtExit(workspace);
    await writeFile(`${path}.partial`, JSON.stringify(await ask(workspace)));
    await rename(`${path}.partial`, path);
  }
  return JSON.parse(await readFile(path, "utf8"));
}
