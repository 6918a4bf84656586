import { contains, type Span } from "../source/file.ts";
import type { Expression, ExpressionOf } from "../syntax/hcl/ast.ts";
import { outermost, varying } from "../value/input.ts";
import { checkLength } from "../value/text.ts";
import { failure, firstFailure, firstUnknown, inputIn, isFailure, unknownResult } from "../value/unknown.ts";
import { assume, scalar, type Value } from "../value/value.ts";
import { evaluate } from "./evaluate.ts";
import { isTerraformText } from "./files.ts";
import { NotEvaluable } from "./functions/arguments.ts";
import { functionNamed } from "./functions/index.ts";
import { checkCount } from "./run.ts";
import type { Scope } from "./scope.ts";

/** They hand on members as they are, each with the inputs that it has. Any other result varies with all that went in. */
const KEEPS_MEMBERS =
  /^(coalesce|coalescelist|concat|element|keys|length|lookup|merge|(non)?sensitive|one|reverse|slice|tolist|tomap|values)$/;

export function evaluateCall(call: ExpressionOf<"call">, scope: Scope): Value {
  const at = scope.file.span(call);
  if (call.name === "try") return evaluateTry(call.args, scope, at);
  const args = call.args.map((argument) => evaluate(argument, scope));
  if (call.name === "can" && args[0]) return varying(evaluateCan(args[0], at), inputIn(args[0]));
  const failed = args.find(isFailure);
  if (failed) return failed;
  const inputs = args.map((it) => (KEEPS_MEMBERS.test(call.name) && !call.spread ? it.variesWith : inputIn(it)));
  const result = varying(apply(call, args, scope, at) ?? unknownResult(`${call.name}()`, args, at), outermost(inputs));
  charge(result, scope);
  if (result.at !== at || result.kind === "list" || result.kind === "map") return result;
  return { ...result, call: { name: call.name, args: call.args.map((argument) => scope.file.span(argument)) } };
}

function apply(call: ExpressionOf<"call">, given: readonly Value[], scope: Scope, at: Span): Value | undefined {
  const last = given.at(-1);
  let args = given;
  if (call.spread) {
    if (last?.kind !== "list") return undefined;
    args = [...given.slice(0, -1), ...last.items.map((item) => assume(item, last.assumed))];
  }
  try {
    return (
      forSelector(call.name, args, scope, at) ?? (scope.functions ?? functionNamed)(call.name)?.(args, { at, scope })
    );
  } catch (error) {
    if (error instanceof NotEvaluable) return undefined;
    throw error;
  }
}

function forSelector(name: string, args: readonly Value[], { run: { selectors } }: Scope, at: Span): Value | undefined {
  if (name === "lookup") return selectors.lookup(args);
  const [options, subject] = name === "contains" ? args : [];
  return options?.kind === "list" && subject && selectors.isNoneOf(subject, options.items)
    ? scalar(false, at)
    : undefined;
}

/** A call pays for what it builds, which bounds memory along with time. */
function charge(result: Value, { run }: Scope): void {
  if (result.kind === "list" || result.kind === "map") {
    const count = result.kind === "list" ? result.items.length : result.fields.size;
    checkCount(count);
    run.spend(count);
  } else if (result.kind === "scalar" && typeof result.value === "string") {
    checkLength(result.value.length);
    run.spend((result.value.length >> 5) + (result.pieces?.length ?? 0));
  }
}

function evaluateTry(alternatives: readonly Expression[], scope: Scope, at: Span): Value {
  let passedOver: Value | undefined;
  for (const [index, alternative] of alternatives.entries()) {
    if (index < alternatives.length - 1) scope.run.selectors.mayFail(alternative);
    const value = evaluate(alternative, scope);
    const failed = caught(value, at);
    if (failed) passedOver = varying(failed, value.variesWith, passedOver?.variesWith);
    else if (value.kind !== "unknown") return varying(assume(value, passedOver?.assumed), passedOver?.variesWith);
    else return unknownResult("try()", [value, ...alternatives.slice(index + 1).map((it) => evaluate(it, scope))], at);
  }
  return passedOver ?? failure("try() has no arguments", at);
}

/** A decoder that failed outside the call has stopped Terraform before it gets here. */
function caught(value: Value, at: Span): Value | undefined {
  const failed = firstFailure(value);
  return failed?.fault && isTerraformText(failed.at.file.path) && !contains(at, failed.at) ? undefined : failed;
}

function evaluateCan(value: Value, at: Span): Value {
  const failed = caught(value, at);
  if (!failed && firstUnknown(value)) return unknownResult("can()", [value], at);
  return assume(scalar(!failed, at), (failed ?? value).assumed);
}
