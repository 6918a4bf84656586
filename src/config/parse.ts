import { closest } from "fastest-levenshtein";
import * as v from "valibot";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { InputError } from "../errors.ts";
import type { Config } from "./config.ts";
import { withOverrides } from "./overrides.ts";
import { configSchema, environmentSchema, rulesSchema } from "./schema.ts";
import type { EnvironmentSettings } from "./settings.ts";

type Issue = v.InferIssue<typeof configSchema>;

export function parseConfig(text: string, path: string): Config {
  const lineCounter = new LineCounter();
  const refuse = (offset: number, cause: string): never => {
    throw new InputError(`${path}:${lineCounter.linePos(offset).line}: ${cause}`);
  };

  // The core schema keeps `off` a word, even under a %YAML 1.1 directive.
  const document = parseDocument(text, { schema: "core", lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) refuse(error.pos[0], error.code === "MULTIPLE_DOCS" ? "only one YAML document is allowed" : error.message);
  keepAsWritten(document);
  visit(document, {
    Scalar(_, { tag, range }) {
      if (tag?.startsWith("!"))
        refuse(range?.[0] ?? 0, "a glob that starts with ! needs quotes; YAML tags are not read");
    },
    Alias: (_, { range }) =>
      refuse(range?.[0] ?? 0, "a glob that starts with * needs quotes; YAML aliases are not read"),
  });

  const parsed = v.safeParse(configSchema, document.toJS() ?? {}, { abortEarly: true });
  if (!parsed.success) return refuse(offsetOf(document, parsed.issues[0]), describe(parsed.issues[0]));

  const { rules, ignore, environments, "resolve-threads": resolveThreads, ...rest } = parsed.output;
  return withOverrides(
    {
      ...(rules && { rules: rules as NonNullable<Config["rules"]> }),
      ...(ignore && { ignore }),
      ...(environments && {
        environments: Object.fromEntries(Object.entries(environments).map(([name, it]) => [name, environmentOf(it)])),
      }),
      ...(resolveThreads !== undefined && { resolveThreads }),
    },
    {
      failOn: rest["fail-on"],
      kubernetesVersion: rest["kubernetes-version"],
      providerVersion: rest["provider-version"],
    },
  );
}

function environmentOf(written: v.InferOutput<typeof environmentSchema>): EnvironmentSettings {
  const { "var-files": varFiles, "kubernetes-version": kubernetesVersion, variables, ...rest } = written;
  // JSON is what `-var` takes for a list or a map.
  const texts = Object.entries(variables ?? {}).map(([name, it]) => [
    name,
    typeof it === "string" ? it : JSON.stringify(it),
  ]);
  return {
    ...rest,
    ...(varFiles && { varFiles }),
    ...(kubernetesVersion && { kubernetesVersion }),
    variables: Object.fromEntries(texts),
  };
}

/** No setting is a number, and `1.30` must not become 1.3. A section whose entries are commented out is unset. */
function keepAsWritten(document: Document): void {
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "number") scalar.value = scalar.source;
    },
  });
  for (const section of ["rules", "ignore", "environments"]) {
    if (isMap(document.contents) && document.get(section) == null) document.delete(section);
  }
}

function keysOf(issue: Issue): unknown[] {
  return issue.path?.map(({ key }) => key) ?? [];
}

function offsetOf(document: Document, issue: Issue): number {
  const keys = keysOf(issue);
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))?.key
    : document.getIn(keys, true);
  return (isNode(node) && node.range?.[0]) || 0;
}

function describe(issue: Issue): string {
  const keys = keysOf(issue);
  // To valibot a list is an object with unknown keys.
  if (issue.expected === "never" && Array.isArray(issue.path?.at(-1)?.input)) {
    return `${keys.slice(0, -1).join(".") || "the file"} must be ${issue.message}`;
  }
  if (issue.expected !== "never") {
    const found = typeof issue.input === "string" ? `, not ${JSON.stringify(issue.input)}` : "";
    return `${keys.join(".") || "the file"} must be ${issue.message}${found}`;
  }
  const [noun, { entries }] =
    keys[0] === "rules" && keys.length > 1
      ? ["rule", rulesSchema]
      : ["key", keys.length > 1 ? environmentSchema : configSchema];
  const name = String(keys.at(-1));
  return `unknown ${noun} ${JSON.stringify(name)}; did you mean "${closest(name, Object.keys(entries))}"?`;
}
