import { Problem } from "../shared/problem.ts";

const kinds: [pattern: RegExp, code: string, advice: string][] = [
  [/No space left on device/i, "disk-full", "Free some disk space and try again."],
  [/^Out of Memory Error/, "memory-limit", "Filter or aggregate more, or raise the memory limit in Settings."],
  [/^Permission Error/, "not-allowed", "A query reads only the sources that were added to Cifra."],
  [/^Catalog Error: Table/, "unknown-table", "search_data lists the tables."],
  [/^Binder Error: .*(Referenced column|not have a column)/, "unknown-column", "search_data lists the columns."],
  [/^Parser Error/, "syntax-error", "Write one statement in DuckDB's dialect."],
  [/^(?!Error)[A-Z][A-Za-z ]* Error: /, "query-failed", ""],
];

/** DuckDB's errors as Problems that keep its hints, such as near matches. Any other error is returned as it is. */
export function problemFromDuckDb(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof Problem) return error;
  // An out-of-memory error goes on to suggest settings that a locked database does not accept.
  const message = error.message.replace(/^Failed to [a-z ]+: /, "").replace(/\s+Possible solutions:.*/s, "");
  const kind = kinds.find(([pattern]) => pattern.test(message));
  if (!kind) return error;
  const [, code, advice] = kind;
  return new Problem(code, `${message.slice(0, 2000)}\n${advice}`.trim(), { cause: error });
}
