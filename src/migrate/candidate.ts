import type { Obstacle, Splice } from "../edit/intent.ts";
import { suffixed } from "../providers/kubernetes/deprecated-types.ts";
import type { Secrets } from "../review/secrets/secrets.ts";
import type { Span } from "../source/file.ts";
import { positionOf } from "../source/file.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import type { Address } from "../terraform/address.ts";
import type { Located } from "../terraform/module.ts";
import { code } from "../text/markdown.ts";

/** Why a block stays as it is. */
export interface Hindrance {
  /** The reason, and what to do about it, as Markdown. */
  readonly message: string;
  /** Blocks to write or commands to run. Without it, the message says how to make a later run succeed. */
  readonly steps?: "blocks" | "commands";
}

/** A deprecated `resource` or `data` block. It holds no syntax tree, so thousands can be kept. */
export class Candidate {
  readonly isData: boolean;
  readonly type: string;
  readonly label: string;
  readonly at: Span;
  successor: string;
  /** What renames it and converts its body, by position. Blocks that share an edit go together or not at all. */
  readonly splices = new Map<string, Splice>();
  /** The addresses to forget, by the file that gets their `removed` blocks. */
  readonly removals = new Map<string, Set<string>>();
  /** By root module and address. */
  readonly uses = new Map<string, Use>();
  hindrance: Hindrance | undefined;

  constructor({ file, node }: Located<Block>) {
    this.isData = node.name === "data";
    [this.type = "", this.label = ""] = node.labels.map(({ value }) => value);
    this.at = file.span(node);
    this.successor = suffixed(this.type);
  }

  /** As its own module writes it. */
  get address(): string {
    return `${this.isData ? "data." : ""}${this.type}.${this.label}`;
  }

  edit(span: Span, text: string): void {
    const { path, isLossless } = span.file;
    if (path.endsWith(".json")) this.leave(`${code(path)} names it, and kubesnag does not edit JSON.`, "blocks");
    if (!isLossless) this.leave(`${code(path)} names it, and is not UTF-8. Save it as UTF-8, and run this again.`);
    this.splices.set(`${span.end} ${positionOf(span)}`, { span, text });
  }

  forget(file: string, address: string): void {
    this.removals.set(file, (this.removals.get(file) ?? new Set<string>()).add(address));
  }

  /** The first reason counts. */
  leave(message: string, steps?: Hindrance["steps"]): void {
    this.hindrance ??= { message, ...(steps && { steps }) };
  }
}

/** A folder that no module calls, or that is run by itself. */
export interface Top {
  readonly directory: string;
  /** What the files show. A `sample` has no state, and a `module` is only ever called. */
  role: "root" | "sample" | "module";
  /** It has a backend or a Terragrunt unit. */
  keepsState: boolean;
  /** The name of each, or an empty one for the root without flags. */
  readonly environments: Set<string>;
  /** Its folder, and those of its Terragrunt units, as findings name them. */
  readonly reportedAs: Set<string>;
  readonly secrets: Secrets[];
  /** Its `required_version` or the like, if that rules out the blocks. */
  oldTerraform: string | undefined;
}

/** A resource block as one root module reaches it. */
export interface Use {
  readonly top: Top;
  /** The calls on the way, such as `module.app.`, without keys. */
  readonly prefix: string;
  /** The file that gets its imports. */
  readonly file: string;
  /** None where nothing is to be imported. */
  imports: readonly string[] | Obstacle;
  /** The import that a caller outside the repository needs. */
  readonly forCallers: string | undefined;
  mayLackNamespace: boolean;
  /** By environment. Undefined where they are not known. */
  readonly instances: Map<string, readonly KnownInstance[] | undefined>;
  isFromState?: boolean;
}

export interface KnownInstance {
  readonly address: Address;
  readonly id: string | undefined;
}
