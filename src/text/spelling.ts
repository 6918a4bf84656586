import { distance } from "fastest-levenshtein";
import { append } from "../group-by.ts";

export interface Respelling {
  readonly text: string;
  /** It differs in case or separators, or by one slip of the hand, and no other word is as near. */
  readonly isCertain: boolean;
}

const LONGEST_WORD = 80;

export function bare(word: string): string {
  return word.replace(/[-_ ]/g, "").toLowerCase();
}

/** Two neighbouring letters in the wrong order count as one slip. */
function slipsBetween(a: string, b: string): number {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  const isSwap = at >= 0 && `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}` === b;
  return isSwap ? 1 : distance(a, b);
}

/** The word that a misspelt one most likely stands for. */
export function nearestSpelling(written: string, words: Iterable<string>): Respelling | undefined {
  if (written.length > LONGEST_WORD) return undefined;
  const most = written.length < 7 ? 1 : 2;
  const [best, second] = Array.from(words, (text) => ({ text, slips: slipsBetween(bare(written), bare(text)) }))
    .filter(({ slips }) => slips <= most)
    .sort((a, b) => a.slips - b.slips);
  if (!best) return undefined;
  const isPlain = best.slips === 0 || (best.slips === 1 && written.length > 3);
  return { text: best.text, isCertain: isPlain && second?.slips !== best.slips };
}

/** Finds words that are one slip of the hand away, without comparing each pair. Numbered words are meant to differ. */
export class NearWords<Item> {
  readonly #byVariant = new Map<string, (readonly [string, Item])[]>();

  constructor(entries: Iterable<readonly [word: string, item: Item]>) {
    for (const entry of entries) for (const variant of variantsOf(entry[0])) append(this.#byVariant, variant, entry);
  }

  near(written: string): Item[] {
    const entries = new Set(variantsOf(written).flatMap((it) => this.#byVariant.get(it) ?? []));
    return [...entries].flatMap(([word, item]) => (isSlipFor(written, word) ? [item] : []));
  }
}

export function isSlipFor(written: string, word: string): boolean {
  const [a, b] = [written, word].map((it) => it.replace(/\D/g, ""));
  // A last part of one letter numbers things too, as in `zone-a`.
  const isSeries = a !== b || (/[-_.][a-z]$/.test(written) && written.slice(0, -1) === word.slice(0, -1));
  return written !== word && !isSeries && nearestSpelling(written, [word])?.isCertain === true;
}

/** Two words that are one slip apart have one of these in common. */
function variantsOf(word: string): string[] {
  const text = word.length > LONGEST_WORD ? "" : bare(word);
  return text
    ? [...new Set([text, ...Array.from(text, (_, index) => text.slice(0, index) + text.slice(index + 1))])]
    : [];
}
