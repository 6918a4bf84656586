import { cached } from "../../cached.ts";
import { LimitError } from "../../limits.ts";
import type { Resource } from "../../objects/object.ts";
import { stepsOf } from "../../syntax/hcl/query.ts";
import { evaluate } from "../../terraform/evaluate.ts";
import { isSensitiveVariable, spanOf } from "../../terraform/module.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import { referencesIn } from "../../terraform/references.ts";
import { Cursor, identifyingText, isSensitive } from "../../value/cursor.ts";
import type { Value } from "../../value/value.ts";
import { leavesOf } from "../../value/value.ts";

/** The attributes that their providers mark as sensitive, and that hold a secret. */
const SECRET_ATTRIBUTE =
  /^(random_password\.[\w-]+\.result|tls_private_key\.[\w-]+\.private_key_\w+|aws_iam_access_key\.[\w-]+\.secret|(data\.)?(aws_secretsmanager_secret_version\.[\w-]+\.secret_string|google_secret_manager_secret_version\.[\w-]+\.secret_data|azurerm_key_vault_secret\.[\w-]+\.value))$/;
/** A shorter text would turn up in other values by chance. */
const SHORTEST_PART = 6;

/**
 * Tells whether a place holds a secret itself. Terraform marks all that is computed from one, but a checksum or a
 * switch gives nothing away.
 */
export function secretTest(resource: Resource): (place: Cursor) => boolean {
  const instances = [resource.module, ...resource.module.callers.map(({ parent }) => parent)];
  const [variables, attributes] = [instances.flatMap(sensitiveTexts), instances.flatMap(secretAttributes)];
  return (place) => {
    const text = identifyingText(place);
    if (!text || place.boolean !== undefined) return false;
    if (attributes.some((it) => text.includes(it))) return true;
    if (variables.length === 0 || !place.lineage.some(isSensitive)) return false;
    const isPassedOn =
      isSensitive(place) && /^(base64encode\()?var(\.[\w-]+|\[[^\]]*\])+\)?$/.test(place.written ?? "");
    return isPassedOn || variables.some((it) => (it.length < SHORTEST_PART ? text === it : text.includes(it)));
  };
}

const sensitiveTexts = cached((instance: ModuleInstance): string[] =>
  [...instance.module.variables].flatMap(([name, declaration]) => {
    if (!isSensitiveVariable(declaration)) return [];
    return textsOf(instance, () => instance.resolve(["var", name], spanOf(declaration[0]))[1]);
  }),
);

/** The holes that stand for them. */
const secretAttributes = cached((instance: ModuleInstance): string[] => {
  const { module } = instance;
  const mayHaveAny = module.blocks.some(
    ({ node }) => /secret|password|_key$/.test(node.labels[0]?.value ?? "") && /^(resource|data)$/.test(node.name),
  );
  const sites = mayHaveAny ? referencesIn(module).sites : [];
  return sites.flatMap(({ node, holder }) => {
    const steps = node.kind === "member" ? stepsOf(node)?.filter((it) => typeof it === "string") : undefined;
    return SECRET_ATTRIBUTE.test(steps?.join(".") ?? "")
      ? textsOf(instance, () => evaluate(node, instance.scopeIn(holder.file)))
      : [];
  });
});

function textsOf({ run }: ModuleInstance, work: () => Value): string[] {
  const value = run.bounded(work);
  return value instanceof LimitError ? [] : leavesOf(value).flatMap((it) => identifyingText(new Cursor(it)) || []);
}
