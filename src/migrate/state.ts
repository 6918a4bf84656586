import * as v from "valibot";
import { InputError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { DEPRECATED_TYPES } from "../providers/kubernetes/deprecated-types.ts";
import { ParseError } from "../source/file.ts";
import { attributeOf } from "../syntax/hcl/query.ts";
import { Address } from "../terraform/address.ts";
import { ParseCache } from "../terraform/parse-cache.ts";

/** The objects of deprecated types in one state, by their address without keys. Nothing else is kept of it. */
export type State = ReadonlyMap<string, readonly { readonly address: Address; readonly id: string }[]>;

interface StateModule {
  readonly resources?: readonly v.InferOutput<typeof RESOURCE>[] | undefined;
  readonly child_modules?: readonly StateModule[] | undefined;
}

const RESOURCE = v.object({
  address: v.string(),
  mode: v.string(),
  type: v.string(),
  deposed_key: v.optional(v.string()),
  values: v.nullish(v.object({ id: v.optional(v.unknown()) })),
});
const MODULE: v.GenericSchema<StateModule> = v.object({
  resources: v.optional(v.array(RESOURCE)),
  child_modules: v.optional(v.array(v.lazy(() => MODULE))),
});
const SHOWN_STATE = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format_version: v.string(), values: v.object({ root_module: MODULE }) }),
);

/** No error quotes the text, which is full of secrets. */
export function parseState(text: string, name: string): State {
  const parsed = v.safeParse(SHOWN_STATE, text);
  if (!parsed.success)
    throw new InputError(
      `--state ${name} is not what \`terraform show -json\` prints for a state with resources in it`,
    );
  const modules = [parsed.output.values.root_module];
  for (const module of modules) modules.push(...(module.child_modules ?? []));
  const instances = modules
    .flatMap(({ resources = [] }) => resources)
    .filter(({ mode, type, deposed_key }) => mode === "managed" && DEPRECATED_TYPES.resource.has(type) && !deposed_key)
    .map(({ address: written, values }) => {
      const address = addressOf(written);
      if (!address?.resource || address.standsForAny || typeof values?.id !== "string")
        throw new InputError(`--state ${name} has no usable address and id for ${written}`);
      return { address, id: values.id };
    });
  return groupBy(instances, ({ address }) => String(address.block));
}

function addressOf(text: string): Address | undefined {
  const parsed = new ParseCache().hcl(`to = ${text}\n`);
  return parsed instanceof ParseError ? undefined : Address.ROOT.resolve(attributeOf(parsed.body, "to")?.value);
}
