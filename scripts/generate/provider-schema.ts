import { join } from "node:path";
import { writeTexts } from "../../conformance/lab/files.ts";
import { install, programsOf } from "../../conformance/lab/packages.ts";
import { run } from "../../conformance/lab/processes.ts";
import { terraformrcFor } from "../../conformance/lab/terraform.ts";
import { defaults } from "../../conformance/versions.ts";
import { dumpOf } from "./cache.ts";

/** A block of `terraform providers schema -json`. */
export interface Block {
  readonly attributes?: Readonly<Record<string, Attribute>>;
  readonly block_types?: Readonly<Record<string, NestedBlock>>;
}

export interface Attribute {
  /** Such as `"string"` or `["set", "string"]`. */
  readonly type?: unknown;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly required?: boolean;
}

export interface NestedBlock {
  readonly block: Block;
  readonly nesting_mode?: string;
  readonly max_items?: number;
  readonly min_items?: number;
}

export type ResourceSchemas = Readonly<Record<string, { readonly block: Block }>>;

export function schemasOf(version: string): Promise<ResourceSchemas> {
  return dumpOf("terraform-provider-kubernetes", version, async (cwd) => {
    await install("terraform", defaults.terraform);
    await writeTexts(cwd, {
      ".terraformrc": terraformrcFor({ provider: version, helm: undefined }),
      "main.tf": 'provider "kubernetes" {}\n',
    });
    const terraform = join(programsOf("terraform", defaults.terraform), "terraform");
    const env = { HOME: cwd, TMPDIR: cwd, CHECKPOINT_DISABLE: "1" };
    const { code, stdout, stderr } = await run(terraform, ["providers", "schema", "-json"], { cwd, env });
    if (code !== 0) throw new Error(`Provider ${version} gave no schema: ${stderr}`);
    const { provider_schemas } = JSON.parse(stdout);
    return provider_schemas["registry.terraform.io/hashicorp/kubernetes"].resource_schemas;
  });
}
