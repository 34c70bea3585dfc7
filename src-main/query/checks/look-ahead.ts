import { capture } from "../../engine/capture.ts";
import type { DataframeFiles } from "../../engine/dataframe-files.ts";
import type { Dataframe } from "../../engine/dataframe.ts";

import { problemFromDuckDb } from "../../engine/errors.ts";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import type { Warning } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import { depthChange, type Edit, edited, placeOf, spanOf, textAt } from "../sql/edits.ts";
import type { Subject } from "./inspection.ts";
import { type Cut, cutOf, tieIn } from "./ties.ts";

/**
 * Runs a ranking with one more row and its sort keys, then takes them off again. That shows a tie at the LIMIT
 * without running the query twice. Undefined for any other query, which the caller runs as it is.
 */
export async function captureLookingAhead(
  subject: Subject,
  run: (sql: string) => Promise<Dataframe>,
  session: Session,
  files: DataframeFiles,
): Promise<{ frame: Dataframe; ties: Warning[] } | undefined> {
  const { tree, scopes, locale } = subject;
  const scope = scopes.get(tree);
  const cut = scope && cutOf(scope);
  const limit = cut && placeOf(cut.limit);
  const keys = limit && (await keyEdits(cut, subject));
  if (!keys) return undefined;
  const sql = edited(subject.sql, [...keys, { ...limit, text: String(cut.count + 1) }]);
  const wider = await run(sql).catch((error: unknown) => {
    // An error must quote the query as it was written. Any but these would only take as long again.
    const problem = problemFromDuckDb(error);
    if (!(problem instanceof Problem) || !/^(Binder|Parser|Catalog|Conversion)/.test(problem.message)) throw error;
  });
  if (!wider) return undefined;

  try {
    // A temporary table may hold these rows, and the next capture needs its name.
    if (wider.inFile) await session.connection.run('DROP TABLE IF EXISTS temp."held rows"');
    // One item of the select list can make several columns, as unnest() of a struct does.
    if (wider.columns.length !== cut.width + cut.extraKeys.length) return undefined;
    const columns = wider.columns.slice(0, cut.width);
    if (!wider.inFile) {
      const head = wider.head.slice(0, cut.count).map((row) => row.slice(0, cut.width));
      const ties = tieIn(wider.head.slice(cut.count - 1), cut, locale);
      return { frame: { ...wider, columns, head, rowCount: head.length }, ties };
    }
    const edge = await files.page(session, wider, { offset: cut.count - 1, rows: 2, bytes: Infinity });
    const names = columns.map(({ name }) => quoteName(name)).join(", ");
    const kept = `SELECT ${names} FROM (${await files.select(session, wider)}) LIMIT ${cut.count}`;
    return { frame: await capture(session, files, { sql: kept }), ties: tieIn(edge.rows, cut, locale) };
  } finally {
    if (wider.inFile) await files.remove(wider.id);
  }
}

async function keyEdits({ extraKeys }: Cut, subject: Subject): Promise<Edit[] | undefined> {
  if (extraKeys.length === 0) return [];
  const tokens = await subject.tokens();
  const listEnd = spanOf(subject.tree.select_list?.at(-1) ?? {}, tokens)?.end ?? Infinity;
  let depth = 0;
  const from = tokens.find(
    ({ start, word }) => start >= listEnd && (depth += depthChange(word)) <= 0 && /^from$/i.test(word),
  );
  const keys = extraKeys.flatMap((key) => spanOf(key, tokens) ?? []);
  if (!from || keys.length < extraKeys.length) return undefined;
  const text = keys.map((key, index) => `, ${textAt(subject.sql, key)} AS cifra_key_${index} `).join("");
  return [{ start: from.start, end: from.start, text }];
}
