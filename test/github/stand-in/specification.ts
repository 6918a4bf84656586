// Holds requests and the stand-in's answers against GitHub's own descriptions of its API.

import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";
import { schema as published } from "@octokit/graphql-schema";
import Ajv from "ajv";
import { buildClientSchema, executeSync, NoDeprecatedCustomRule, parse, specifiedRules, validate } from "graphql";
import type { Request } from "./index.ts";

const require = createRequire(import.meta.url);
const rest = require("@octokit/openapi/generated/api.github.com.json");
const schema = buildClientSchema(published.json, { assumeValid: true });
const ajv = new Ajv({ strict: false, validateFormats: false });
const coercing = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

/** An outdated comment has no line, although the description says that it is always a number. */
const NULL_IN_PRACTICE = /^answer(\[\])?\.line$/;

const resolved = (node) =>
  node?.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((it, key) => it[key], rest)
    : node;

/** Where `value` leaves `schema`. A field that the schema does not name counts too, which a validator would allow. */
function departures(value, reference, at: string, isPartial: boolean): string[] {
  const { oneOf, anyOf = oneOf, allOf, properties, items, required = [], ...own } = resolved(reference);
  if (value === null) return own.nullable || NULL_IN_PRACTICE.test(at) ? [] : [`${at} is null`];
  if (allOf) return allOf.flatMap((it) => departures(value, it, at, isPartial));
  if (anyOf && !properties) {
    const each = anyOf.map((it) => departures(value, it, at, isPartial));
    return each.some((it) => it.length === 0) ? [] : each[0];
  }
  const { type, enum: choices, maxLength, maxItems } = own;
  if (!ajv.validate({ type, enum: choices, maxLength, maxItems }, value)) return [`${at}: ${ajv.errorsText()}`];
  if (items) return value.flatMap((it) => departures(it, items, `${at}[]`, isPartial));
  if (!properties) return [];
  const given = Object.entries(value).filter(([, it]) => it !== undefined);
  return [
    ...(isPartial ? [] : required.filter((name) => !(name in value)).map((name) => `${at}.${name} is missing`)),
    ...given.flatMap(([name, it]) =>
      properties[name] ? departures(it, properties[name], `${at}.${name}`, isPartial) : [`${at}.${name} is unknown`],
    ),
  ];
}

/** With the fewest parameters first, since `/pulls/comments/1` also fits `/pulls/{number}/{anything}`. */
const routes = Object.entries(rest.paths)
  .sort(([a], [b]) => a.split("{").length - b.split("{").length)
  .map(([path, methods]) => ({
    methods,
    pattern: new RegExp(`^${path.replace(/(?<=git\/ref\/)\{ref\}/, ".+").replace(/\{[^}]+\}/g, "[^/]+")}$`),
  }));

function restDepartures({ line, url, body, reply }: Request): string[] {
  const [method, path] = line.split(" ");
  const operation = routes.find((it) => it.methods[method.toLowerCase()] && it.pattern.test(path))?.methods[
    method.toLowerCase()
  ];
  if (!operation || operation.deprecated) return ["no such operation"];
  const parameters = (operation.parameters ?? []).map(resolved);
  const schemaOf = (it) => resolved(it)?.content?.["application/json"]?.schema;
  const [asked, answered] = [operation.requestBody, reply && operation.responses[reply.status]];
  return [
    ...[...url.searchParams].flatMap(([name, value]) => {
      const parameter = parameters.find((it) => it.in === "query" && it.name === name);
      return parameter && coercing.validate(parameter.schema, value) ? [] : [`the parameter ${name}`];
    }),
    ...(asked ? departures(body, schemaOf(asked), "request", false) : []),
    ...(reply && !answered ? [`the status ${reply.status}`] : []),
    // The stand-in gives only the fields that matter here.
    ...(answered ? departures(reply.body, schemaOf(answered), "answer", true) : []),
  ];
}

export function departuresOf(request: Request): string[] {
  const found = request.line === "POST /graphql" ? graphqlDepartures(request) : restDepartures(request);
  return [...new Set(found)].map((it) => `${request.line}: ${it}`);
}

function graphqlDepartures({ body: { query, variables }, reply }: Request): string[] {
  const document = parse(query);
  const invalid = validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]);
  if (invalid.length > 0 || !reply) return invalid.map(({ message }) => message);
  // Run against the answer, the query gives it back only if it has just the fields asked for, with their types.
  const { data } = reply.body as { data: object };
  const run = executeSync({
    schema,
    document,
    rootValue: data,
    variableValues: variables,
    fieldResolver: (source, _arguments, _context, { path }) => source[path.key],
    typeResolver: () => "Blob",
  });
  if (run.errors) return run.errors.map(({ message }) => message);
  return isDeepStrictEqual(structuredClone(run.data), data) ? [] : ["the answer is not what the query asks for"];
}
