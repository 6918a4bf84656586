import type { Span } from "../source/file.ts";
import { firstLineOf } from "../source/file.ts";
import { argumentOf, spanOf } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";
import { referencesIn } from "./references.ts";

/** Text that feeds an expression. */
export interface Feed {
  readonly span: Span;
  /** The last argument of a module call on the way to it, or the call if it leaves the variable out. */
  readonly argument: Span | undefined;
  /** The variable of the root module that it gives a value to, or would. */
  readonly variable?: string | undefined;
}

/** The locals, arguments, values and defaults that some text refers to, nearest first. */
export function feedsOf(instance: ModuleInstance, spans: readonly Span[]): Feed[] {
  const queue: (Feed & { instance: ModuleInstance })[] = spans.map((span) => ({ instance, span, argument: undefined }));
  const omissions: Feed[] = [];
  const seen = new Set<string>();
  for (const { instance: current, span, argument } of queue) {
    const { module, caller } = current;
    for (const { target } of referencesIn(module).within(span)) {
      const [root, name = ""] = target.split(".");
      if ((root !== "var" && root !== "local") || seen.has(current.prefix + target)) continue;
      seen.add(current.prefix + target);
      const given = root === "var" && caller ? argumentOf(caller.declaration, name) : undefined;
      const variable = module.variables.get(name);
      const own = root === "local" ? module.locals.get(name) : variable && argumentOf(variable, "default");
      const isOfRoot = root === "var" && !caller;
      const written =
        (isOfRoot ? current.run.assignment(name)?.span : undefined) ??
        (own && spanOf(own)) ??
        (variable && isOfRoot ? firstLineOf(spanOf(variable[0])) : undefined);
      if (given && caller) queue.push({ instance: caller.parent, span: spanOf(given), argument: spanOf(given) });
      else if (written)
        queue.push({ instance: current, span: written, argument, variable: isOfRoot ? name : undefined });
      if (root === "var" && caller && !given)
        omissions.push({ span: spanOf(caller.declaration[0]), argument: spanOf(caller.declaration[0]) });
    }
  }
  return [...queue.slice(spans.length), ...omissions];
}
