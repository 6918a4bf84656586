import { distance } from "fastest-levenshtein";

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
