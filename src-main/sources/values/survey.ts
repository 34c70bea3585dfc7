import type { ReportEntry } from "../../shared/import-report.ts";
import type { Reading } from "../../shared/readings.ts";
import type { Import } from "../piece.ts";
import { isMissingMark, withoutStoredMarkSql } from "./marks.ts";

/** A column of text under examination. */
export interface Subject {
  run: Import;
  name: string;
  /** A relation whose one column, `v`, holds every value that is not null. */
  values: string;
  /** The first of them. */
  sample: string[];
  /** The user asked for this type, so no rule of thumb may refuse it. */
  isForced: boolean;
}

export type Counted = [value: string, count: number];

/** How to turn a column's text into values of one type. */
export interface Conversion {
  /** Gives NULL for text that does not fit. */
  sql(text: string): string;
  unit?: string;
  /** The values that do not fit, missing-value marks included. Past `maxLeftovers`, only the most frequent. */
  leftovers?: Counted[];
  leftoverCount?: number;
  entries?: ReportEntry[];
}

/** What all of a column's values allow. */
export interface Finding {
  /** Empty when nothing depends on a reading, one when the data settles it, and two (the likelier first) when not. */
  readings: Reading[];
  /** Values that the opposite of a settled reading cannot explain. */
  proof?: string[];
  /** Whole numbers such as 776 stand beside others such as 6,718. */
  hasCommaGroups?: boolean;
  convert(reading: Reading | undefined): Promise<Conversion>;
}

export const maxLeftovers = 200;

export function settled(conversion: Conversion): Finding {
  return { readings: [], convert: () => Promise.resolve(conversion) };
}

export function keptAsText(code: "kept-as-text" | "kept-as-codes", examples: string[]): Finding {
  return settled({ sql: withoutStoredMarkSql, entries: [{ code, examples }] });
}

export function countOf(values: Counted[]): number {
  return values.reduce((sum, [, count]) => sum + count, 0);
}

export function straysAmong(leftovers: Counted[]): Counted[] {
  return leftovers.filter(([value]) => !isMissingMark(value));
}

/** Whether so few values are of another type that the column is better typed, with those kept beside it. */
export function areFewStrays(leftovers: Counted[], fitCount: number): boolean {
  const strays = straysAmong(leftovers);
  const areWords = strays.every(([value]) => !/\d/.test(value));
  return leftovers.length < maxLeftovers && countOf(strays) * (areWords ? 2 : 9) <= fitCount;
}
