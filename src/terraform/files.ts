const CONFIGURATION = /\.(tf|tofu)(\.json)?$/;
const EDITOR_FILE = /^[.#]/;
const OVERRIDE = /(^|_)override\.(tf|tofu)(\.json)?$/;
const VARIABLES = /(^terraform|\.auto)\.tfvars(\.json)?$/;
const DATA = /\.(ya?ml|json|tpl|tftpl|tmpl|template)(\.\w+)?$/i;

const nameIn = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const isConfigurationFile = (path: string): boolean =>
  CONFIGURATION.test(path) && !EDITOR_FILE.test(nameIn(path));
export const isOverrideFile = (path: string): boolean => OVERRIDE.test(nameIn(path));
export const isVarFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);
/** Only those that Terraform loads without being told to. */
export const isAutoVarFile = (path: string): boolean => VARIABLES.test(nameIn(path));
export const isLockFile = (path: string): boolean => nameIn(path) === ".terraform.lock.hcl";

export function isModuleFile(path: string): boolean {
  return isConfigurationFile(path) || isAutoVarFile(path) || isLockFile(path);
}

/** A var file, or HCL that may be Terragrunt's. */
export function isInputFile(path: string): boolean {
  return (
    isVarFile(path) ||
    (path.endsWith(".hcl") && !isLockFile(path) && !/\.(tftest|tofutest|tflint|pkr)\.hcl$/.test(path))
  );
}

/** Whether the file holds Terraform's expressions, as opposed to data that an expression loads. */
export function isTerraformText(path: string): boolean {
  return isModuleFile(path) || isInputFile(path);
}

export const isHclFile = (path: string): boolean => isTerraformText(path) && !path.endsWith(".json");

/** The kinds of file that Terraform is used to decode. A change to one starts a search for what loads it. */
export function isDataFile(path: string): boolean {
  return DATA.test(nameIn(path)) && !isTerraformText(path);
}

/** A directory's module files, in the order in which they take effect. As in OpenTofu, x.tofu hides x.tf. */
export function moduleFiles(paths: readonly string[]): string[] {
  const hidden = new Set(
    paths.filter((path) => /\.tofu(\.json)?$/.test(path)).map((it) => it.replace(/\.tofu(?=\.json$|$)/, ".tf")),
  );
  const comesLate = (path: string): number => Number(isOverrideFile(path) || path.includes(".auto.tfvars"));
  return paths
    .filter((path) => isModuleFile(path) && !hidden.has(path))
    .sort()
    .sort((a, b) => comesLate(a) - comesLate(b));
}
