import type { KustomizePart, Surroundings } from "../../checks/support/check.ts";
import type { KubeObject } from "../../objects/object.ts";
import type { SourceFile } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import type { ParseCache } from "../../terraform/parse-cache.ts";
import { definitionFiles, definitionsIn } from "./definitions.ts";
import { Overlays } from "./overlays.ts";

/** Reads the rest of the head only once a rule has asked. Rules are synchronous, so the first answer is a blank. */
export class HeadSurroundings implements Surroundings {
  readonly #wanted = new Set<"overlays" | "definitions">();
  readonly #definitions = new Map<string, readonly KubeObject[]>();
  #overlays: Overlays | undefined;
  #definitionFiles: readonly SourceFile[] | undefined;

  constructor(
    private readonly head: Snapshot,
    private readonly parse: ParseCache,
  ) {}

  kustomizePart(object: KubeObject): KustomizePart | undefined {
    if (!this.#overlays) this.#wanted.add("overlays");
    return this.#overlays?.partOf(object);
  }

  definitions(group: string, kind: string): readonly KubeObject[] {
    if (!this.#definitionFiles) {
      this.#wanted.add("definitions");
      return [];
    }
    const key = `${group} ${kind}`;
    if (!this.#definitions.has(key)) this.#definitions.set(key, definitionsIn(this.#definitionFiles, group, kind));
    return this.#definitions.get(key) ?? [];
  }

  async overlays(): Promise<Overlays> {
    this.#overlays ??= await Overlays.read(this.head, this.parse);
    return this.#overlays;
  }

  /** Whether any answer was a blank, so that the rules must run again. */
  async loadWanted(): Promise<boolean> {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    if (wanted.includes("overlays")) await this.overlays();
    if (wanted.includes("definitions")) this.#definitionFiles = await definitionFiles(this.head);
    return wanted.length > 0;
  }
}
