import { hcl } from "../review/support.ts";

export const claim = (size = "var.size", name = '"data"') =>
  hcl(
    `resource "kubernetes_persistent_volume_claim_v1" "data" {\nmetadata {\nname = ${name}\n}\nspec {`,
    `access_modes = ["ReadWriteOnce"]\nresources {\nrequests = { storage = ${size} }\n}\n}\n}`,
  );

export const variable = (name, ...lines) => hcl(`variable "${name}" {`, ...lines, "}");
export const SIZED = variable("size", 'default = "10Gi"') + claim();
export const [LARGE, SMALL] = ['size = "50Gi"\n', 'size = "5Gi"\n'];

export const unit = (source, ...inputs) => hcl(`terraform {\nsource = "${source}"\n}`, "inputs = {", ...inputs, "}");

/** Each finding's place, and the roots and environments that it hits. */
export const hits = ({ findings }) =>
  findings.map(
    ({ file, line, affects }) => `${file}:${line} ${affects.map((it) => `${it.root}@${it.environment}`).join(" ")}`,
  );

export const each = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
