import { cached } from "../../cached.ts";
import { versionsOfKind } from "../../kubernetes/shapes.ts";
import type { Root } from "../../objects/root.ts";
import { valuesOf } from "../../providers/helm/values.ts";
import { textOf } from "../../source/file.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Cursor } from "../../value/cursor.ts";
import { unknown } from "../../value/unknown.ts";
import type { Unknown } from "../../value/value.ts";
import { asString, leavesOf } from "../../value/value.ts";
import type { Context } from "./check.ts";

/** Resources that make objects which their text does not show. */
const MAKER = /^(helm_release|kubectl_manifest|kustomization_resource|argocd_application|flux_\w+)\./;

/** The text of each block that may make any object: a release, a body that is unknown, or a call of a remote module. */
export const makersIn: (root: Root) => ReadonlyMap<string, string> = cached(({ modules, run, objects }: Root) => {
  const unread = new Set(objects.flatMap((it) => (it.kind ? [] : it.blockAddress)));
  const isMaker = ([address]: readonly [string, string]): boolean =>
    !/\bkubectl_manifest\./.test(address) || unread.has(address);
  const entries = modules.flatMap(({ module, address }) => {
    const remote = [...module.calls].filter(([, [{ node }]]) => !run?.called.has(node));
    const blocks = [
      ...[...module.resources].filter(([name]) => MAKER.test(name)),
      ...remote.map(([name, it]) => [`module.${name}`, it] as const),
    ];
    return blocks.map(
      ([name, [block]]) => [[String(address.block), name].filter(Boolean).join("."), textOf(spanOf(block))] as const,
    );
  });
  return new Map(entries.filter(isMaker));
});

/** The doubt that a release or remote module which this change adds or edits takes over what the change removes. */
export function changedMaker({ root, base }: Context, { value }: Cursor): Unknown | undefined {
  const [address] = [...makersIn(root)].find(([it, text]) => !base || makersIn(base).get(it) !== text) ?? [];
  return address && value ? unknown(address, `${address} may make what this change removes`, value.at) : undefined;
}

const customTexts = cached(({ objects }: Root) => {
  const custom = objects.filter((it) => it.form !== "typed" && versionsOfKind(it.kind ?? "").length === 0);
  return new Set(
    custom
      .flatMap(({ form, body }) => (form === "helm" ? valuesOf(body).known.map(({ place }) => place) : body))
      .flatMap(({ value }) => (value ? leavesOf(value) : []))
      .map((it) => (it.kind === "unknown" ? it.text : asString(it))),
  );
});

/** An operator may make or use an object whose name stands in a custom resource or in the values of a release, such as a certificate's Secret. */
export function isMentionedByCustom(root: Root, name: string): boolean {
  return customTexts(root).has(name);
}
