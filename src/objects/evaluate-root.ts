import { cached } from "../cached.ts";
import { LIMITS, LimitError } from "../limits.ts";
import { KUBERNETES_PROVIDER } from "../providers/kubernetes/releases.ts";
import { problemAt } from "../source/problem.ts";
import { attributeOf } from "../syntax/hcl/query.ts";
import { Address } from "../terraform/address.ts";
import { usesOpenTofu } from "../terraform/dialect.ts";
import { evaluateResource } from "../terraform/evaluate-body.ts";
import type { Import } from "../terraform/imports.ts";
import { evaluateImport } from "../terraform/imports.ts";
import { askForLikelyReads } from "../terraform/likely-reads.ts";
import type { Declaration, Module } from "../terraform/module.ts";
import { blocksNamed, hasComputedSource, isBroken, moduleOfText, spanOf } from "../terraform/module.ts";
import { ModuleInstance, repetitionsDownTo } from "../terraform/module-instance.ts";
import type { Instance } from "../terraform/repetition.ts";
import { keyOf } from "../terraform/repetition.ts";
import type { Provider, ProviderChoice } from "../terraform/requirements.ts";
import { chooseProvider } from "../terraform/requirements.ts";
import type { Run } from "../terraform/run.ts";
import { evaluateTriggers } from "../terraform/triggers.ts";
import { sizeOf } from "../value/size.ts";
import type { MapValue } from "../value/value.ts";
import { formOfType } from "./forms.ts";
import type { KubeObject, Resource } from "./object.ts";
import type { Root } from "./root.ts";
import { emptyRoot } from "./root.ts";

/** Undefined while files are still to be fetched. */
export function evaluateRoot(run: Run, forcedVersion: string | undefined): Root | undefined {
  const module = run.module(run.directory);
  if (!module)
    return run.pending ? undefined : { ...emptyRoot(run.directory), undecided: new Set([String(Address.ROOT)]), run };
  run.openInputs(module);
  const top = new ModuleInstance(run, module);
  const calls = callGraph(top);
  const idle = idleModules(calls);
  for (const it of calls.keys()) if (!idle.has(it)) askForLikelyReads(run, it);
  if (run.pending) return undefined;
  const all = [...calls.keys(), ...(run.setup.wrapper?.generated.map((it) => moduleOfText(it, run.parse)) ?? [])];
  const choose = cached(
    (provider: Provider): ProviderChoice =>
      forcedVersion && provider === KUBERNETES_PROVIDER
        ? { version: forcedVersion, by: "lock" }
        : chooseProvider(provider, module, all),
  );
  const builder = new RootBuilder(run, choose, idle);
  builder.addModule(top, false);
  if (run.pending) return undefined;
  const { objects, modules, imports, undecided } = builder;
  const problems = [...[...run.modules.values()].flatMap((it) => it?.problems ?? []), ...run.problems];
  const isOpenTofu =
    modules.some((it) => blocksNamed(it.module, "removed").length > 0) && usesOpenTofu(module, run.snapshot);
  return { path: run.directory, objects, modules, imports, problems, undecided, isOpenTofu, run };
}

/** Every local module that the root reaches, with those that it calls. */
function callGraph(top: ModuleInstance): Map<Module, Module[]> {
  const { run } = top;
  const instances = new Map([[top.module, top]]);
  const graph = new Map<Module, Module[]>();
  for (const [module, parent] of instances) {
    graph.set(module, []);
    for (const [name, declaration] of module.calls) {
      const child = run.bounded(() => parent.calledModule(name));
      if (!child || child instanceof LimitError) continue;
      graph.get(module)?.push(child);
      const instance = { key: undefined, scope: parent.scopeIn(declaration[0].file) };
      if (!instances.has(child))
        instances.set(child, new ModuleInstance(run, child, { parent, name, declaration, instance }));
    }
  }
  return graph;
}

/** The modules that lead to no Kubernetes resource, and so need not be evaluated. */
function idleModules(graph: ReadonlyMap<Module, readonly Module[]>): Set<Module> {
  const holdsResources = (module: Module): boolean =>
    isBroken(module) ||
    hasComputedSource(module) ||
    [...module.resources.values()].some((it) => formOfType(labelsOf(it).type));
  const found = new Set([...graph.keys()].filter(holdsResources));
  for (let size = 0; size < found.size; ) {
    size = found.size;
    for (const [module, called] of graph) if (called.some((child) => found.has(child))) found.add(module);
  }
  return new Set([...graph.keys()].filter((it) => !found.has(it)));
}

function labelsOf([{ node }]: Declaration): { type: string; label: string } {
  return { type: node.labels[0]?.value ?? "", label: node.labels[1]?.value ?? "" };
}

