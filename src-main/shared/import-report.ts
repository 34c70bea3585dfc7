import { translator } from "./messages.ts";
import { reportMessages } from "./report-messages.ts";

/** One thing that was skipped, converted or assumed while a source was read. */
export interface ReportEntry {
  code: keyof typeof reportMessages;
  table?: string;
  column?: string;
  /** Set when the source has several files. */
  file?: string;
  count?: number;
  /** The name that the message mentions, such as that of a column or an encoding. */
  detail?: string;
  /** The first few of the rows or values that it is about. */
  examples?: string[];
}

export function entryMessage({ code, count = 0, detail = "" }: ReportEntry, locale = "en"): string {
  return translator(reportMessages, locale)(code, { count, detail });
}

/** The entry on one line, for a terminal or an error. */
export function entryText(entry: ReportEntry): string {
  const place = [entry.file, entry.table, entry.column].filter(Boolean).join(", ");
  const examples = entry.examples?.length ? ` [${entry.examples.join("; ")}]` : "";
  return `${place && `${place}: `}${entryMessage(entry)}${examples}`;
}
