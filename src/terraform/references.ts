import { cached } from "../cached.ts";
import { append } from "../group-by.ts";
import type { Span } from "../source/file.ts";
import { contains, lastIndexAtOrBefore, type SourceFile } from "../source/file.ts";
import type { Block, Body, Expression, Loop } from "../syntax/hcl/ast.ts";
import { operandsOf } from "../syntax/hcl/operands.ts";
import { attributeOf, blocksOf, constantOf, stepsOf } from "../syntax/hcl/query.ts";
import type { Module } from "./module.ts";
import { spanOf } from "./module.ts";

/** An argument somewhere in a top-level block. */
export interface Holder {
  readonly file: SourceFile;
  readonly block: Block;
  /** The nested blocks on the way, and last the argument's name. A dynamic block goes by its label. */
  readonly names: readonly string[];
  /** One of those blocks is dynamic, and so may not be there. */
  readonly isDynamic?: boolean;
}

/** An expression with the way up from it. */
export interface Site {
  readonly node: Expression;
  readonly parent: Site | undefined;
  readonly holder: Holder;
}

/** A use of something that the module declares. */
export interface Reference {
  /** Such as `var.size`, `local.labels`, `module.db`, `kubernetes_service_v1.web` or `data.aws_vpc.main`. */
  readonly target: string;
  /** The expression that is just the target. Attributes and indexes are its parents. */
  readonly site: Site;
}

/** A name that stands for the elements of a collection. `each` and a dynamic block's iterator wrap them in `value`. */
interface Binding {
  readonly collection: Expression | undefined;
  readonly isWrapped: boolean;
}

type Bindings = ReadonlyMap<string, Binding>;

/** Their expressions name arguments, providers and types, and read nothing. */
const NO_READS = /^(lifecycle\.ignore_changes|providers?|(.+\.)?iterator)$/;

/** Who uses what in one module, from its syntax. It sees the branch that is not taken, and no comment or string. */
export class ReferenceIndex {
  readonly #byTarget = new Map<string, Reference[]>();
  readonly #elementUses = new Map<Expression, Site[]>();
  /** In the order of the text. */
  readonly #sites = new Map<SourceFile, Site[]>();
  readonly #references = new Map<Site, Reference>();

