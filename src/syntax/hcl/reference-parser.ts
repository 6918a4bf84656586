/** Whether HashiCorp's own parser accepts the text. It takes 0.4 s to load, so it is loaded on first use. */
export async function referenceParserAccepts(text: string): Promise<boolean> {
  const { parse } = await import("@cdktf/hcl2json");
  return parse("main.tf", text).then(
    () => true,
    () => false,
  );
}
