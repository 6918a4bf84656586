import * as v from "valibot";
import { checks } from "../checks/index.ts";
import { EXPECTED, FAIL_ON, KUBERNETES_VERSION, PROVIDER_VERSION } from "./config.ts";

const level = v.picklist(["error", "warning", "notice", "off"], "error, warning, notice or off");

function setting<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.ExactOptionalSchema<v.GenericSchema<v.InferOutput<Schema>>, undefined> {
  return v.exactOptional(v.pipe(schema, v.description(description)));
}

function version(pattern: RegExp, expected: string): v.GenericSchema<string> {
  return v.pipe(v.string(expected), v.regex(pattern, expected));
}

export const rulesSchema = v.strictObject(
  Object.fromEntries(checks.map(({ id, summary }) => [id, setting(level, summary)])),
  "a map from rule to severity",
);

const text = (what: string): v.GenericSchema<string> => v.pipe(v.string(what), v.nonEmpty(what));

export const environmentSchema = v.strictObject(
  {
    roots: setting(
      v.array(text("a glob"), "a list of globs"),
      "Globs of root modules and Terragrunt units. Default: all.",
    ),
    "var-files": setting(
      v.array(text("a path"), "a list of paths"),
      "Var files from the repository's top, where {root} is the root module's folder. The later one wins.",
    ),
    variables: setting(
      v.record(v.string(), v.unknown(), "a map from variable to value"),
      "Values that win over the var files.",
    ),
    workspace: setting(text("a name"), "The value of terraform.workspace."),
    "kubernetes-version": setting(
      version(KUBERNETES_VERSION, EXPECTED["kubernetes-version"]),
      "The version of this environment's cluster, as X.Y.",
    ),
  },
  "a map of settings",
);

/** The configuration file. Each message says what is expected, worded to follow "must be". */
export const configSchema = v.strictObject(
  {
    rules: setting(rulesSchema, "A severity, or off, for each rule to change."),
    ignore: setting(
      v.array(v.pipe(v.string("a glob"), v.nonEmpty("a glob")), "a list of globs"),
      "Globs of paths to leave out, from the repository's root.",
    ),
    "fail-on": setting(v.picklist(FAIL_ON, EXPECTED["fail-on"]), "The lowest severity that fails the run."),
    "kubernetes-version": setting(
      version(KUBERNETES_VERSION, EXPECTED["kubernetes-version"]),
      "The cluster's version, as X.Y.",
    ),
    "provider-version": setting(
      version(PROVIDER_VERSION, EXPECTED["provider-version"]),
      "The version of hashicorp/kubernetes, as X.Y.Z. It overrides lock files and constraints.",
    ),
    environments: setting(
      v.record(v.string(), environmentSchema, "a map from name to environment"),
      "The environments to review, by name. Var files and Terragrunt units are found without it.",
    ),
    "resolve-threads": setting(
      v.boolean("true or false"),
      "Resolve a comment's thread once its finding is fixed. Needs the contents: write permission.",
    ),
  },
  "a map of settings",
);
