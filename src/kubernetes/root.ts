import { LIMITS, LimitError } from "../limits.ts";
import { NEWEST_PROVIDER, PROVIDER_RELEASES } from "../provider/releases.ts";
import { type Problem, problemAt } from "../source/problem.ts";
import { evaluateResource } from "../terraform/evaluate-body.ts";
import { calledDirectory, type Declaration, type Module, spanOf } from "../terraform/module.ts";
import { isProviderType, ModuleInstance } from "../terraform/module-instance.ts";
import { type Instance, keySuffix, type Repetition } from "../terraform/repetition.ts";
import { providerConstraints } from "../terraform/requirements.ts";
import type { Run } from "../terraform/run.ts";
import { newestAllowed } from "../terraform/versions.ts";
import { Cursor } from "../value/cursor.ts";
import { sizeOf } from "../value/size.ts";
import type { MapValue } from "../value/value.ts";
import { type KubeObject, kindOfType, type Resource } from "./object.ts";

/** The objects that are applied together: a root module with its children, or one plain YAML file. */
export interface Root {
  /** The root module's directory, or the YAML file. */
  readonly path: string;
  readonly objects: readonly KubeObject[];
  readonly modules: readonly ModuleInstance[];
  readonly problems: readonly Problem[];
  /** Blocks and modules, without instance keys, that may have instances beyond `objects`. A module ends in a dot. */
  readonly undecided: ReadonlySet<string>;
  /** Absent for plain YAML. */
  readonly run?: Run;
}

/** With a problem, it may have any object. */
export function emptyRoot(path: string, problem?: Problem): Root {
  return {
    path,
    objects: [],
    modules: [],
    problems: problem ? [problem] : [],
    undecided: new Set(problem ? [""] : []),
  };
}

export function liveResources(root: Root | undefined): Resource[] {
  return root?.objects.filter((it): it is Resource => it.form !== "yaml" && !it.dormant) ?? [];
}

export function withoutKeys(address: string): string {
  return address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[\d*]+)\]/g, "");
}

/** Undefined while files are still to be fetched. */
export function evaluateRoot(run: Run, forcedVersion: string | undefined): Root | undefined {
  const module = run.module(run.directory);
  if (!module) return run.pending ? undefined : { ...emptyRoot(run.directory), undecided: new Set([""]), run };
  const calls = callGraph(run, module);
  if (run.pending) return undefined;
  const constraints = [...calls.keys()].flatMap(providerConstraints);
  const version =
    forcedVersion ??
    module.lockedProviderVersion ??
    newestAllowed(constraints, PROVIDER_RELEASES) ??
    newestAllowed(providerConstraints(module), PROVIDER_RELEASES) ??
    NEWEST_PROVIDER;
  const builder = new RootBuilder(run, version, modulesThatMatter(calls));
  builder.addModule(new ModuleInstance(run, module), false);
  if (run.pending) return undefined;
  const { objects, modules, undecided } = builder;
  const problems = [...[...calls.keys()].flatMap((it) => it.problems), ...run.problems];
  return { path: run.directory, objects, modules, problems, undecided, run };
}

/** Every local module that the root reaches, with those that it calls. */
function callGraph(run: Run, root: Module): Map<Module, Module[]> {
  const graph = new Map<Module, Module[]>([[root, []]]);
  for (const [module, called] of graph) {
    for (const call of module.calls.values()) {
      const directory = calledDirectory(module, call);
      const child = directory === undefined ? undefined : run.module(directory);
      if (!child) continue;
      called.push(child);
      if (!graph.has(child)) graph.set(child, []);
    }
  }
  return graph;
}

function modulesThatMatter(graph: ReadonlyMap<Module, readonly Module[]>): Set<Module> {
  const holdsResources = (module: Module): boolean =>
    module.problems.length > 0 || [...module.resources.keys()].some(isProviderType);
  const found = new Set([...graph.keys()].filter(holdsResources));
  for (let size = 0; size < found.size; ) {
    size = found.size;
    for (const [module, called] of graph) if (called.some((child) => found.has(child))) found.add(module);
  }
  return found;
}

