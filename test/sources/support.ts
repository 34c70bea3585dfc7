import { type BookType, utils, type WorkSheet, write } from "@e965/xlsx";
import type { testOwner } from "../support/owner.ts";

export type Owner = Awaited<ReturnType<typeof testOwner>>;

/** Adds a file, and gives its first table as the user would see it. */
export async function read(cifra: Owner, name: string, content: string | Uint8Array) {
  const source = await cifra.addFile(name, content);
  const [table] = source.tables;
  const cell = await cifra.call("run_sql", { sql: `FROM ${table?.sql_name}` });
  return {
    source,
    names: table?.columns.map((column) => column.name),
    types: table?.columns.map(({ type }) => type.replace(/\(.*\)$/, "")),
    units: table?.columns.map(({ unit }) => unit),
    rows: cell.rows,
    notes: cell.warnings.map(({ code }) => code),
    codes: source.report.map(({ code }) => code),
    entry: (code: string) => source.report.find((entry) => entry.code === code),
  };
}

/** For a long list of cases: each source that stays makes the next query attach one more. */
export async function readOnce(cifra: Owner, name: string, content: string | Uint8Array) {
  const table = await read(cifra, name, content);
  await cifra.call("remove_source", { name: table.source.name });
  return table;
}

export function sheetOf(rows: unknown[][], merges: string[] = []): WorkSheet {
  return { ...utils.aoa_to_sheet(rows), "!merges": merges.map((range) => utils.decode_range(range)) };
}

export function workbookOf(sheets: Record<string, WorkSheet>, bookType: BookType = "xlsx", date1904 = false): Buffer {
  const workbook = { SheetNames: Object.keys(sheets), Sheets: sheets, Workbook: { WBProps: { date1904 } } };
  return write(workbook, { type: "buffer", bookType, bookSST: true }) as Buffer;
}
