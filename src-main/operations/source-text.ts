import { tableText, warningText } from "../shared/cell-text.ts";
import { entryMessage, entryText } from "../shared/import-report.ts";
import { readingMessages } from "../shared/readings.ts";
import type { Source } from "../shared/source.ts";
import { summaryOf } from "../sources/source-view.ts";
import type { Call } from "./operation.ts";

const maxReportLines = 40;

/** A source as a caller gets it back: its tables ready for SQL, and its import report in words. */
export function presentSource(source: Source, { services, caller }: Call) {
  const tables = services.sources.viewFor(caller).tables.filter((table) => table.source.id === source.id);
  // The report quotes rows, which a caller held to some privacy may not see.
  const quotes = caller.privacy ? { examples: undefined } : {};
  return {
    ...source,
    tables: tables.map(summaryOf),
    report: (source.report ?? []).map((entry) => ({ ...entry, ...quotes, message: entryMessage(entry) })),
    readings: (source.readings ?? []).map((one) => ({ ...one, message: readingMessages[one.reading][0] })),
  };
}

export function sourceText({ name, citation, tables, readings = [], login_warnings = [] }: Source): string {
  const doubts = readings.filter(({ basis }) => basis === "assumed");
  return [
    `${name} (${citation})`,
    ...tables.map((table) => `  ${tableText({ ...table, source: name, sql_name: table.name })}`),
    ...doubts.map(({ table, column, reading }) => `  Assumed in ${table}, ${column}: ${readingMessages[reading][0]}`),
    ...(doubts.length > 0
      ? [`  If that is right: cifra source confirm ${name}. If not: cifra source flip ${name}.`]
      : []),
    ...login_warnings.map(warningText),
  ].join("\n");
}

export function reportText(source: Source, limit = maxReportLines): string {
  const { name, report = [] } = source;
  return [
    sourceText(source),
    ...(report.length > 0 ? ["Import report:"] : []),
    ...report.slice(0, limit).map((entry) => `  ${entryText(entry)}`),
    ...(report.length > limit ? [`  ${report.length - limit} more: cifra source report ${name}`] : []),
  ].join("\n");
}