class RootBuilder {
  readonly objects: Resource[] = [];
  readonly modules: ModuleInstance[] = [];
  readonly undecided = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly providerVersion: string,
    private readonly wanted: ReadonlySet<Module>,
  ) {}

  addModule(instance: ModuleInstance, dormant: boolean): void {
    const { module, prefix } = instance;
    this.modules.push(instance);
    if (module.problems.length > 0) this.undecided.add(withoutKeys(prefix));
    for (const [address, declaration] of module.resources) {
      if (!isProviderType(address)) continue;
      this.#bounded(prefix + address, declaration, () => this.#addResource(instance, address, declaration, dormant));
    }
    for (const [name, declaration] of module.calls) {
      const children = this.#bounded(`${prefix}module.${name}.`, declaration, () => this.#childrenOf(instance, name));
      for (const child of children ?? []) this.addModule(child.instance, dormant || child.dormant);
    }
  }

  #childrenOf(parent: ModuleInstance, name: string): { instance: ModuleInstance; dormant: boolean }[] {
    const [module, declaration] = [parent.calledModule(name), parent.module.calls.get(name)];
    const children = module && this.wanted.has(module) ? parent.children(name) : undefined;
    if (!module?.files.length || children?.repetition.instances.some((it) => it.repeatedBy)) {
      this.undecided.add(withoutKeys(`${parent.prefix}module.${name}.`));
    }
    if (!module || !children || !declaration) return [];
    if (this.modules.length + children.values.length > LIMITS.moduleInstances) {
      throw new LimitError(`the root module has more than ${LIMITS.moduleInstances} module instances`);
    }
    if (children.values.length > 0) return children.values.map((instance) => ({ instance, dormant: false }));
    const standIn = { key: undefined, scope: children.repetition.standIn() };
    return [
      {
        instance: new ModuleInstance(this.run, module, { parent, name, declaration, instance: standIn }),
        dormant: true,
      },
    ];
  }

  #addResource(module: ModuleInstance, address: string, declaration: Declaration, dormant: boolean): void {
    const { repetition, values } = module.resource(address, declaration);
    const add = (instance: Instance, body: MapValue, isDormant: boolean): void => {
      // Values share their parts, so a few lines can describe more than any rule could walk through.
      if (sizeOf(body) > LIMITS.objectValues) throw new LimitError(`it holds more than ${LIMITS.objectValues} values`);
      this.objects.push(this.#resource({ module, declaration, repetition, instance, body, dormant: isDormant }));
    };
    for (const [index, instance] of repetition.instances.entries()) {
      if (instance.repeatedBy) this.undecided.add(withoutKeys(module.prefix + address));
      add(instance, values[index] as MapValue, dormant);
    }
    if (values.length > 0) return;
    const scope = repetition.standIn();
    add({ key: undefined, scope }, evaluateResource(declaration, scope), true);
  }

  #resource({ module, declaration, repetition, instance, body: value, dormant }: Parts): Resource {
    const [type = "", label = ""] = declaration[0].node.labels.map((it) => it.value);
    const own = new Cursor(value);
    const isManifest = type === "kubernetes_manifest";
    const body = isManifest ? own.field("manifest") : own;
    return {
      form: isManifest ? "manifest" : "typed",
      address: `${module.prefix}${type}.${label}${keySuffix(instance)}`,
      body,
      kind: isManifest ? body.field("kind").string : kindOfType(type),
      apiVersion: isManifest ? body.field("apiVersion").string : undefined,
      blocks: [spanOf(declaration[0]), ...declaration.slice(1).map(spanOf)],
      type,
      label,
      arguments: own,
      declaration,
      module,
      providerVersion: this.providerVersion,
      key: instance.key,
      repetition: repetition.by,
      repeatedBy: instance.repeatedBy,
      dormant,
      assumed:
        repetition.assumed ??
        module.callers.map(({ parent, name }) => parent.children(name)?.repetition.assumed).findLast(Boolean),
    };
  }

  #bounded<T>(address: string, declaration: Declaration, work: () => T): T | undefined {
    const result = this.run.bounded(work);
    if (!(result instanceof LimitError)) return result;
    this.undecided.add(withoutKeys(address));
    this.run.problems.push(
      problemAt(spanOf(declaration[0]), `${address.replace(/\.$/, "")} was not checked: ${result.message}`),
    );
    return undefined;
  }
}

interface Parts {
  readonly module: ModuleInstance;
  readonly declaration: Declaration;
  readonly repetition: Repetition;
  readonly instance: Instance;
  readonly body: MapValue;
  readonly dormant: boolean;
}
