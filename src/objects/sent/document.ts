import type { Content, Field, Sender } from "../../kubernetes/field.ts";
import type { Misfit, Reading } from "../../kubernetes/misfits.ts";
import { existsIn } from "../../kubernetes/misfits.ts";
import { lineEnd } from "../../source/file.ts";
import type { Cursor } from "../../value/cursor.ts";
import { writtenContent } from "./written.ts";

/** Sends a manifest or plain YAML, whose fields have Kubernetes' own names. */
export class DocumentSender implements Sender {
  readonly release: string;

  constructor(
    private readonly reading: Reading,
    private readonly misfits: readonly Misfit[],
    /** It is merged with other text, which may have whatever it lacks. */
    private readonly isFragment: boolean,
    readonly appliesServerSide: boolean,
  ) {
    this.release = reading.release;
  }

  placeOf({ place }: Field, name: string): Cursor {
    return place.field(name);
  }

  namesIn({ place, shape: { fields } }: Field): string[] {
    const names = [...(place.map?.fields.keys() ?? [])];
    return names.filter((name) => (fields ? fields.has(name) : !this.#isOpenKey(name)));
  }

  placesOfItems({ place }: Field): Cursor[] {
    return place.items();
  }

  contentOf(field: Field): Content {
    const { place, shape } = field;
    if (!existsIn(shape, this.release)) return "unknown";
    const content = writtenContent(place, shape, this.reading.converts);
    if (content === "absent") return this.#mayBeElsewhere(field) || this.#awaitsValue(place) ? "unknown" : content;
    const isPlaceholder = typeof content === "object" && !content.isNumber && this.reading.isPlaceholder(content.text);
    return isPlaceholder && !shape.values?.some((it) => it.toLowerCase() === content.text.toLowerCase())
      ? "opaque"
      : content;
  }

  isOpen({ place: { map } }: Field): boolean {
    return (
      this.isFragment || map?.rest !== undefined || [...(map?.fields.keys() ?? [])].some((it) => this.#isOpenKey(it))
    );
  }

  /** To YAML, the placeholder in `image: #IMAGE` is a comment. */
  #awaitsValue({ entry }: Cursor): boolean {
    if (!entry) return false;
    const { file, end } = entry.key;
    const [, comment] = /^: +(#.*)/.exec(file.text.slice(end, lineEnd(file.text, end))) ?? [];
    return comment !== undefined && this.reading.isPlaceholder(comment);
  }

  /** Keys such as `DB_HOST` are ordinary, so only signs make one a placeholder. */
  #isOpenKey(name: string): boolean {
    return /[$<{%@]|^__.*__$/.test(name) && this.reading.isPlaceholder(name);
  }

  /** A field that is misspelt or misplaced is missing too, and that is one mistake. */
  #mayBeElsewhere({ parent, step }: Field): boolean {
    if (this.isFragment || (parent?.content === "collection" && this.isOpen(parent))) return true;
    return this.misfits.some(
      ({ problem, place, holder }) =>
        problem === "stray" && (place.step === step || holder.place.value === parent?.place.value),
    );
  }
}
