import { readdirSync } from "node:fs";
import type { Settings } from "../src/config/settings.ts";
import type { Files, Fixture, Fixtures } from "./kit/fixture.ts";
import { refuseUnknownKeys } from "./kit/known-keys.ts";
import { layOut } from "./kit/layout.ts";
import { dedent, side } from "./kit/text.ts";
import { defaults } from "./versions.ts";

export type Texts = Readonly<Record<string, string>>;

/** A fixture on one provider and one Kubernetes version, with its files written out. */
export interface Case {
  readonly rule: string;
  /** The fixture's name, with the versions that are not the defaults. */
  readonly title: string;
  readonly fixture: Fixture;
  readonly base: Texts;
  readonly head: Texts;
  readonly provider: string;
  readonly kubernetes: string;
  readonly terraform: string;
  /** Undefined where the Kubernetes provider is the only one. */
  readonly helm: string | undefined;
  readonly settings: Settings;
}

const folder = new URL("../fixtures/rules/", import.meta.url);

export function rulesWithFixtures(): string[] {
  return readdirSync(folder).flatMap((name) => (name.endsWith(".ts") ? [name.slice(0, -".ts".length)] : []));
}

export async function loadCases(rule: string, newest: string = defaults.newest): Promise<Case[]> {
  const fixtures: Fixtures = (await import(new URL(`${rule}.ts`, folder).href)).default;
  for (const [name, fixture] of Object.entries(fixtures)) refuseUnknownKeys(`${rule}: ${name}`, fixture);
  return Object.entries(fixtures).flatMap(([name, fixture]) =>
    [fixture.provider ?? "newest"].flat().flatMap((wanted) =>
      [fixture.kubernetes ?? defaults.kubernetes].flat().map((kubernetes) => {
        const provider = wanted === "newest" ? newest : wanted;
        const versions = [
          wanted === "newest" ? "" : ` (provider ${provider})`,
          kubernetes === defaults.kubernetes ? "" : ` (Kubernetes ${kubernetes})`,
        ];
        return {
          rule,
          title: name + versions.join(""),
          fixture,
          base: oneSide(fixture, "<", fixture.base),
          head: oneSide(fixture, ">", fixture.head),
          provider,
          kubernetes,
          terraform: fixture.terraform ?? defaults.terraform,
          helm: /helm_release|kubectl_manifest/.test(JSON.stringify(fixture))
            ? (fixture.helm ?? defaults.helm)
            : undefined,
          settings: { kubernetesVersion: kubernetes, ...(!fixture.detectProvider && { providerVersion: provider }) },
        };
      }),
    ),
  );
}

export function hasFix({ fixture }: Case): boolean {
  return fixture.finds?.some(({ fix }) => fix) ?? false;
}

function oneSide(fixture: Fixture, marker: "<" | ">", own: Files | undefined): Texts {
  const shared = mapTexts(byPath(fixture.change), (source) => side(source, marker));
  const texts = { ...shared, ...byPath(own) };
  return fixture.verbatim ? texts : writeOut(texts);
}

function byPath(files: Files = {}): Texts {
  return typeof files === "string" ? { "main.tf": files } : files;
}

export function mapTexts(texts: Texts, change: (source: string, path: string) => string): Texts {
  return Object.fromEntries(Object.entries(texts).map(([path, source]) => [path, change(source, path)]));
}

const requiredProviders = `terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}
`;

export function writeOut(files: Files): Texts {
  const texts = mapTexts(byPath(files), (source, path) => {
    const body = /\.(tf|tfvars|hcl)$/.test(path) ? layOut(dedent(source), { indentHeredocs: true }) : dedent(source);
    return body && `${body}\n`;
  });
  // Terraform finds a provider's functions only where the provider is declared.
  const all = Object.values(texts).join();
  const undeclared = all.includes("provider::kubernetes::") && !all.includes("required_providers");
  return undeclared ? { ...texts, "versions.tf": requiredProviders } : texts;
}
