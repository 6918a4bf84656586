import { PORT_NAME } from "../../kubernetes/validation/formats.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isDormant, isKind } from "../../objects/object.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import { selectorOf, selects, workloadsOf } from "../../objects/relations/selection.ts";
import type { Root } from "../../objects/root.ts";
import { api } from "../../objects/view.ts";
import { containerLists } from "../../objects/workload.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { objectName, shown } from "../support/wording.ts";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
/** A service mesh adds a container with such ports to each Pod. */
const OF_A_SIDECAR = /envoy|istio|linkerd|dapr|consul|otel|otlp/;

/** Port names in probes and Services that no container has. */
export function missingNamedPorts(object: KubeObject, root: Root): Trap[] {
  return [...containersOf(object).flatMap((it) => inProbes(object, it)), ...inService(object, root)];
}

function containersOf(object: KubeObject): Cursor[] {
  return containerLists(object).flatMap((list) => list.select("*"));
}

function isName({ string = "" }: Cursor): boolean {
  return PORT_NAME.test(string);
}

function mayHavePort(object: KubeObject, container: Cursor, name: string | undefined): boolean {
  return api(object, container)
    .select("ports.*.name")
    .some(
      ({ string = "", unknown }) =>
        unknown !== undefined || string === name || (object.form === "yaml" && looksLikePlaceholder(string)),
    );
}

function inProbes(object: KubeObject, container: Cursor): Trap[] {
  const ports = PROBES.flatMap((probe) =>
    ["httpGet", "tcpSocket"].map((it) => api(object, container).get(`${probe}.${it}.port`)),
  );
  const [place, ...others] = ports.filter((it) => isName(it) && !mayHavePort(object, container, it.string));
  if (!place) return [];
  return [
    {
      problem: "probe-port",
      place,
      related: [api(object, container).get("ports"), ...others].flatMap(({ span }) => span ?? []),
      assumed: place.assumed ?? api(object, container).get("ports").assumed,
      title: "The container has no port of this name",
      message: `A probe of ${objectName(object)} uses the port ${shown(place)}, and its container has no port of that name. The server stores it, and the probe never succeeds.`,
    },
  ];
}

function inService(object: KubeObject, root: Root): Trap[] {
  const targets = isKind(object, "Service") ? api(object).select("spec.ports.*.targetPort") : [];
  const named = targets.filter((it) => isName(it) && !OF_A_SIDECAR.test(it.string ?? ""));
  const selector = named.length > 0 ? selectorOf(root, object) : undefined;
  const workloads = selector ? workloadsOf(root).candidatesFor(selector) : [];
  const met = workloads.find((it) => selector && selects(selector, it) === "same" && !isDormant(it.object));
  if (!met) return [];
  return named
    .filter(
      ({ string }) =>
        !workloads.some((it) => containersOf(it.object).some((container) => mayHavePort(it.object, container, string))),
    )
    .map((place) => ({
      problem: "target-port",
      place,
      related: met.object.blocks,
      assumed:
        place.assumed ??
        containersOf(met.object)
          .map((it) => api(met.object, it).get("ports").assumed)
          .find(Boolean),
      title: "The Pods have no port of this name",
      message: `${objectName(object)} sends traffic to the port ${shown(place)}, and no container of ${objectName(met.object)} has a port of that name. The Service gets no endpoint for it.`,
    }));
}
