import { groupBy } from "../../group-by.ts";
import type { KubeObject, Resource } from "../../kubernetes/object.ts";
import { SourceFile, type Span, textOf } from "../../source/file.ts";
import { isModuleFile } from "../../terraform/files.ts";
import type { Run } from "../../terraform/run.ts";
import { childrenOf, type Value } from "../../value/value.ts";
import { Literals } from "./literals.ts";
import { yamlSecretValues } from "./yaml-values.ts";

const TYPED_FIELDS = ["data", "binary_data", "data_wo", "binary_data_wo"];
const MANIFEST_FIELDS = ["data", "stringData"];
const INTERPOLATION = /[$%]\{[^}]*\}/g;

/** Every stretch of text that holds a literal value of one of these Secrets, or of one in a file that they load. */
export function secretSpans(objects: readonly KubeObject[]): Span[] {
  const byRun = groupBy(objects, (it) => (it.form === "yaml" ? it.blocks[0].file : it.module.run));
  return [...byRun].flatMap(([source, own]) => {
    const secrets = own.filter(maySecret);
    const files = source instanceof SourceFile ? [source] : filesRead(source);
    const inFiles = files.flatMap((file) => yamlSecretValues(file.span({ start: 0, end: file.text.length })));
    const interpolated = inFiles.flatMap((span) => textOf(span).match(INTERPOLATION) ?? []);
    const literals = new Literals(new Set(interpolated.flatMap((text) => text.match(/[a-z_][\w-]*/gi) ?? [])));
    for (const secret of secrets) if (secret.form !== "yaml") followFields(secret, literals);
    return [...inFiles, ...literals.find(), ...secrets.flatMap(evaluatedSpans)].filter(holdsLiteral);
  });
}

/** A manifest that does not decode may be one too. */
function maySecret({ form, kind }: KubeObject): boolean {
  return form === "typed" ? kind === "Secret" || kind === "SecretV1Data" : (kind ?? "Secret") === "Secret";
}

function filesRead({ reads, snapshot }: Run): SourceFile[] {
  return [...reads].map((path) => snapshot.get(path)).filter((it) => it instanceof SourceFile);
}

function fieldsOf({ form }: KubeObject): readonly string[] {
  return form === "typed" ? TYPED_FIELDS : MANIFEST_FIELDS;
}

function followFields(secret: Resource, literals: Literals): void {
  const { module, declaration } = secret;
  for (const name of fieldsOf(secret)) {
    if (secret.form === "typed") literals.addArgument(module, declaration, name, []);
    else literals.addArgument(module, declaration, "manifest", [name]);
  }
}

/** Evaluation also sees through aliases, decoded files of values and the outputs of modules. */
function evaluatedSpans(secret: KubeObject): Span[] {
  const values = fieldsOf(secret).flatMap((name) => secret.body.field(name).value ?? []);
  return values.flatMap(childrenOf).flatMap(spansOf);
}

function spansOf(value: Value): Span[] {
  if (value.kind !== "scalar" || value.value === null || value.call) return [];
  const isWrittenOut = !isModuleFile(value.at.file.path) || /^("[^$%]*"$|<<|\d)/.test(textOf(value.at));
  return isWrittenOut ? [value.at] : [];
}

function holdsLiteral(span: Span): boolean {
  return /[^\s"',]/.test(textOf(span).replace(/\$\{[\w.\s[\]()-]*\}/g, ""));
}
