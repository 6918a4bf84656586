import type { Expression } from "../syntax/hcl/ast.ts";
import { constantOf, stepsOf } from "../syntax/hcl/query.ts";
import { digest } from "../value/unknown.ts";

/** The key of an instance that stands for any, because its `count` or `for_each` is not known. */
export const ANY_INSTANCE = Symbol("any instance");

export type InstanceKey = string | number | typeof ANY_INSTANCE | undefined;

/** A module call, whose type is `module`, or a resource. */
export interface AddressStep {
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
}

/** A module or a resource as Terraform's state names it, such as `module.app["eu"].kubernetes_service_v1.web`. */
export class Address {
  static readonly ROOT: Address = new Address([]);
  #text: string | undefined;
  #block: Address | undefined;

  private constructor(readonly steps: readonly AddressStep[]) {}

  /** The address that a `moved`, `removed` or `import` block of this module writes. */
  resolve(expression: Expression | undefined, keyOf: (key: Expression) => unknown = constantOf): Address | undefined {
    const written = (expression && stepsOf(expression)) ?? [];
    const steps = [...this.steps];
    while (written.length > 0) {
      const [type, name] = written.splice(0, 2);
      if (typeof type !== "string" || typeof name !== "string") return undefined;
      const index = typeof written[0] === "object" ? (written.shift() as Expression) : undefined;
      const key = index && keyOf(index);
      steps.push({ type, name, key: typeof key === "string" || typeof key === "number" ? key : index && ANY_INSTANCE });
    }
    return steps.length > this.steps.length ? new Address(steps) : undefined;
  }

  child(type: string, name: string, key?: InstanceKey): Address {
    return new Address([...this.steps, { type, name, key }]);
  }

  /** Undefined for a module. */
  get resource(): AddressStep | undefined {
    const last = this.steps.at(-1);
    return last?.type === "module" ? undefined : last;
  }

  /** The module that holds it. */
  get parent(): Address {
    return new Address(this.steps.slice(0, -1));
  }

  /** From the root module down to this address. */
  get lineage(): Address[] {
    return this.steps.length === 0 ? [this] : [...this.parent.lineage, this];
  }

  /** Without instance keys. */
  get block(): Address {
    this.#block ??= new Address(this.steps.map((step) => ({ ...step, key: undefined })));
    return this.#block;
  }

  get standsForAny(): boolean {
    return this.steps.some(({ key }) => key === ANY_INSTANCE);
  }

  /** With another type or key in its last step. */
  with(change: Partial<AddressStep>): Address {
    return new Address(
      this.steps.map((step, index) => (index < this.steps.length - 1 ? step : { ...step, ...change })),
    );
  }

  /** Whether `other` is this address, one of its instances, or something inside it. */
  covers(other: Address): boolean {
    return this.steps.every((step, index) => {
      const theirs = other.steps[index];
      const takesAnyKey = step.key === undefined && index === this.steps.length - 1;
      return theirs !== undefined && isSameBlock(step, theirs) && (takesAnyKey || step.key === theirs.key);
    });
  }

  /** Whether the two can be one instance, where a key that is unknown or missing may be any. */
  mayBe(other: Address): boolean {
    const isOpen = ({ key }: AddressStep): boolean => key === undefined || key === ANY_INSTANCE;
    return (
      this.steps.length === other.steps.length &&
      this.steps.every((step, index) => {
        const theirs = other.steps[index] as AddressStep;
        return isSameBlock(step, theirs) && (step.key === theirs.key || isOpen(step) || isOpen(theirs));
      })
    );
  }

  /** Where a `moved` block takes this address. Undefined if the block is about something else. */
  moved(from: Address, to: Address): Address | undefined {
    if (!from.covers(this)) return undefined;
    const last = from.steps.length - 1;
    const carried = from.steps[last]?.key === undefined ? this.steps[last]?.key : undefined;
    // A move to one instance takes one instance, not all of them.
    if (carried !== undefined && to.steps.at(-1)?.key !== undefined) return undefined;
    const target = carried === undefined ? to : to.with({ key: carried });
    return new Address([...target.steps, ...this.steps.slice(last + 1)]);
  }

  toString(): string {
    this.#text ??= this.steps.map(({ type, name, key }) => `${type}.${name}${keySuffix(key)}`).join(".");
    return this.#text;
  }
}

function isSameBlock(a: AddressStep, b: AddressStep): boolean {
  return a.type === b.type && a.name === b.name;
}

function keySuffix(key: InstanceKey): string {
  if (key === ANY_INSTANCE) return "[*]";
  // `toset(split(…))` makes whole YAML documents the keys, and one may be a Secret.
  if (typeof key === "string" && key.includes("\n")) return `["(text ${digest(key).slice(0, 12)})"]`;
  return key === undefined ? "" : `[${JSON.stringify(key)}]`;
}
