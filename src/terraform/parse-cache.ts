import { ParseError } from "../source/file.ts";
import type { Expression, HclFile } from "../syntax/hcl/ast.ts";
import { parseHcl, parseTemplateFile } from "../syntax/hcl/parse.ts";
import { parseYaml, type YamlDocument } from "../syntax/yaml/parse.ts";
import { parseJsonConfiguration, parseJsonVariables } from "./json-syntax.ts";

/** Parses each text once, so that base, head and every tried fix share the files that they have in common. */
export class ParseCache {
  readonly hcl: (text: string) => HclFile | ParseError = memoised(parseHcl);
  readonly json: (text: string) => HclFile | ParseError = memoised(parseJsonConfiguration);
  readonly jsonVariables: (text: string) => HclFile | ParseError = memoised(parseJsonVariables);
  readonly template: (text: string) => Expression | ParseError = memoised(parseTemplateFile);
  readonly yaml: (text: string) => YamlDocument[] | ParseError = memoised(parseYaml);
}

function memoised<T>(parse: (text: string) => T): (text: string) => T | ParseError {
  const results = new Map<string, T | ParseError>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      try {
        result = parse(text);
      } catch (error) {
        if (!(error instanceof ParseError)) throw error;
        result = error;
      }
      results.set(text, result);
    }
    return result;
  };
}
