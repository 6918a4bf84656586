import type { KustomizePart, Neighbour, Surroundings } from "../../checks/support/check.ts";
import type { KubeObject } from "../../objects/object.ts";
import type { SourceFile } from "../../source/file.ts";
import { isWithin } from "../../source/snapshot.ts";
import type { Review } from "../review.ts";
import { definitionFiles, definitionsIn } from "./definitions.ts";
import { Neighbours } from "./neighbours.ts";
import { Overlays } from "./overlays.ts";
import { filesWith } from "./search.ts";

/** Reads the rest of the head only once a rule has asked. Rules are synchronous, so the first answer is a blank. */
export class HeadSurroundings implements Surroundings {
  readonly #wanted = new Set<"overlays" | "definitions">();
  readonly #definitions = new Map<string, readonly KubeObject[]>();
  #overlays: Overlays | undefined;
  #definitionFiles: readonly SourceFile[] | undefined;

  readonly #neighbours: Neighbours;
  /** Undefined until it has been searched for. */
  readonly #mentions = new Map<string, boolean | undefined>();

  constructor(private readonly review: () => Review) {
    this.#neighbours = new Neighbours(review);
  }

  mayMention(word: string): boolean {
    if (!this.#mentions.has(word)) this.#mentions.set(word, undefined);
    return this.#mentions.get(word) ?? true;
  }

  touchedIn(directory: string): readonly string[] {
    return [...this.review().touched].filter((it) => isWithin(directory, it)).sort();
  }

  arrivals(kind: string, name: string): readonly Neighbour[] {
    return this.#neighbours.arrivals(kind, name);
  }

  holders(kind: string, name: string): readonly Neighbour[] {
    return this.#neighbours.holders(kind, name);
  }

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
    this.#overlays ??= await Overlays.read(this.review().head, this.review().parse);
    return this.#overlays;
  }

  /** Whether any answer was a blank, so that the rules must run again. */
  async loadWanted(): Promise<boolean> {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    if (wanted.includes("overlays")) await this.overlays();
    if (wanted.includes("definitions")) this.#definitionFiles = await definitionFiles(this.review().head);
    const words = [...this.#mentions].flatMap(([word, found]) => (found === undefined ? word : []));
    for (const word of words) {
      const files = await filesWith(this.review().head, [word], [".tf", ".tofu", ".hcl", "tpl", ".tmpl"]);
      this.#mentions.set(word, files?.length !== 0);
    }
    return (await this.#neighbours.loadWanted()) || wanted.length + words.length > 0;
  }
}
