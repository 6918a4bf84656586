import { groupBy } from "../../group-by.ts";
import { formOf } from "../../objects/forms.ts";
import type { KubeObject, Release, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { SourceFile, type Span, textOf } from "../../source/file.ts";
import type { Run } from "../../terraform/run.ts";
import { leavesOf } from "../../value/value.ts";
import { Literals, literalSpans } from "./literals.ts";
import { IN_DOCUMENT } from "./paths.ts";
import { yamlSecretValues } from "./yaml-values.ts";

/** All else in a Secret counts as a value, so that a misspelt field is hidden too. */
const PUBLIC_FIELD =
  /^(apiVersion|kind|metadata|type|immutable|force|field_manager|timeouts|wait_for_service_account_token|\w+_revision)$/;
const INTERPOLATION = /[$%]\{[^}]*\}/g;

/** Every stretch of text that holds a literal value of one of these Secrets, or of one in a file that they load. */
export function secretSpans(objects: readonly KubeObject[]): Span[] {
  const byRun = groupBy(objects, (it) => (isResource(it) ? it.module.run : it.blocks[0].file));
  return [...byRun].flatMap(([source, own]) => {
    const secrets = own.filter(maySecret);
    const files = source instanceof SourceFile ? [source] : filesRead(source);
    const inFiles = files.flatMap((file) => yamlSecretValues(file.span({ start: 0, end: file.text.length })));
    const interpolated = inFiles.flatMap((span) => textOf(span).match(INTERPOLATION) ?? []);
    const literals = new Literals(new Set(interpolated.flatMap((text) => text.match(/[a-z_][\w-]*/gi) ?? [])));
    for (const secret of secrets) if (isResource(secret)) followFields(secret, literals);
    const settings = own.flatMap((it) => (it.form === "helm" ? secretSettings(it, literals) : []));
    return [...inFiles, ...literals.find(), ...secrets.flatMap(evaluatedSpans), ...settings].filter(holdsLiteral);
  });
}

/** A manifest that does not decode may be one too. */
function maySecret({ kind = "Secret" }: KubeObject): boolean {
  return kind === "Secret" || kind === "SecretV1Data";
}

function filesRead({ reads, snapshot }: Run): SourceFile[] {
  return [...reads].map((path) => snapshot.get(path)).filter((it) => it instanceof SourceFile);
}

function fieldsOf(secret: KubeObject): string[] {
  const written = secret.kind ? secret.body.fields().map(({ step }) => String(step)) : [];
  return [...new Set([...Object.keys(formOf(secret).secretMaps), ...written])].filter((it) => !PUBLIC_FIELD.test(it));
}

function followFields(secret: Resource, literals: Literals): void {
  const { module, declaration } = secret;
  // A decoded document is searched as a whole, by way of the fields that are spelt right.
  const isInTerraform = (name: string): boolean => !secret.body.field(name).entry?.style?.startsWith("yaml");
  for (const name of fieldsOf(secret).filter((it) => it in formOf(secret).secretMaps || isInTerraform(it))) {
    const [argument = "", ...path] = secret.body.field(name).path.map(String);
    literals.addArgument(module, declaration, argument, secret.form === "kubectl" ? IN_DOCUMENT : path);
  }
}

/** What a release sets in secret. */
function secretSettings({ module, declaration, body }: Release, literals: Literals): Span[] {
  return ["set_sensitive", "set_wo"].flatMap((name) => {
    literals.addArgument(module, declaration, name, [undefined, "value"]);
    const inBlocks = body.field(name).isBlock ? body.select(`${name}.*.value`) : [];
    for (const { entry } of inBlocks) if (entry) literals.addWritten(module, entry.value);
    return body.select(`${name}.*.value`).flatMap(({ value }) => (value ? literalSpans(value) : []));
  });
}

/** Evaluation also sees through aliases, decoded files of values and the outputs of modules. */
function evaluatedSpans(secret: KubeObject): Span[] {
  const values = fieldsOf(secret).flatMap((name) => secret.body.field(name).value ?? []);
  return values.flatMap(leavesOf).flatMap(literalSpans);
}

function holdsLiteral(span: Span): boolean {
  return /[^\s"',]/.test(textOf(span).replace(/\$\{[\w.\s[\]()-]*\}/g, ""));
}
