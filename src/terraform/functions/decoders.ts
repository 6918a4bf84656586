import { ParseError, type Span } from "../../source/file.ts";
import { problemAt } from "../../source/problem.ts";
import type { Dialect } from "../../syntax/yaml/scalars.ts";
import { yamlValue } from "../../syntax/yaml/to-value.ts";
import { sizeOf } from "../../value/size.ts";
import { originOf, type Text } from "../../value/text.ts";
import { betweenHoles, failure, unknownResult } from "../../value/unknown.ts";
import { assume, isNull, list, type Value } from "../../value/value.ts";
import { type Call, type FunctionTable, required, type TerraformFunction, textArgument } from "./arguments.ts";
import { documentFault } from "./documents.ts";

function decodable(argument: Value): Text {
  const source = textArgument(argument);
  required(argument.kind === "scalar" || betweenHoles(source.text).join("").trim() !== "");
  return source;
}

function decodeAll(argument: Value, dialect: Dialect, call: Call): Value[] {
  const source = decodable(argument);
  const { run } = call.scope;
  run.spend(source.text.length >> 5);
  const documents = run.parse.yaml(source.text);
  return (documents instanceof ParseError ? [{ root: documents }] : documents).map(({ root }) => {
    const value =
      root instanceof ParseError
        ? undecodable(argument, source, root, call)
        : yamlValue(root, source, dialect, call.at);
    run.spend(sizeOf(value));
    return value;
  });
}

function spanAt(source: Text, offset: number, { at }: Call): Span {
  return originOf(source, { start: offset, end: offset })?.span ?? at;
}

function undecodable(argument: Value, source: Text, error: ParseError, call: Call): Value {
  // With a hole in it, the text may well be right once the hole is filled.
  if (argument.kind === "unknown") return unknownResult("yamldecode()", [argument], call.at);
  const at = spanAt(source, error.offset, call);
  call.scope.run.problems.push(problemAt(at, `cannot be read as YAML: ${error.message}`));
  return unknownResult("yamldecode()", [argument], call.at, `${at.file.path} cannot be read as YAML`);
}

function decodeOne(dialect: Dialect): TerraformFunction {
  return ([given], call) => {
    const argument = required(given);
    if ((argument.kind === "scalar" || argument.kind === "unknown") && argument.encodes) return argument.encodes;
    const faulty = documentFault(decodable(argument), dialect, call);
    if (faulty) return faulty;
    const documents = decodeAll(argument, dialect, call);
    const first = dialect === "kubernetes" ? documents.find((it) => !isNull(it)) : documents[0];
    return first ?? assume(failure("the text holds no YAML document", call.at), argument.assumed);
  };
}

export const decoderFunctions: FunctionTable = {
  jsondecode: (args, call) => {
    // JSON is read by the YAML parser, for its positions, but must still be JSON.
    const [argument] = args;
    if (argument?.kind === "scalar" && !isJson(String(argument.value))) return failure("the text is not JSON", call.at);
    return decodeOne("terraform")(args, call);
  },
  manifest_decode: decodeOne("kubernetes"),
  manifest_decode_multi: ([argument], call) => {
    const documents = decodeAll(required(argument), "kubernetes", call);
    return list(
      documents.filter((document) => !isNull(document)),
      call.at,
    );
  },
  yamldecode: decodeOne("terraform"),
};

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
