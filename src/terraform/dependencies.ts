import { append } from "../group-by.ts";
import { LIMITS } from "../limits.ts";
import type { Attribute, Block } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import type { Located, Module } from "./module.ts";
import { lifecycleArgument, spanOf } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";
import type { Reference } from "./references.ts";
import { memberName, referencesIn } from "./references.ts";
import type { Run } from "./run.ts";

/** A resource, data source, variable, local, output or call, by its address without keys. */
export type Node = string;

/** Stands for all that a module call waits for before anything in it starts, and for the moment that all in it is done. */
const [START, END] = ["(start)", "(end)"];

/** The order in which Terraform creates things. Like Terraform's own graph it is of blocks, whatever their instances. */
export class Dependencies {
  readonly #needs = new Map<Node, Node[]>();
  readonly #neededBy = new Map<Node, Node[]>();
  /** The resources that say `create_before_destroy` themselves. */
  readonly #eager: Node[] = [];
  #calls = 0;

  constructor({ module, run }: ModuleInstance) {
    this.#addModule("", module, run, []);
  }

  /** All that waits for one of these. They are not in it themselves, unless they wait for each other. */
  dependentsOf(nodes: readonly Node[]): ReadonlyMap<Node, Node> {
    return reach(this.#neededBy, nodes);
  }

  /** For each block that is created before it is destroyed, the one that says so. It passes to all that one depends on. */
  createdBeforeDestroy(): ReadonlyMap<Node, Node> {
    return new Map([...reach(this.#needs, this.#eager), ...this.#eager.map((it) => [it, it] as const)]);
  }

  #addModule(prefix: string, module: Module, run: Run, above: readonly Module[]): void {
    const index = referencesIn(module);
    const isLocal = (name: string): boolean =>
      module.calls.get(name)?.some(({ node }) => run.called.has(node)) ?? false;
    const link = (node: Node, located: Located<Attribute | Block>): void => {
      for (const it of index.within(spanOf(located))) this.#link(node, prefix + nodeOf(it, isLocal));
    };
    const add = (name: string, located: Located<Attribute | Block>): void => {
      link(prefix + name, located);
      this.#link(prefix + name, prefix + START);
      this.#link(prefix + END, prefix + name);
    };
    for (const block of module.blocks) {
      const labels = block.node.labels.map(({ value }) => value).join(".");
      if (block.node.name === "resource") add(labels, block);
      else if (/^(data|ephemeral|output)$/.test(block.node.name)) add(`${block.node.name}.${labels}`, block);
    }
    for (const [name, local] of module.locals) add(`local.${name}`, local);
    for (const [name, declaration] of module.resources) {
      if (constantOf(lifecycleArgument(declaration, "create_before_destroy")?.node.value) === true)
        this.#eager.push(prefix + name);
    }
    for (const [name, declaration] of module.calls) {
      const inner = `${prefix}module.${name}.`;
      this.#link(inner + START, prefix + START);
      this.#link(prefix + END, inner + END);
      for (const { file, node } of declaration) {
        for (const item of node.body.items) {
          const input = /^(count|for_each|depends_on)$/.test(item.name) ? START : `var.${item.name}`;
          link(inner + input, { file, node: item });
          this.#link(inner + END, inner + input);
        }
      }
      const called = run.called.get(declaration[0].node);
      if (called && !above.includes(called) && ++this.#calls <= LIMITS.moduleInstances)
        this.#addModule(inner, called, run, [...above, module]);
    }
  }

  #link(node: Node, needed: Node): void {
    append(this.#needs, node, needed);
    append(this.#neededBy, needed, node);
  }
}

/** One output of a local module waits only for what it is made of. Anything else of a module waits for all of it. */
function nodeOf({ target, site }: Reference, isLocal: (name: string) => boolean): Node {
  if (!target.startsWith("module.")) return target;
  const { parent } = site;
  const step = parent?.node.kind === "index" ? parent.parent : parent;
  const isOutput = step?.node.kind === "member" && isLocal(target.slice("module.".length));
  return `${target}.${isOutput ? `output.${memberName(step)}` : END}`;
}

/** Each node that the edges lead to, with the start that leads there. */
function reach(edges: ReadonlyMap<Node, readonly Node[]>, starts: readonly Node[]): Map<Node, Node> {
  const found = new Map<Node, Node>();
  const queue = starts.map((start) => [start, start] as const);
  for (const [node, start] of queue) {
    for (const next of edges.get(node) ?? []) {
      if (found.has(next)) continue;
      found.set(next, start);
      queue.push([next, start]);
    }
  }
  return found;
}
