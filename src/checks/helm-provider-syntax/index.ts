import { rewrite } from "../../edit/intent.ts";
import { hasProviderBlock, providerArgument, providerBlockOf } from "../../objects/clusters.ts";
import type { Release } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { helmSource } from "../../providers/helm/provider.ts";
import { settingsOf } from "../../providers/helm/settings.ts";
import { firstLineOf } from "../../source/file.ts";
import type { Block } from "../../syntax/hcl/ast.ts";
import { constantOf } from "../../syntax/hcl/query.ts";
import type { Located } from "../../terraform/module.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Site } from "../../terraform/references.ts";
import { memberName, referencesIn } from "../../terraform/references.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Check, Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { blocksToList, blockToObject } from "./rewrite.ts";

const LISTS = ["set", "set_list", "set_sensitive"];
const PROVIDER_BLOCKS = /^(kubernetes|registry|experiments)$/;

/** Text that only the other major version takes. */
interface Slip extends Pick<Trap, "problem" | "place" | "at" | "fixes"> {
  /** What this version wants, as a clause. */
  readonly wanted: string;
  /** By default `terraform validate` fails. */
  readonly harm?: string;
}

export const helmProviderSyntax: Check<Release> = {
  id: "helm-provider-syntax",
  severity: "error",
  summary: "Syntax of Helm provider 2 on provider 3, or the reverse",
  forms: ["helm"],
  evidence: [helmSource("docs/guides/v3-upgrade-guide.md")],
  proofs: ["to-list", "to-object", "drop-index", "list-on-2"],
  includesDormant: true,
  inspect(release) {
    const by = release.providerChosenBy;
    // Without any constraint or provider block, a caller elsewhere chooses the version.
    if (by === "nothing" && !hasProviderBlock(release)) return [];
    const [isThree, isCertain] = [providerAtLeast(release, "3.0"), by === "lock" || by === "bound"];
    const version = isCertain
      ? `This root module has Helm provider ${isThree ? 3 : 2}`
      : "No lock file or upper bound holds the Helm provider here, so a fresh `terraform init` takes version 3";
    return (isThree ? slipsOnThree(release) : slipsOnTwo(release)).map(
      ({ wanted, harm, fixes = [], ...slip }): Trap => ({
        ...slip,
        severity: isCertain ? "error" : "warning",
        stopsPlan: isCertain && !harm,
        assumed: undefined,
        isDiscreet: true,
        isOfAnyValue: true,
        title: `This is the syntax of Helm provider ${isThree ? 2 : 3}`,
        message: `${version}, where ${wanted}. ${harm ?? "`terraform validate` fails for the whole root module."}${isCertain ? "" : " Rewrite it and require `>= 3.0.0`, or require `< 3.0.0`."}`,
        // While the constraint allows both, the new syntax would break whoever still has version 2.
        fixes: isCertain ? fixes : [],
      }),
    );
  },
};

function slipsOnThree(release: Release): Slip[] {
  const { body } = release;
  const lists = LISTS.map((it) => body.field(it))
    .filter((it) => it.isBlock)
    .map(
      (place): Slip => ({
        problem: "blocks",
        place,
        wanted: `\`${place.step}\` is a list of objects, and no block`,
        fixes: remedy("to-list", `Write \`${place.step}\` as a list`, blocksToList(release, place)),
      }),
    );
  const postrender = release.declaration.flatMap((it) => asObjects(it, /^postrender$/, body.field("postrender")));
  const provider = providerBlockOf(release);
  return [
    ...lists,
    ...postrender,
    ...(provider ? asObjects(provider, PROVIDER_BLOCKS, body) : []),
    ...indexedMetadata(release),
  ];
}

function asObjects({ file, node }: Located<Block>, names: RegExp, place: Cursor): Slip[] {
  return node.body.items.flatMap((item): Slip[] => {
    const name = item.kind === "block" && item.name === "dynamic" ? (item.labels[0]?.value ?? "") : item.name;
    if (item.kind !== "block" || !names.test(name)) return [];
    const isRegistry = name === "registry";
    return [
      {
        problem: name,
        place,
        at: firstLineOf(file.span(item)),
        wanted: isRegistry
          ? "the list `registries` takes the place of `registry` blocks"
          : `\`${name}\` is an object, and no block`,
        fixes: isRegistry
          ? []
          : remedy(
              "to-object",
              `Write \`${name}\` as an object`,
              blockToObject({ file, node: item }, place.hasKey ? place : undefined),
            ),
      },
    ];
  });
}

function indexedMetadata({ module, type, label, body }: Release): Slip[] {
  return referencesIn(module.module)
    .to(`${type}.${label}`)
    .flatMap(({ site }): Slip[] => {
      const member = site.parent?.node.kind === "index" ? site.parent.parent : site.parent;
      const index = member?.parent?.node;
      if (!member || memberName(member) !== "metadata" || index?.kind !== "index" || constantOf(index.key) !== 0)
        return [];
      if (isTried(member)) return [];
      const { file } = site.holder;
      return [
        {
          problem: "metadata",
          place: body.field("metadata"),
          at: file.span(index),
          wanted: "`metadata` is an object, and no list",
          harm: "Terraform fails with `Invalid index`, at times only in the apply.",
          fixes: remedy("drop-index", "Drop the index", [
            rewrite(file.span({ start: member.node.end, end: index.end }), ""),
          ]),
        },
      ];
    });
}

/** `try` is how a module supports both versions. */
function isTried(site: Site | undefined): boolean {
  return (
    site !== undefined && ((site.node.kind === "call" && /^(try|can)$/.test(site.node.name)) || isTried(site.parent))
  );
}

function slipsOnTwo(release: Release): Slip[] {
  const { body } = release;
  const isArgument = (place: Cursor): boolean =>
    place.entry?.form === "attribute" &&
    place.entry.style === "hcl-body" &&
    !place.entry.span.file.path.endsWith(".json");
  const objects = [...LISTS, "postrender"].map((it) => body.field(it)).filter(isArgument);
  const provider = providerArgument(release, "kubernetes");
  const literal = settingsOf(body).filter(({ type }) => type.string === "literal");
  const unset = release.dormant
    ? []
    : settingsOf(body).filter(({ value }) => value.hasKey && value.isAbsent && !value.assumed);
  const harm = "The plan fails for the whole root module.";
  return [
    ...objects.map((place) => ({ problem: "argument", place, wanted: `\`${place.step}\` is a block` })),
    ...[body.field("set_wo")]
      .filter((it) => it.hasKey)
      .map((place) => ({ problem: "argument", place, wanted: "there is no `set_wo`" })),
    ...(provider && !provider.file.path.endsWith(".json")
      ? [{ problem: "kubernetes", place: body, at: firstLineOf(spanOf(provider)), wanted: "`kubernetes` is a block" }]
      : []),
    ...literal.map(({ type }) => ({ problem: "literal", place: type, wanted: "there is no type `literal`", harm })),
    ...unset.map(({ value }) => ({ problem: "null", place: value, wanted: "`value` cannot be null", harm })),
  ];
}
