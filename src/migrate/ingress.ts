import { indentOf } from "../edit/layout.ts";
import { lineEnd, lineStart, locate, textOf } from "../source/file.ts";
import type { Attribute, Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, constantOf } from "../syntax/hcl/query.ts";
import type { Declaration, Module } from "../terraform/module.ts";
import { argumentOf, lifecycleArgument, spanOf } from "../terraform/module.ts";
import type { Site } from "../terraform/references.ts";
import { referencesIn } from "../terraform/references.ts";
import { code } from "../text/markdown.ts";
import type { Candidate } from "./candidate.ts";
import type { Nested } from "./nested-blocks.ts";
import { nestedBlocks } from "./nested-blocks.ts";
import { blockAddressOf } from "./references.ts";

/** What is the same in both types. Anything else may see a backend. */
const UNCHANGED = /^(id|metadata|status|wait_for_load_balancer|spec\.(ingress_class_name|tls|rule\.host))\b/;

/** `backend` becomes `default_backend`, and each backend's service gets blocks of its own. */
export function convertIngress(module: Module, declaration: Declaration, candidate: Candidate): void {
  const ignored = lifecycleArgument(declaration, "ignore_changes");
  const reader = referencesIn(module)
    .to(candidate.address)
    .find(({ site }) => seesBackends(site));
  const place = reader
    ? reader.site.holder.file.span(reader.site.node)
    : ignored && /backend/.test(textOf(spanOf(ignored))) && spanOf(ignored);
  if (place) {
    const { file, line } = locate(place);
    candidate.leave(
      `${code(`${file}:${line}`)} may use its backends, which have another shape in ${code(candidate.successor)}. Make that name only other attributes, and run this again.`,
    );
  }
  if (candidate.isData) return;
  const defaults = nestedBlocks(declaration, "spec.backend");
  for (const backend of defaults) renameDefault(backend, candidate);
  for (const backend of [...defaults, ...nestedBlocks(declaration, "spec.rule.http.path.backend")])
    nestService(backend, module, candidate);
}

function seesBackends(site: Site): boolean {
  if (
    /^(moved|import)$/.test(site.holder.block.name) ||
    /^(depends_on|replace_triggered_by)$/.test(site.holder.names.at(-1) ?? "")
  )
    return false;
  let whole = site;
  while (whole.parent && "target" in whole.parent.node && whole.parent.node.target === whole.node) whole = whole.parent;
  if (whole.parent?.node.kind === "call" && whole.parent.node.name === "length") return false;
  const steps = site.holder.file.text.slice(site.node.end, whole.node.end).replace(/\[[^\]]*\]|\.(\d+|\*)|\s/g, "");
  return !UNCHANGED.test(steps.slice(1));
}

function renameDefault({ file, block }: Nested, candidate: Candidate): void {
  const [label] = block.labels;
  candidate.edit(
    file.span(label ?? { start: block.start, end: block.start + block.name.length }),
    label ? '"default_backend"' : "default_backend",
  );
  const loop = attributeOf(block.body, "for_each");
  if (!label || !loop || attributeOf(block.body, "iterator")) return;
  const end = lineEnd(file.text, loop.end);
  candidate.edit(file.span({ start: end, end }), `\n${indentOf(file.span(loop))}iterator = backend`);
}

function nestService({ file, block, body }: Nested, module: Module, candidate: Candidate): void {
  const [name, port] = ["service_name", "service_port"].map((it) => attributeOf(body, it));
  const hasOwnLine = (it: Attribute): boolean =>
    !/\n/.test(textOf(file.span(it))) && file.lineAt(it.start) > file.lineAt(body.start);
  if (!name || !port || !hasOwnLine(name) || !hasOwnLine(port)) {
    candidate.leave(
      `The backend on line ${file.lineAt(block.start)} needs \`service_name\` and \`service_port\`, on one line each. Write it so, and run this again.`,
    );
    return;
  }
  const indent = indentOf(file.span(name));
  const step = indent.endsWith("\t") ? "\t" : "  ";
  const withComment = (it: Attribute): string => file.text.slice(it.value.end, lineEnd(file.text, it.end));
  const [first, ...more] = portArguments(textOf(file.span(port.value)), port.value, module);
  const ports = [`${first}${withComment(port)}`, ...more].map((it) => step + it);
  const inner = [`name = ${textOf(file.span(name.value))}${withComment(name)}`, "", "port {", ...ports, "}"];
  const lines = ["service {", ...inner.map((it) => it && indent + step + it), `${indent}}`];
  const [earlier, later] = name.start < port.start ? [name, port] : [port, name];
  candidate.edit(
    file.span({ start: lineStart(file.text, earlier.start), end: file.text.indexOf("\n", earlier.end) + 1 }),
    "",
  );
  candidate.edit(file.span({ start: later.start, end: lineEnd(file.text, later.end) }), lines.join("\n"));
}

/** The old argument takes a number or a name, and which it is may differ between environments. */
function portArguments(text: string, node: Expression, { variables }: Module): string[] {
  const value = constantOf(node);
  if (value !== undefined) return [/^\d+$/.test(String(value)) ? `number = ${value}` : `name = ${text}`];
  const address = blockAddressOf(node);
  const variable = /^var\.[^.]+$/.test(address) ? variables.get(address.slice("var.".length)) : undefined;
  const type = blockAddressOf(variable && argumentOf(variable, "type")?.node.value);
  if (type === "number" || /^kubernetes_service(_v1)?\.[^.]+\.spec\.port\.port$/.test(address))
    return [`number = ${text}`];
  return [`number = try(tonumber(${text}), null)`, `name   = can(tonumber(${text})) ? null : ${text}`];
}
