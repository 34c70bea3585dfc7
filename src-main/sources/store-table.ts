import { quoteName, quoteText } from "../engine/quote.ts";
import type { ReportEntry } from "../shared/import-report.ts";
import { freeName } from "../shared/words.ts";
import type { Import, Piece, PieceColumn } from "./piece.ts";
import type { TableDetails } from "./reader.ts";
import { chooseReading } from "./values/choose-reading.ts";
import { isErrorMark, isMissingMark, uncalculatedMark } from "./values/marks.ts";
import { surveyColumn } from "./values/survey-column.ts";
import { type Conversion, type Counted, countOf, type Finding, straysAmong } from "./values/survey.ts";

/** One column across all the files. `parts` has an entry for each piece, which is missing where that file lacks it. */
interface Field extends Pick<PieceColumn, "name" | "unit" | "description"> {
  parts: (PieceColumn | undefined)[];
  finding?: Finding;
}

export interface StoredTable {
  details: TableDetails;
  /** A query for the typed rows of each piece. */
  rowsOf(piece: Piece): string;
}

/** Types the pieces of one table together, so that each file's values count as evidence for all, and stores them. */
export async function storeTable(run: Import, table: string, pieces: [Piece, ...Piece[]]): Promise<StoredTable> {
  const fields = fieldsOf(pieces);
  for (const [index, field] of fields.entries()) {
    run.job.progress({ message: `Checking the types of ${table}`, fraction: index / fields.length });
    field.finding = await survey(run, table, field, pieces);
  }
  const surroundings = {
    table,
    findings: fields.flatMap(({ finding }) => finding ?? []),
    delimiter: pieces[0].delimiter,
  };
  const names = new Set(fields.map(({ name }) => name.toLowerCase()));
  const selected: string[] = [];
  const setAside: string[] = [];
  for (const [index, field] of fields.entries()) {
    const text = `f${index}`;
    const reading = field.finding && chooseReading(run, field.name, field.finding, surroundings);
    const conversion = await field.finding?.convert(reading?.reading);
    const sql = conversion?.sql(text) ?? text;
    selected.push(`${sql} AS ${quoteName(field.name)}`);
    if (!conversion) continue;
    if (reading && !conversion.entries?.some(({ code }) => code.startsWith("kept-as"))) run.readings.push(reading);
    field.unit = conversion.unit ?? field.unit;
    const companion = freeName(`${field.name}_text`, (name) => names.has(name.toLowerCase()));
    for (const entry of entriesOf(conversion, companion)) run.report({ ...entry, table, column: field.name });
    const leftovers = conversion.leftovers ?? [];
    if (straysAmong(leftovers).length === 0) continue;
    const marks = leftovers
      .filter(([value]) => isMissingMark(value))
      .map(([value]) => ` AND ${text} <> ${quoteText(value)}`);
    setAside.push(`CASE WHEN (${sql}) IS NULL${marks.join("")} THEN ${text} END AS ${quoteName(companion)}`);
  }

  const typed = (some: Piece[]) => {
    const rows = some.map((piece) => {
      const list = fields.map((field, index) => `${partSql(field, pieces.indexOf(piece))} AS f${index}`);
      return `SELECT ${list.join(", ")} FROM ${piece.from}`;
    });
    return `SELECT ${[...selected, ...setAside].join(", ")} FROM (${rows.join(" UNION ALL ")})`;
  };
  run.job.progress({ message: `Storing ${table}` });
  await run.connection.run(`CREATE TABLE ${quoteName(table)} AS ${typed(pieces)}`);
  const { primary_key, foreign_keys, layout } = pieces[0];
  const columns = fields.map(({ name, unit, description }) => ({ name, unit, description }));
  return { details: { name: table, primary_key, foreign_keys, layout, columns }, rowsOf: (piece) => typed([piece]) };
}

function fieldsOf(pieces: Piece[]): Field[] {
  const fields = new Map<string, Field>();
  for (const [index, { columns }] of pieces.entries()) {
    for (const column of columns) {
      const { name, unit, description } = column;
      const field = fields.get(name.toLowerCase()) ?? { name, unit, description, parts: [] };
      field.parts[index] = column;
      fields.set(name.toLowerCase(), field);
    }
  }
  return [...fields.values()];
}

function partSql({ parts, finding }: Field, pieceIndex: number): string {
  const sql = parts[pieceIndex]?.sql ?? "NULL";
  return finding ? `(${sql})::VARCHAR` : sql;
}

async function survey(
  run: Import,
  table: string,
  { name, parts }: Field,
  pieces: Piece[],
): Promise<Finding | undefined> {
  const types = run.settings.tables?.[table]?.types ?? {};
  const forcedType = Object.hasOwn(types, name) ? types[name] : undefined;
  if (!forcedType && parts.every((part) => !part || part.isTyped)) return undefined;
  const each = pieces.flatMap(({ from }, index) =>
    parts[index] ? `SELECT (${parts[index].sql})::VARCHAR AS v FROM ${from}` : [],
  );
  return surveyColumn(run, {
    name,
    values: `(SELECT v FROM (${each.join(" UNION ALL ")}) WHERE v IS NOT NULL)`,
    forcedType,
    formerType: run.previous?.tables.find((old) => old.name === table)?.columns.find((old) => old.name === name)?.type,
    isDeclaredText: parts.some((part) => part?.isDeclaredText),
    mayHoldFormulas: pieces.some(({ layout }) => layout?.sheet !== undefined),
  });
}

function entriesOf(
  { entries = [], leftovers = [], leftoverCount = countOf(leftovers) }: Conversion,
  companion: string,
): ReportEntry[] {
  const kindOf = ([value]: Counted) => {
    if (value === uncalculatedMark) return "uncalculated";
    return isErrorMark(value) ? "error-cells" : isMissingMark(value) ? "missing-marks" : "text-set-aside";
  };
  const unlisted = leftoverCount - countOf(leftovers);
  return [
    ...entries,
    ...[...Map.groupBy(leftovers, kindOf)].map(([code, values]): ReportEntry => {
      const examples = code === "uncalculated" ? [] : values.map(([value]) => value || '""');
      return code === "text-set-aside"
        ? { code, examples, count: countOf(values) + unlisted, detail: companion }
        : { code, examples, count: countOf(values) };
    }),
  ];
}
