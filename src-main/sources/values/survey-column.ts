import { selectRows } from "../../engine/duckdb.ts";
import { quoteList } from "../../engine/quote.ts";
import type { Import } from "../piece.ts";
import { isDate } from "./date-forms.ts";
import { isMissingMark, uncalculatedMark, withoutStoredMarkSql } from "./marks.ts";
import { isNumber } from "./number-forms.ts";
import { surveyDates, surveyIsoDates, surveyNumericDates } from "./survey-dates.ts";
import { surveyNumbers } from "./survey-numbers.ts";
import { type Counted, type Finding, maxLeftovers, settled, straysAmong, type Subject } from "./survey.ts";

export interface TextColumn {
  name: string;
  /** A relation whose one column, `v`, holds every value that is not null. */
  values: string;
  forcedType?: "text" | "number" | "date";
  isDeclaredText?: boolean;
  /** The type that it had when last read, which it keeps while it is empty. */
  formerType?: string;
  /** A workbook's column, where a formula may lack its result. */
  mayHoldFormulas?: boolean;
}

const sampleSize = 2 * maxLeftovers;
const truths = ["true", "verdadero", "verdadeiro"];
const falsehoods = ["false", "falso"];

/** Finds a column's type. A sample only says what is worth checking; every check reads all the rows. */
export async function surveyColumn(run: Import, column: TextColumn): Promise<Finding> {
  const { name, values, forcedType, isDeclaredText } = column;
  const sample = (await selectRows<[string]>(run.connection, `SELECT v FROM ${values} LIMIT ${sampleSize}`)).flat();
  const subject = { run, name, values, sample, isForced: forcedType !== undefined };
  if (sample.length === 0) {
    const type = forcedType
      ? { text: "VARCHAR", number: "DOUBLE", date: "DATE" }[forcedType]
      : (column.formerType ?? "VARCHAR");
    return settled({ sql: () => `NULL::${type}` });
  }
  const dates = [surveyIsoDates, surveyNumericDates, surveyDates];
  const surveys = forcedType
    ? { text: [], number: [surveyNumbers], date: dates }[forcedType]
    : isDeclaredText
      ? [surveyIsoDates, ...(looksIso(sample) ? [surveyDates] : [])]
      : isProse(sample)
        ? []
        : [
            surveyBooleans,
            surveyIsoDates,
            surveyNumericDates,
            ...(sample.some(isDate) ? [surveyDates, surveyNumbers] : [surveyNumbers, surveyLateDates]),
          ];
  for (const survey of surveys) {
    const finding = await survey(subject);
    if (finding) return finding;
  }
  return column.mayHoldFormulas ? textWithFormulas(subject) : settled({ sql: withoutStoredMarkSql });
}

function looksIso(sample: string[]): boolean {
  return sample.every((value) => isMissingMark(value) || /^\d{4}-\d\d-\d\d/.test(value));
}

/** More different words than a typed column may have. */
function isProse(sample: string[]): boolean {
  return new Set(sample.filter((value) => !isNumber(value) && !isDate(value))).size >= maxLeftovers;
}

/** Dates that start after the sample, under a run of "pending" or "n/a". */
function surveyLateDates(column: Subject): Promise<Finding | undefined> | undefined {
  const mayHaveMore = column.sample.length === sampleSize && new Set(column.sample).size <= 2;
  return mayHaveMore ? surveyDates(column) : undefined;
}

async function surveyBooleans({ run, values, sample }: Subject): Promise<Finding | undefined> {
  const words = [...truths, ...falsehoods];
  if (!sample.some((value) => words.includes(value.toLowerCase()))) return undefined;
  const leftovers = await selectRows<Counted>(
    run.connection,
    `SELECT v, count(*) FROM ${values} WHERE lower(v) NOT IN ${quoteList(words)} GROUP BY v LIMIT ${maxLeftovers}`,
  );
  if (straysAmong(leftovers).length > 0) return undefined;
  return settled({
    sql: (text) => `CASE WHEN lower(${text}) IN ${quoteList(words)} THEN lower(${text}) IN ${quoteList(truths)} END`,
    leftovers,
  });
}

async function textWithFormulas({ run, values }: Subject): Promise<Finding> {
  const [[formulas, total] = [0, 0]] = await selectRows<[number, number]>(
    run.connection,
    `SELECT count(*) FILTER (v = '${uncalculatedMark}'), count(*) FROM ${values}`,
  );
  return settled({
    sql: (text) =>
      formulas === total ? "NULL::DOUBLE" : `nullif(${withoutStoredMarkSql(text)}, '${uncalculatedMark}')`,
    leftovers: formulas > 0 ? [[uncalculatedMark, formulas]] : [],
  });
}
