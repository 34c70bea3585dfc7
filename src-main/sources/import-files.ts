import path from "node:path";
import { problemFromDuckDb } from "../engine/errors.ts";
import { quoteText } from "../engine/quote.ts";
import type { ReportEntry } from "../shared/import-report.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { comparePieces, fileColumn } from "./compare-pieces.ts";
import { type Located, problemFromSystem } from "./files/locate.ts";
import { readFile } from "./files/read-file.ts";
import { unpivot } from "./layout/unpivot.ts";
import type { Import, Piece } from "./piece.ts";
import type { TableDetails } from "./reader.ts";
import { storeTable } from "./store-table.ts";
import { withoutStoredMark } from "./values/marks.ts";

const maxExamples = 10;
const maxExampleLength = 200;

/** From files to typed tables: each file gives pieces, and the pieces of one name become one table. */
export async function importFiles(locations: Located[], given: Omit<Import, "readings" | "report" | "scratchName">) {
  const report: ReportEntry[] = [];
  let scratchCount = 0;
  const run: Import = {
    ...given,
    readings: [],
    report: (entry) => void report.push({ ...entry, examples: entry.examples?.slice(0, maxExamples).map(shorten) }),
    scratchName: () => `__staged_${scratchCount++}`,
  };
  const isAlone = locations.length === 1 && !locations[0]?.collection;
  const pieces: Piece[] = [];
  const appended = new Set<Piece>();
  for (const [index, { files, collection }] of locations.entries()) {
    const nameOf = (file: string) => path.relative(collection?.folder ?? path.dirname(file), file);
    if (collection?.others.length)
      run.report({ code: "other-files", count: collection.others.length, examples: collection.others.map(nameOf) });
    for (const file of files) {
      for (const piece of await piecesOf(run, file, isAlone ? undefined : nameOf(file))) {
        const isNamed =
          locations[0]?.collection && !piece.columns.some(({ name }) => name.toLowerCase() === fileColumn);
        if (isNamed) piece.columns.push({ name: fileColumn, sql: quoteText(nameOf(file)), isTyped: true });
        if (index > 0) appended.add(piece);
        pieces.push(piece);
      }
    }
  }

  const tables: TableDetails[] = [];
  const fileCount = locations.flatMap(({ files }) => files).length;
  for (const [name, group] of Map.groupBy(pieces, (piece) => piece.name) as Map<string, [Piece, ...Piece[]]>) {
    const stored = await storeTable(run, name, group);
    if (group.length > 1) await comparePieces(run, group, stored, appended);
    if (group.length < fileCount)
      run.report({
        code: "table-not-in-all",
        table: name,
        count: fileCount - group.length,
        examples: group.map(({ file = "" }) => file),
      });
    tables.push(stored.details);
  }
  const readings = new Map(run.readings.map((one) => [JSON.stringify([one.table, one.column, one.reading]), one]));
  return { tables, report, readings: [...readings.values()] };
}

/** `label` tells the file from the source's others, if it has any. */
async function piecesOf(whole: Import, file: string, label: string | undefined): Promise<Piece[]> {
  const run = { ...whole, report: (entry: ReportEntry) => whole.report({ ...entry, file: label }) };
  const name = path.basename(file);
  run.job.progress({ message: `Reading ${name}` });
  try {
    const pieces: Piece[] = [];
    for (const piece of await readFile(run, file, label === undefined))
      if (piece.columns.length > 0) pieces.push({ ...(await unpivot(run, piece)), file: label });
    if (pieces.length === 0) throw new Problem("empty-file", "It holds no data.");
    return pieces;
  } catch (error) {
    run.job.signal.throwIfAborted();
    const fromSystem = problemFromSystem(error, file);
    if (fromSystem !== error || error instanceof TypeError || problemFromDuckDb(error) !== error) throw fromSystem;
    throw new Problem(
      error instanceof Problem ? error.code : "unreadable-source",
      `${name} could not be read. ${messageOf(error)}`,
      { cause: error },
    );
  }
}

function shorten(example: string): string {
  const text = withoutStoredMark(example).replace(/\s+/g, " ");
  return text.length > maxExampleLength ? `${text.slice(0, maxExampleLength).toWellFormed()}…` : text;
}