/** A loop over a set of documents has their whole text for a key, which may be a Secret's. */
function shownAddress(instance: Address, { kind, body }: Pick<KubeObject, "kind" | "body">): string {
  const key = instance.resource?.key;
  const isDocument = typeof key === "string" && key.includes("\n");
  return String(
    isDocument ? instance.with({ key: `(the text of ${kind} ${body.get("metadata.name").string})` }) : instance,
  );
}

class RootBuilder {
  readonly objects: Resource[] = [];
  readonly modules: ModuleInstance[] = [];
  readonly imports: Import[] = [];
  readonly undecided = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly choose: (provider: Provider) => ProviderChoice,
    private readonly idle: ReadonlySet<Module>,
  ) {}

  addModule(instance: ModuleInstance, dormant: boolean): void {
    const { module, address } = instance;
    this.modules.push(instance);
    if (isBroken(module)) this.undecided.add(String(address.block));
    for (const declaration of module.resources.values()) this.#addResource(instance, declaration, dormant);
    for (const block of blocksNamed(module, "import")) {
      const target = address.resolve(attributeOf(block.node.body, "to")?.value);
      if (!target || !formOfType(target.resource?.type ?? "")) continue;
      for (const found of this.#bounded(target, [block], () => evaluateImport(instance, block)) ?? [])
        this.imports.push(found);
    }
    for (const [name, declaration] of module.calls) {
      const children = this.#bounded(address.child("module", name), declaration, () =>
        this.#childrenOf(instance, name),
      );
      for (const child of children ?? []) this.addModule(child.instance, dormant || child.dormant);
    }
  }

  #childrenOf(parent: ModuleInstance, name: string): { instance: ModuleInstance; dormant: boolean }[] {
    const [module, declaration] = [parent.calledModule(name), parent.module.calls.get(name)];
    const children = module && !this.idle.has(module) ? parent.children(name) : undefined;
    if (!module?.files.length || children?.repetition.instances.some((it) => it.repeatedBy)) {
      this.undecided.add(String(parent.address.child("module", name).block));
    }
    if (!module || !children || !declaration) return [];
    if (this.modules.length + children.values.length > LIMITS.moduleInstances) {
      throw new LimitError(`the root module has more than ${LIMITS.moduleInstances} module instances`);
    }
    if (children.values.length > 0) return children.values.map((instance) => ({ instance, dormant: false }));
    const standIn = { key: undefined, scope: children.repetition.standIn() };
    const instance = new ModuleInstance(this.run, module, { parent, name, declaration, instance: standIn });
    return [{ instance, dormant: true }];
  }

  #addResource(module: ModuleInstance, declaration: Declaration, isInDormantModule: boolean): void {
    const { type, label } = labelsOf(declaration);
    const form = formOfType(type);
    if (!form) return;
    const address = module.address.child(type, label);
    this.#bounded(address, declaration, () => {
      const { repetition, values } = module.resource(`${type}.${label}`, declaration);
      const common = {
        form: form.name,
        blockAddress: String(address.block),
        blocks: [spanOf(declaration[0]), ...declaration.slice(1).map(spanOf)] as const,
        type,
        label,
        declaration,
        module,
        providerVersion: this.choose(form.source.provider).version,
        providerChosenBy: this.choose(form.source.provider).by,
        repetition,
        assumed: repetitionsDownTo(module, repetition).findLast(({ assumed }) => assumed)?.assumed,
        triggers: evaluateTriggers(module, declaration),
      };
      const add = (instance: Instance, value: MapValue, dormant: boolean): void => {
        // Values share their parts, so a few lines can describe more than any rule could walk through.
        if (sizeOf(value) > LIMITS.objectValues)
          throw new LimitError(`it holds more than ${LIMITS.objectValues} values`);
        const keyed = address.with({ key: keyOf(instance) });
        const { repeatedBy } = instance;
        if (repeatedBy) this.undecided.add(common.blockAddress);
        const object = form.source.read(type, value, { at: common.blocks[0], scope: instance.scope });
        this.objects.push({
          ...common,
          ...object,
          address: shownAddress(keyed, object),
          instance: keyed,
          repeatedBy,
          dormant,
        } as Resource);
      };
      for (const [index, instance] of repetition.instances.entries())
        add(instance, values[index] as MapValue, isInDormantModule);
      if (values.length > 0) return;
      const scope = repetition.standIn();
      add({ key: undefined, scope }, evaluateResource(declaration, scope), true);
    });
  }

  #bounded<T>(address: Address, declaration: Declaration, work: () => T): T | undefined {
    const result = this.run.bounded(work);
    if (!(result instanceof LimitError)) return result;
    this.undecided.add(String(address.block));
    this.run.problems.push(problemAt(spanOf(declaration[0]), `${address} was not checked: ${result.message}`));
    return undefined;
  }
}
