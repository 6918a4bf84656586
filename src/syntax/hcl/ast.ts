import type { Range } from "../../source/file.ts";

// Nodes hold offsets and no path, so that base and head can share one parse of an unchanged file.

export interface HclFile {
  readonly body: Body;
  readonly comments: readonly Range[];
  /** Every `name = value`, in bodies and objects alike, by the position of its `=`. */
  readonly assignments: readonly Assignment[];
}

export interface Assignment {
  readonly keyEnd: number;
  readonly equals: number;
  readonly value: Expression;
}

/** A block's body runs from its opening to its closing brace. */
export interface Body extends Range {
  readonly items: readonly (Attribute | Block)[];
}

export interface Attribute extends Range {
  readonly kind: "attribute";
  readonly name: string;
  readonly value: Expression;
}

export interface Block extends Range {
  readonly kind: "block";
  readonly name: string;
  readonly labels: readonly Label[];
  readonly body: Body;
}

export interface Label extends Range {
  readonly value: string;
}

export interface ObjectItem extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

export interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export type Expression = Range &
  (
    | { readonly kind: "literal"; readonly value: string | number | boolean | null }
    | { readonly kind: "template"; readonly parts: readonly TemplatePart[]; readonly heredoc: boolean }
    | { readonly kind: "variable"; readonly name: string }
    | { readonly kind: "member"; readonly target: Expression; readonly name: string }
    | { readonly kind: "index"; readonly target: Expression; readonly key: Expression }
    /** `each` is evaluated for every item, which it names as the variable SPLAT_ITEM. */
    | { readonly kind: "splat"; readonly target: Expression; readonly each: Expression }
    | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[]; readonly spread: boolean }
    | { readonly kind: "tuple"; readonly items: readonly Expression[] }
    | { readonly kind: "object"; readonly items: readonly ObjectItem[] }
    | (Loop & {
        readonly kind: "for";
        /** Present when the result is a map. */
        readonly key: Expression | undefined;
        readonly value: Expression;
        readonly grouped: boolean;
        readonly filter: Expression | undefined;
      })
    | { readonly kind: "parentheses"; readonly inner: Expression }
    | { readonly kind: "unary"; readonly operator: "-" | "!"; readonly operand: Expression }
    | {
        readonly kind: "binary";
        readonly operator: BinaryOperator;
        readonly left: Expression;
        readonly right: Expression;
      }
    | {
        readonly kind: "conditional";
        readonly condition: Expression;
        readonly whenTrue: Expression;
        readonly whenFalse: Expression;
      }
  );

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export const SPLAT_ITEM = "*";

/** At most one line. It stands in the source letter for letter when its value is as long as its range. */
export interface TemplateText extends Range {
  readonly kind: "text";
  readonly value: string;
}

export type TemplatePart =
  | TemplateText
  | (Range & { readonly kind: "interpolation"; readonly value: Expression })
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly whenTrue: readonly TemplatePart[];
      readonly whenFalse: readonly TemplatePart[];
    }
  | (Loop & { readonly kind: "for"; readonly body: readonly TemplatePart[] });
