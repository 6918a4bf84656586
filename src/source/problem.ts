import type { ParseError, SourceFile, Span } from "./file.ts";

/** A file, or a part of one, that could not be loaded or evaluated. */
export interface Problem {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

export function problemAt({ file, start }: Span, reason: string): Problem {
  return { file: file.path, line: file.lineAt(start), reason };
}

export function parseProblem(file: SourceFile, language: string, { offset, message }: ParseError): Problem {
  return problemAt({ file, start: offset, end: offset }, `cannot be read as ${language}: ${message}`);
}
