import { planCleanup } from "../../src/migrate/cleanup.ts";
import { planMigration } from "../../src/migrate/migrate.ts";
import { parseState } from "../../src/migrate/state.ts";
import { hcl, treeOf } from "../review/support.ts";

export const BACKEND = hcl('terraform {\nbackend "local" {}\n}');

export const resource = (type, label, ...lines) =>
  hcl(`resource "kubernetes_${type}" "${label}" {`, ...lines, `metadata {\nname = "${label}"\n}`, "}");

export const GENERATED = hcl('resource "kubernetes_config_map" "a" {\nmetadata {\ngenerate_name = "a-"\n}\n}');

/** What `terraform show -json` prints, for ids by address. */
export const stateText = (ids) =>
  JSON.stringify({
    format_version: "1.0",
    values: {
      root_module: {
        resources: Object.entries(ids).map(([address, id]) => ({
          address,
          mode: "managed",
          type: /kubernetes_\w+/.exec(address)[0],
          values: { id, data: { password: "hunter2" } },
        })),
      },
    },
  });

export const stateOf = (ids) => parseState(stateText(ids), "state.json");

const changed = (files, changes) =>
  Object.fromEntries(
    Object.entries({ ...files, ...Object.fromEntries(changes.map(({ path, after }) => [path, after])) }).filter(
      ([, text]) => text !== undefined,
    ),
  );

/** The result, with all files as they are afterwards. */
export async function migrated(files, more = {}) {
  const result = await planMigration({ head: treeOf(files), ...more });
  return { ...result, files: changed(files, result.changes) };
}

export async function cleaned(files, more = {}) {
  return changed(files, (await planCleanup({ head: treeOf(files), ...more })).changes);
}
