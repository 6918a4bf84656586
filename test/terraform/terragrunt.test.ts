import { expect, test } from "vitest";
import { renderedByKubesnag } from "../../conformance/terragrunt.ts";

test("the sources and inputs that the conformance suite compares with terragrunt render", async () => {
  const lines = Object.entries(await renderedByKubesnag()).map(
    ([folder, it]) => `${folder}\n  ${JSON.stringify(it)}\n`,
  );
  await expect(lines.join("")).toMatchFileSnapshot("../../fixtures/terragrunt.txt");
});
