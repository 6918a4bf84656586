import type { Pair } from "../../changes/change.ts";
import type { Field } from "../../kubernetes/field.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { asSent, builtInShape } from "../../objects/sent/index.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** A manifest can take away only the fields that it once set, so what the server filled in stays and is in the way. */
export function leftoverDefaults({ base, head }: Pair<KubeObject>, release: string): Trap[] {
  const shape = builtInShape(head);
  if (!shape || head.form !== "manifest" || base.form !== "manifest" || !isKind(head, "Deployment", "StatefulSet"))
    return [];
  const isDeployment = head.kind === "Deployment";
  const [before, after] = [base, head].map((it) =>
    asSent(it, shape, release).get(isDeployment ? "spec.strategy" : "spec.updateStrategy"),
  ) as [Field, Field];
  const type = after.at("type");
  // A StatefulSet gets its default only where the type is left out too.
  const wasFilledIn = isDeployment
    ? before.at("type").or("RollingUpdate") === "RollingUpdate"
    : before.at("type").isUnset;
  const isLeft = wasFilledIn && before.at("rollingUpdate").isAbsent && after.at("rollingUpdate").isAbsent;
  if (!isLeft || type.text !== (isDeployment ? "Recreate" : "OnDelete")) return [];
  return [
    {
      problem: "leftover-default",
      place: type.place,
      title: "The server's own `rollingUpdate` is in the way",
      message: `The server filled in \`rollingUpdate\` when it created ${objectName(head)}, and does not allow it beside \`${type.text}\`. Terraform cannot remove a field that it never set, so the plan passes and the apply fails. Write \`rollingUpdate\` out and apply that, and switch in a later change that deletes it again.`,
    },
  ];
}
