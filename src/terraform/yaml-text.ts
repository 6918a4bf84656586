import type { Range, Span } from "../source/file.ts";
import { firstLineOf, ParseError } from "../source/file.ts";
import type { YamlNode } from "../syntax/yaml/parse.ts";
import { yamlValue } from "../syntax/yaml/to-value.ts";
import { varying } from "../value/input.ts";
import { sizeOf } from "../value/size.ts";
import { originOf, toText } from "../value/text.ts";
import { betweenHoles, unknownResult } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { assume, scalar } from "../value/value.ts";
import type { Call } from "./functions/arguments.ts";
import { cutFault, hasContent } from "./functions/documents.ts";
/** One document of a text that a provider reads as YAML. */
export interface TextDocument {
  /** Unknown if it does not parse. */
  readonly value: Value;
  /** Its `---`, or its first line. */
  readonly start: Span;
  readonly isBlank: boolean;
  readonly root: YamlNode | ParseError;
}

/** A string that a provider reads as YAML, such as `yaml_body`. */
export interface YamlText {
  /** The first document, which is all that the providers read. Null if there is none. */
  readonly value: Value;
  /** Empty where `yamlencode` made the text, or nothing is known of it. */
  readonly documents: readonly TextDocument[];
  /** Where a stretch of the text was written. */
  spanOf(range: Range): Span;
}

export function readYamlText(given: Value, call: Call): YamlText {
  const { at, assumed, variesWith } = given;
  const whole = (value: Value): Value => varying(assume(value, assumed), variesWith);
  const opaque = (value: Value): YamlText => ({ value: whole(value), documents: [], spanOf: () => at });
  if ("encodes" in given && given.encodes) return opaque(given.encodes);
  const source = toText(given);
  if (!source || (given.kind === "unknown" && betweenHoles(source.text).join("").trim() === "")) return opaque(given);
  const fault = cutFault(source, call);
  if (fault) return opaque(fault);

  const { run } = call.scope;
  run.spend(source.text.length >> 5);
  const spanOf = (range: Range): Span => originOf(source, range)?.span ?? at;
  const parsed = run.parse.yaml(source.text);
  const documents = (parsed instanceof ParseError ? [{ start: 0, root: parsed }] : parsed).map(
    (document): TextDocument => {
      const { start, root } = document;
      const value =
        root instanceof ParseError
          ? unknownResult("yaml", [given], at, given.kind === "unknown" ? undefined : "its YAML does not parse")
          : yamlValue(root, source, "kubernetes", at);
      run.spend(sizeOf(value));
      return { value, root, start: firstLineOf(spanOf({ start, end: start + 1 })), isBlank: !hasContent(document) };
    },
  );
  return { value: whole(documents[0]?.value ?? scalar(null, at)), documents, spanOf };
}

/** The first document with content that the providers do not read. */
export function laterDocument({ documents }: YamlText): TextDocument | undefined {
  return documents.slice(1).find(({ isBlank }) => !isBlank);
}
