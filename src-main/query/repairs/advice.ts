import { Problem } from "../../shared/problem.ts";
import type { Subject } from "../checks/inspection.ts";
import { isSameName } from "../sql/scope.ts";

/** An error that could not be repaired, with better advice where Cifra knows more than DuckDB. */
export function withAdvice(error: Problem, { reads }: Subject): Problem {
  const [, missing] = /(?:Referenced column|column named) "(.+?)"/.exec(error.message) ?? [];
  const sources = new Set(reads.tables.map(({ source }) => source));
  const holders = reads.view.tables
    .filter(
      ({ source, columns }) => sources.has(source) && columns.some(({ name }) => missing && isSameName(name, missing)),
    )
    .map(({ sqlName }) => sqlName);
  const message =
    holders.length > 0
      ? `${error.message}\n"${missing}" is a column of ${holders.slice(0, 5).join(", ")}. Read it from there, with a join if need be.`
      : // DuckDB suggests ANY_VALUE, which would turn this error into an arbitrary answer.
        error.message.replace(/^Either add it to the GROUP BY list.*$/m, "Add it to GROUP BY, or aggregate it.");
  return message === error.message ? error : new Problem(error.code, message, { sql: error.sql, cause: error });
}
