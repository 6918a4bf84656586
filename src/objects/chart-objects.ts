import { cached } from "../cached.ts";
import { templatesOf } from "../providers/helm/chart.ts";
import type { KubeObject, Release } from "./object.ts";
import { readPlainYaml } from "./plain-yaml.ts";
/** The objects that a local chart's files spell out, in `crds/` or in templates that are plain YAML. */
export const objectsOfChart: (release: Release) => readonly KubeObject[] = cached(
  ({ chart, module, body }: Release) => {
    const folders = body.field("skip_crds").boolean ? /(^|\/)templates\// : /(^|\/)(crds|templates)\//;
    return [...(chart?.files ?? [])].flatMap(([name, file]) => {
      const root = folders.test(name) ? readPlainYaml(file, module.run.parse) : undefined;
      return typeof root === "object" ? root.objects : [];
    });
  },
);

const HOLDS_DATA = /^kind:\s*["']?(PersistentVolumeClaim|CustomResourceDefinition|Namespace|PersistentVolume)\b/m;

/** The kinds that hold data among the templates of a local chart, which an uninstall deletes. */
export function dataInChart({ chart }: Release): { kind: string; isConditional: boolean }[] {
  return (chart ? templatesOf(chart) : []).flatMap(({ text }) =>
    text.split(/^---/m).flatMap((document) => {
      const kind = HOLDS_DATA.exec(document)?.[1];
      const isKept = document.includes("helm.sh/resource-policy") || document.includes("helm.sh/hook");
      return kind && !isKept ? { kind, isConditional: /\{\{-?\s*(if|range|with)\b/.test(text) } : [];
    }),
  );
}
