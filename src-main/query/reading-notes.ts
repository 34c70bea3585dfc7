import type { ReadStatement } from "../engine/read-statement.ts";
import { nodesOf } from "../engine/syntax-tree.ts";
import type { Warning } from "../shared/cell.ts";
import { entryMessage, type ReportEntry } from "../shared/import-report.ts";
import { languages, translator } from "../shared/messages.ts";
import { type ColumnReading, readingMessages } from "../shared/readings.ts";
import { urlsOf } from "../sources/file-reader.ts";
import type { Downloads } from "../sources/files/downloads.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import type { Reads } from "./lineage.ts";

const messages = {
  assumed: [
    "Assumed in “{column}” of {table}: {reading} Confirm or flip this in the import report.",
    "Supuesto en “{column}” de {table}: {reading} Confírmalo o inviértelo en el informe de importación.",
    "Suposto em “{column}” de {table}: {reading} Confirme ou inverta no relatório de importação.",
  ],
  unchecked: [
    "{citation} could not be reached, so this uses the copy read on {day}.",
    "No se pudo acceder a {citation}, así que se usa la copia leída el {day}.",
    "Não foi possível acessar {citation}, então é usada a cópia lida em {day}.",
  ],
} as const;

/** The entries of an import report that change what a figure means. */
const caveats: Partial<Record<ReportEntry["code"], Warning["severity"]>> = {
  "error-cells": "note",
  "text-set-aside": "note",
  "kept-as-text": "note",
  uncalculated: "warning",
  "long-rows": "warning",
};
const inheritedCodes = new Set(["assumed-reading", "unchecked-copy", ...Object.keys(caveats)]);

/** What was assumed or could not be read in the columns that a statement uses, directly or through dataframes. */
export function readingNotes(statement: ReadStatement, reads: Reads, downloads: Downloads, language = "en"): Warning[] {
  return [
    ...reads.tables.flatMap((table) => tableNotes(table, statement, downloads, language)),
    ...inheritedNotes([...reads.dataframes.values()], reads.view),
  ];
}

/** A dataframe never changes, so its note lapses only if the reading that it was made under has been confirmed. */
export function inheritedNotes(inputs: { warnings?: Warning[] }[], view: SourceView): Warning[] {
  const notes = inputs.flatMap(({ warnings = [] }) =>
    warnings.filter(({ code, severity }) => severity === "note" && inheritedCodes.has(code)),
  );
  if (notes.length === 0) return [];
  const confirmed = view.sources.flatMap(({ readings = [] }) => readings.filter(({ basis }) => basis === "confirmed"));
  const lapsed = new Set(confirmed.flatMap((one) => languages.map((language) => assumption(one, language))));
  return notes.filter(({ message }) => !lapsed.has(message));
}

function tableNotes(table: VisibleTable, statement: ReadStatement, downloads: Downloads, language: string): Warning[] {
  const { source, name } = table;
  const uses = (column: string | undefined) => column === undefined || usesColumn(statement, table, column);
  const notes: Warning[] = [];
  for (const one of source.readings ?? []) {
    if (one.basis === "assumed" && one.table === name && (one.reading === "totals-kept" || uses(one.column)))
      notes.push({ code: "assumed-reading", severity: "note", message: assumption(one, language) });
  }
  for (const entry of source.report ?? []) {
    const severity = caveats[entry.code];
    if (!severity || entry.table !== name || !uses(entry.column)) continue;
    notes.push({
      code: entry.code,
      severity,
      message: `${entry.column ? `${name}, “${entry.column}”` : name}: ${entryMessage(entry, language)}`,
    });
  }
  if (urlsOf(source).some((url) => downloads.isUnchecked(url))) {
    const message = translator(messages, language)("unchecked", {
      citation: source.citation,
      day: source.read_at.slice(0, 10),
    });
    notes.push({ code: "unchecked-copy", severity: "note", message });
  }
  return notes;
}

function assumption({ table, column, reading }: ColumnReading, language: string): string {
  return translator(messages, language)("assumed", {
    table,
    column,
    reading: translator(readingMessages, language)(reading),
  });
}

/** It errs towards yes: `*`, a position, a renamed list of columns or a whole row may each stand for any column. */
function usesColumn({ tree }: ReadStatement, table: VisibleTable, column: string): boolean {
  if (!table.columns.some(({ name }) => name === column)) return false;
  if (!tree) return true;
  const nodes = nodesOf(tree);
  const aliases = nodes.flatMap(({ type, alias }) => (type === "BASE_TABLE" && typeof alias === "string" ? alias : []));
  const rowNames = [table.name, ...aliases].filter(
    (one) => !table.columns.some(({ name }) => name.toLowerCase() === one.toLowerCase()),
  );
  const isOneOf = (name: string | undefined, names: string[]) =>
    names.some((other) => other.toLowerCase() === name?.toLowerCase());
  return nodes.some((node) => {
    if (node.type === "STAR" || node.type === "POSITIONAL_REFERENCE" || node.ref_type === "NATURAL") return true;
    if (node.type === "BASE_TABLE") return node.column_name_alias !== undefined;
    const names = (node.column_names ?? node.using_columns ?? []) as string[];
    return names.some((name) => isOneOf(name, [column])) || (names.length === 1 && isOneOf(names[0], rowNames));
  });
}
