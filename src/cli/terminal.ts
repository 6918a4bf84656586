import { printable } from "../output/printable.ts";
import type { TextStyle } from "../output/text.ts";

const WIDEST_PARAGRAPH = 100;

/** One line on standard error. */
export function note(message: string): void {
  process.stderr.write(`kubesnag: ${printable(message)}\n`);
}

export function outputStyle(): TextStyle {
  const { stdout, env } = process;
  if (!isTerminal(stdout)) return {};
  return { colour: !env.NO_COLOR, width: Math.min(stdout.columns || Infinity, WIDEST_PARAGRAPH) };
}

/** Shows the work's progress on a terminal, in one line that is gone afterwards. */
export async function withProgress<Result>(
  work: (onProgress: (done: number, total: number, stage?: string) => void) => Promise<Result>,
): Promise<Result> {
  let shown: number | undefined;
  try {
    return await work((done, total, stage = "Checking") => {
      const percent = Math.floor((100 * done) / Math.max(total, 1));
      if (percent === shown || !isTerminal(process.stderr)) return;
      shown = percent;
      process.stderr.write(`\r\x1b[K${stage}: ${percent}% (${done} of ${total})`);
    });
  } finally {
    if (shown !== undefined) process.stderr.write("\r\x1b[K");
  }
}

function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}