  constructor(module: Module) {
    for (const { file, node } of module.blocks) this.#addBody(node.body, { file, block: node, names: [] }, new Map());
    for (const sites of this.#sites.values()) sites.sort((a, b) => a.node.start - b.node.start);
  }

  /** `self` counts as `type.name.self`, since it is one instance where the name alone may be many. */
  to(target: string): readonly Reference[] {
    return this.#byTarget.get(target) ?? [];
  }

  /** Where a loop, a splat or `for_each` over this collection uses its elements. Undefined if none runs over it. */
  elementUses(collection: Expression): readonly Site[] | undefined {
    return this.#elementUses.get(collection);
  }

  get sites(): Site[] {
    return [...this.#sites.values()].flat();
  }

  within(span: Span): Reference[] {
    const sites = this.#sites.get(span.file) ?? [];
    return sites
      .slice(lastAtOrBefore(sites, span.start - 1), lastAtOrBefore(sites, span.end) + 1)
      .flatMap((site) => (contains(span, span.file.span(site.node)) && this.#references.get(site)) || []);
  }

  /** The innermost expression that holds the span. */
  siteAround(span: Span): Site | undefined {
    const sites = this.#sites.get(span.file) ?? [];
    let site = sites[lastAtOrBefore(sites, span.start)];
    while (site && !contains(span.file.span(site.node), span)) site = site.parent;
    return site;
  }

  #addBody({ items }: Body, outer: Holder, inherited: Bindings): void {
    const each =
      outer.names.length === 0 ? items.find((it) => it.kind === "attribute" && it.name === "for_each") : undefined;
    const bindings = each?.kind === "attribute" ? this.#bind(inherited, "each", each.value, true) : inherited;
    for (const item of items) {
      const holder = { ...outer, names: [...outer.names, item.name] };
      if (item.kind === "attribute") {
        const isType = outer.block.name === "variable" && item.name === "type";
        const readsNothing = isType || (outer.block.name !== "locals" && NO_READS.test(holder.names.join(".")));
        if (!readsNothing) this.#add(item.value, undefined, holder, bindings);
      } else if (item.name === "dynamic") this.#addDynamic(item, outer, bindings);
      else this.#addBody(item.body, holder, bindings);
    }
  }

  #addDynamic({ labels, body }: Block, outer: Holder, bindings: Bindings): void {
    const holder = { ...outer, names: [...outer.names, labels[0]?.value ?? ""], isDynamic: true };
    const [collection, renamed] = ["for_each", "iterator"].map((name) => attributeOf(body, name)?.value);
    if (collection) this.#add(collection, undefined, holder, bindings);
    const iterator = String((renamed && stepsOf(renamed)?.[0]) ?? labels[0]?.value);
    const inner = this.#bind(bindings, iterator, collection, true);
    for (const content of blocksOf(body, "content")) this.#addBody(content.body, holder, inner);
  }

  #add(whole: Expression, above: Site | undefined, holder: Holder, outer: Bindings): void {
    // A chain of operators is as deep as it is long, so it is walked without recursion.
    const queue = [{ node: whole, parent: above, bindings: outer }];
    for (const { node, parent, bindings } of queue) {
      const site = { node, parent, holder };
      append(this.#sites, holder.file, site);
      if (node.kind === "variable") this.#addName(site, node.name, bindings.get(node.name));
      for (const { expression, loops } of operandsOf(node)) {
        queue.push({
          node: expression,
          parent: site,
          bindings: loops.reduce((it, loop) => this.#bindLoop(it, loop), bindings),
        });
      }
    }
  }

  #addName(site: Site, root: string, binding: Binding | undefined): void {
    const { parent, holder } = site;
    const name = memberName(parent);
    if (binding) {
      if (binding.isWrapped && name === "key") return;
      const use = binding.isWrapped && name === "value" ? (parent as Site) : site;
      if (binding.collection) append(this.#elementUses, binding.collection, use);
    } else if (root === "self") this.#addReference(`${holder.block.labels.map((it) => it.value).join(".")}.self`, site);
    else if (parent && name !== undefined) {
      const third = root === "data" || root === "ephemeral" ? memberName(parent.parent) : undefined;
      if (third) this.#addReference(`${root}.${name}.${third}`, parent.parent as Site);
      else this.#addReference(`${root}.${name}`, parent);
    }
  }

  #addReference(target: string, site: Site): void {
    const reference = { target, site };
    append(this.#byTarget, target, reference);
    this.#references.set(site, reference);
  }

  #bindLoop(bindings: Bindings, { keyName, valueName, collection }: Loop): Bindings {
    const withValue = this.#bind(bindings, valueName, collection, false);
    return keyName ? this.#bind(withValue, keyName, undefined, false) : withValue;
  }

  #bind(bindings: Bindings, name: string, collection: Expression | undefined, isWrapped: boolean): Bindings {
    if (collection && !this.#elementUses.has(collection)) this.#elementUses.set(collection, []);
    return new Map(bindings).set(name, { collection, isWrapped });
  }
}

export const referencesIn = cached((module: Module) => new ReferenceIndex(module));

export function memberName(site: Site | undefined): string | undefined {
  const node = site?.node;
  if (node?.kind === "member") return node.name;
  return node?.kind === "index" ? constantOf(node.key)?.toString() : undefined;
}

function lastAtOrBefore(sites: readonly Site[], offset: number): number {
  return lastIndexAtOrBefore(sites.length, (index) => (sites[index] as Site).node.start, offset);
}

/** The references in the text, and in the locals that it leads to. */
export function referencesThroughLocals(module: Module, span: Span): Reference[] {
  const found = new Set(referencesIn(module).within(span));
  for (const { target } of found) {
    const local = target.startsWith("local.") ? module.locals.get(target.slice("local.".length)) : undefined;
    for (const inner of local ? referencesIn(module).within(spanOf(local)) : []) found.add(inner);
  }
  return [...found];
}
