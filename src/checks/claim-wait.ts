import { changeTo } from "../changes/change.ts";
import { set } from "../edit/intent.ts";
import { nameOf } from "../objects/identity.ts";
import type { TypedResource } from "../objects/object.ts";
import { isKind, isUnset } from "../objects/object.ts";
import { directoryOfRoot } from "../objects/relations/directory.ts";
import { dependentsOf } from "../objects/relations/order.ts";
import { classOfClaim, usersOfClaim, volumeOfClaim } from "../objects/relations/storage.ts";
import { isImported } from "../objects/root.ts";
import { api } from "../objects/view.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import type { Check } from "./support/check.ts";
import { makersIn } from "./support/makers.ts";
import { remedy } from "./support/remedy.ts";
import { objectName, shown } from "./support/wording.ts";

export const claimWait: Check<TypedResource> = {
  id: "claim-wait",
  severity: "error",
  summary: "A claim that waits for a Pod that waits for the claim",
  forms: ["typed"],
  evidence: [providerSource("kubernetes/resource_kubernetes_persistent_volume_claim_v1.go")],
  proofs: ["no-wait", "no-pod"],

  *inspect(object, { root, changes }) {
    const place = object.body.field("wait_until_bound");
    const claim = isKind(object, "PersistentVolumeClaim") ? directoryOfRoot(root).of(object) : undefined;
    // Only a create waits.
    if (!claim || (!place.isAbsent && place.boolean !== true) || changeTo(object, changes)?.fate === "updated") return;
    const storageClass = classOfClaim(root, object);
    const mode = storageClass && api(storageClass).get("volumeBindingMode");
    const isBoundAtOnce = !isUnset(api(object).get("spec.volumeName")) || volumeOfClaim(root, claim);
    if (!storageClass || mode?.string !== "WaitForFirstConsumer" || isBoundAtOnce || isImported(root, object)) return;
    const users = usersOfClaim(root, claim);
    const waiting = dependentsOf(root, [object]);
    const [user] = users;
    const mayStartFirst = (address: string): boolean => !waiting.has(address) && !waiting.has(`${address}.(end)`);
    if (users.some((it) => mayStartFirst(it.blockAddress)) || (!user && [...makersIn(root).keys()].some(mayStartFirst)))
      return;
    const why = user
      ? `${code(user.address)} mounts it, but refers to it, and so is created only afterwards`
      : "nothing here starts one before that";
    yield {
      problem: "waits",
      place,
      related: [storageClass, ...users].flatMap(({ blocks }) => blocks),
      assumed: place.assumed ?? mode.assumed,
      ...(!user && { severity: "warning" }),
      title: "The apply waits for this claim in vain",
      message: `Terraform waits until ${objectName(object)} is bound. Its class, ${shown(nameOf(storageClass))}, binds it only once a Pod uses it, and ${why}. The apply runs into its timeout. Set \`wait_until_bound = false\`.`,
      fixes: remedy("no-wait", "Do not wait for the claim", [set(place, false)]),
    };
  },
};
