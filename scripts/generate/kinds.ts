import type { KindRow, KindTable } from "../../src/kubernetes/kinds.ts";
import { isAtLeast } from "../../src/terraform/versions.ts";
import type { ServedKind, Server } from "./api-server.ts";

/** No server that the lab runs is old enough to have served these. */
const REMOVED_IN_1_16: Readonly<Record<string, readonly string[]>> = {
  "apps/v1beta1": ["ControllerRevision", "Deployment", "StatefulSet"],
  "apps/v1beta2": ["ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"],
  "extensions/v1beta1": ["DaemonSet", "Deployment", "NetworkPolicy", "PodSecurityPolicy", "ReplicaSet"],
};

/** From servers by release, oldest first. */
export function kindTable(servers: ReadonlyMap<string, Server>): KindTable {
  const table: Record<string, Record<string, KindRow>> = {};
  const add = (apiVersion: string, kind: string, row: KindRow): void => {
    table[apiVersion] = { ...table[apiVersion], [kind]: row };
  };
  const [oldest] = servers.values();
  for (const [apiVersion, kinds] of Object.entries(REMOVED_IN_1_16)) {
    for (const kind of kinds) {
      const next = oldest?.kinds.find((it) => it.kind === kind);
      if (!next || next.apiVersion === apiVersion) throw new Error(`${apiVersion} ${kind} has not moved`);
      add(apiVersion, kind, { namespaced: next.namespaced, removed: "1.16", successor: next.apiVersion });
    }
  }
  for (const [release, { kinds }] of servers) {
    const later = [...servers].filter(([other]) => !isAtLeast(release, other));
    for (const served of kinds) add(served.apiVersion, served.kind, rowOf(served, later));
  }
  for (const [release, server] of servers) checkAgainst(table, release, server);
  return table;
}

/** What the server's warning leaves open is taken from the first later server that lacks the version. */
function rowOf({ apiVersion, kind, namespaced, warning = "" }: ServedKind, later: [string, Server][]): KindRow {
  const [, removed, successor] = /unavailable in v(\d+\.\d+)\+(?:; use (\S+))?/.exec(warning) ?? [];
  const [release, server] =
    later.find(([, { kinds }]) => !kinds.some((it) => it.apiVersion === apiVersion && it.kind === kind)) ?? [];
  const group = apiVersion.split("/")[0];
  const preferred = server?.kinds.find((it) => it.kind === kind && it.apiVersion.startsWith(`${group}/`));
  return { namespaced, removed: removed ?? release, successor: successor ?? preferred?.apiVersion };
}

/** A warning is a forecast, so the releases after it must bear it out. */
function checkAgainst(table: KindTable, release: string, { kinds }: Server): void {
  const served = new Set(kinds.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
  for (const [apiVersion, rows] of Object.entries(table)) {
    for (const [kind, { removed }] of Object.entries(rows)) {
      if (removed && isAtLeast(release, removed) && served.has(`${apiVersion} ${kind}`))
        throw new Error(`Kubernetes ${release} still serves ${apiVersion} ${kind}`);
    }
  }
}
