export interface ProblemReport {
  code: string;
  message: string;
}

/** An expected failure. The code is stable; the message says what failed and what to try. */
export class Problem extends Error {
  readonly code: string;
  readonly sql: string | undefined;

  constructor(code: string, message: string, details: { sql?: string; cause?: unknown } = {}) {
    super(message, { cause: details.cause });
    this.name = "Problem";
    this.code = code;
    this.sql = details.sql;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a caller is told of any failure. A bug is also logged, with its stack. */
export function reportOf(error: unknown): ProblemReport {
  if (error instanceof Problem) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === "AbortError") return { code: "cancelled", message: "It was cancelled." };
  if (/no space left on device|database or disk is full/i.test(messageOf(error)))
    return { code: "disk-full", message: "The disk is full, so this was not saved. Free some space and try again." };
  console.error(error);
  return { code: "internal", message: `Cifra hit an unexpected error: ${messageOf(error)}` };
}
