/** Something the user can put right. Its message is one line that names the cause, shown without a stack trace. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
