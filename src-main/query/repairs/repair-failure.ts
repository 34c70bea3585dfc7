import type { Connection } from "../../engine/duckdb.ts";
import type { Problem } from "../../shared/problem.ts";
import type { SourceView } from "../../sources/source-view.ts";
import type { Finding, Subject } from "../checks/inspection.ts";
import { withAdvice } from "./advice.ts";
import { foreignFunctions } from "./functions.ts";
import { ungroupedColumns } from "./grouping.ts";
import { columnNames, tableNames } from "./names.ts";
import { noteOf, type Repair } from "./repair.ts";
import { severalRows } from "./subqueries.ts";
import { curlyQuotes, sqliteDates, syntaxRepairs } from "./syntax.ts";
import { mixedTypes } from "./types.ts";

/** In order: types can be told only once names resolve, and groups can be probed only once the rest runs. */
const rules = [tableNames, foreignFunctions, columnNames, mixedTypes, severalRows, ungroupedColumns];

/** The repairs of the first rule that finds any in a statement that parsed but failed. With none, it throws. */
export async function failureRepairs(subject: Subject, error: Problem): Promise<Finding[]> {
  // These may parse all the same: one word in curly quotes as a name, and date('now') as a cast.
  const spelling = [...curlyQuotes(subject.sql), ...sqliteDates(await subject.tokens(), subject.sql)];
  if (spelling.length > 0) return spelling.map((repair) => noteOf(repair, subject.locale));
  for (const rule of rules) {
    const repairs: Repair[] = [];
    for (const scope of subject.scopes.values())
      repairs.push(...(await Array.fromAsync(rule(scope, subject, error.message))));
    if (repairs.some(({ edits }) => edits.length > 0)) return repairs.map((repair) => noteOf(repair, subject.locale));
  }
  throw withAdvice(error, subject);
}

export async function unparsedRepairs(connection: Connection, sql: string, view: SourceView, locale: string) {
  return (await syntaxRepairs(connection, sql, view)).map((repair) => noteOf(repair, locale));
}
