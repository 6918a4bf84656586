import { type Intent, Obstacle, rename, rewrite, UNSUITED_TEXT } from "../../edit/intent.ts";
import { indentOf } from "../../edit/layout.ts";
import type { Resource } from "../../objects/object.ts";
import { textOf } from "../../source/file.ts";
import { lifecycleArgument } from "../../terraform/module.ts";
import type { Cursor } from "../../value/cursor.ts";

/** What turns the backends of a `kubernetes_ingress` into those of `kubernetes_ingress_v1`. */
export function reshapeBackends(object: Resource): (Intent | Obstacle)[] {
  const { body, blocks } = object;
  // Such text may hold or name a backend that is not among the values.
  if (
    blocks.some((block) => /\bdynamic\b/.test(textOf(block))) ||
    lifecycleArgument(object.declaration, "ignore_changes")
  )
    return [UNSUITED_TEXT];
  const fallback = body.get("spec.backend");
  const backends = [...fallback.items(), ...body.select("spec.*.rule.*.http.*.path.*.backend.*")];
  return [...backends.map(asService), ...(fallback.hasKey ? [rename(fallback, "default_backend")] : [])];
}

function asService(backend: Cursor): Intent | Obstacle {
  const [name, port] = [backend.field("service_name"), backend.field("service_port")];
  const [first, last] = [name.span, port.span].sort((a, b) => (a?.start ?? 0) - (b?.start ?? 0));
  // A port is a number or a name, and an expression may come to either.
  if (!first || !last || !/^"?[\w-]+"?$/.test(port.written ?? "") || !port.isKnown)
    return new Obstacle("a port that is computed may be a number or a name");
  if (name.written?.includes("\n") || textOf({ ...first, start: first.end, end: last.start }).trim())
    return UNSUITED_TEXT;
  const lines = [
    "service {",
    `  name = ${name.written}`,
    "",
    "  port {",
    port.number === undefined ? `    name = ${port.written}` : `    number = ${port.number}`,
    "  }",
    "}",
  ];
  const text = lines.map((line, index) => (line && index > 0 ? indentOf(first) + line : line)).join("\n");
  return rewrite({ ...first, end: last.end }, text, backend);
}
