import type { Declaration, Module } from "./module.ts";
import type { Site } from "./references.ts";
import { referencesIn } from "./references.ts";
import type { Run } from "./run.ts";
import type { ValuePath } from "./value-path.ts";
import { chooses, pathInElement, pathInParent } from "./value-path.ts";

/** A part of a value, at an expression that holds it. */
export interface Flow {
  readonly module: Module;
  readonly site: Site;
  readonly path: ValuePath;
  /** A condition or an index on the way decides whether it gets here. */
  readonly isChosen?: boolean;
}

export interface Reach {
  /** The arguments in which the value ends up. Locals and the arguments of local modules only pass it on. */
  readonly readers: readonly Flow[];
  /** The variables that it passes through, each with the path inside the variable. */
  readonly variables: readonly { readonly declaration: Declaration; readonly path: ValuePath }[];
}

/** Past this many ways to one expression, or steps in a path, all of it counts. That keeps the work linear. */
const MOST_PATHS = 32;

/** Follows values forward through the syntax, so that it also finds who would read them with other inputs. */
export function reachOf(run: Run, sources: readonly Flow[]): Reach {
  const reach = { readers: [] as Flow[], variables: [] as Reach["variables"][number][] };
  const queue: Flow[] = [];
  const seen = new Map<Site, Set<string>>();

  function add(flow: Flow): void {
    const paths = seen.get(flow.site) ?? new Set<string>();
    seen.set(flow.site, paths);
    const path = paths.size < MOST_PATHS && flow.path.length < MOST_PATHS ? flow.path : [];
    const key = JSON.stringify([path, flow.isChosen]);
    if (!paths.has(key)) queue.push({ ...flow, path });
    paths.add(key);
  }

  function follow(flow: Flow, module: Module, target: string): void {
    for (const { site } of referencesIn(module).to(target))
      add({ ...flow, module, site, isChosen: flow.isChosen || isInLoop(site) });
  }

  function arrive(flow: Flow): void {
    const { module, site, path } = flow;
    const {
      block,
      names: [name = ""],
    } = site.holder;
    const called = block.name === "module" ? run.called.get(block) : undefined;
    const declaration = called?.variables.get(name);
    if (block.name === "locals") follow(flow, module, `local.${name}`);
    else if (!called || !declaration) reach.readers.push(flow);
    else {
      reach.variables.push({ declaration, path });
      follow(flow, called, `var.${name}`);
    }
  }

  for (const source of sources) add(source);
  for (const flow of queue) {
    const { module, site, path } = flow;
    const { node, parent } = site;
    const uses = referencesIn(module).elementUses(node);
    for (const use of uses ?? []) add({ ...flow, site: use, path: pathInElement(path, parent?.node.kind === "splat") });
    // A loop's keys stay as they are when the part lies inside an element.
    if (uses && path.length > 0) continue;
    if (!parent) arrive(flow);
    else {
      const outer = uses ? [] : pathInParent(parent.node, node, path);
      if (outer) add({ module, site: parent, path: outer, isChosen: flow.isChosen || chooses(parent.node, node) });
    }
  }
  return reach;
}

/** A loop over nothing never evaluates its body. */
export function isInLoop({ node, parent, holder }: Site): boolean {
  if (!parent) return holder.isDynamic === true;
  const outer = parent.node;
  const hasDirective = outer.kind === "template" && outer.parts.some(({ kind }) => kind === "if" || kind === "for");
  return hasDirective || (outer.kind === "for" && node !== outer.collection) || isInLoop(parent);
}
