import { contains, type Span, textOf } from "../source/file.ts";
import { argumentOf, type Module, spanOf } from "./module.ts";
import { isProviderType, type ModuleInstance } from "./module-instance.ts";

/** Text that feeds an expression. */
export interface Input {
  readonly span: Span;
  /** The last argument of a module call on the way to it, or the call if it leaves the variable out. */
  readonly argument: Span | undefined;
}

const REFERENCE = /\b(var|local)\.([\w-]+)/g;

/** The locals, arguments, values and defaults that some text refers to, nearest first. */
export function inputsOf(instance: ModuleInstance, spans: readonly Span[]): Input[] {
  const queue = spans.map((span) => ({ instance, span, argument: undefined as Span | undefined }));
  const omissions: Input[] = [];
  const seen = new Set<string>();
  for (const { instance: current, span, argument } of queue) {
    const { module, caller } = current;
    for (const [reference, root, name = ""] of textOf(span).matchAll(REFERENCE)) {
      if (seen.has(current.prefix + reference)) continue;
      seen.add(current.prefix + reference);
      const given = root === "var" && caller ? argumentOf(caller.declaration, name) : undefined;
      const variable = module.variables.get(name);
      const fallback =
        (caller ? undefined : module.variableValues.get(name)) ?? (variable && argumentOf(variable, "default"));
      const own = root === "local" ? module.locals.get(name) : fallback;
      if (given && caller) queue.push({ instance: caller.parent, span: spanOf(given), argument: spanOf(given) });
      else if (own) queue.push({ instance: current, span: spanOf(own), argument });
      if (root === "var" && caller && !given)
        omissions.push({ span: spanOf(caller.declaration[0]), argument: spanOf(caller.declaration[0]) });
    }
  }
  return [...queue.slice(spans.length).map(({ span, argument }) => ({ span, argument })), ...omissions];
}

/** Whether a local or variable is used by nothing but `kubernetes_*` resources, where a review sees every effect. */
export function feedsOnlyKubernetes(module: Module, reference: string, seen: Set<string> = new Set()): boolean {
  if (seen.has(reference)) return true;
  seen.add(reference);
  const resources = [...module.resources].flatMap(([address, blocks]) =>
    isProviderType(address) ? blocks.map(spanOf) : [],
  );
  return module.files.every((file) =>
    [...file.text.matchAll(REFERENCE)].every(({ 0: found, index }) => {
      const use = file.span({ start: index, end: index });
      if (found !== reference || resources.some((block) => contains(block, use))) return true;
      const local = localAround(module, use);
      return local !== undefined && feedsOnlyKubernetes(module, local, seen);
    }),
  );
}

/** Such as `local.name`. */
export function localAround({ locals }: Module, span: Span): string | undefined {
  const name = [...locals].find(([, local]) => contains(spanOf(local), span))?.[0];
  return name && `local.${name}`;
}
