import { selectRows } from "../../engine/duckdb.ts";
import { quoteList, quoteText } from "../../engine/quote.ts";
import type { ReportEntry } from "../../shared/import-report.ts";
import { wordsOf } from "../../shared/words.ts";
import { type DateOrder, type Day, isDate, isoPattern, parseDay, timePattern } from "./date-forms.ts";
import { isMissingMark, withoutStoredMark, withoutStoredMarkSql } from "./marks.ts";
import { matchesSql } from "./number-forms.ts";
import {
  areFewStrays,
  type Conversion,
  countOf,
  type Counted,
  type Finding,
  keptAsText,
  maxLeftovers,
  settled,
  straysAmong,
  type Subject,
} from "./survey.ts";

interface Spelling {
  text: string;
  count: number;
  day?: Day;
}

const maxSpellings = 200_000;
const isoExpression = new RegExp(`^${isoPattern}$`);
const time = quoteText(timePattern);
const daySql = (text: string) => `if(contains(${text}, ':'), regexp_replace(${text}, ${time}, ''), ${text})`;

/** The usual case, in one cheap pass: every value is written as SQL would write it. */
export async function surveyIsoDates({ run, values, sample }: Subject): Promise<Finding | undefined> {
  if (!sample.every((value) => isoExpression.test(value))) return undefined;
  const [[isIso, hasTime] = []] = await selectRows<boolean[]>(
    run.connection,
    `SELECT bool_and(${matchesSql("v", isoPattern)} AND try_cast(v AS TIMESTAMP) IS NOT NULL), max(strlen(v)) > 10 FROM ${values}`,
  );
  return isIso ? settled({ sql: (text) => `${text}::${hasTime ? "TIMESTAMP" : "DATE"}` }) : undefined;
}

/** However many rows there are, there are few days. Each spelling of one is parsed here, and SQL looks it up. */
export async function surveyDates(column: Subject): Promise<Finding | undefined> {
  const { run, values, sample, isForced } = column;
  const withDigits = sample.filter((value) => /\d/.test(value));
  if (!isForced && withDigits.length > 0 && !withDigits.some(isDate)) return undefined;
  const rows = await selectRows<[string, number, boolean, boolean]>(
    run.connection,
    String.raw`SELECT ${daySql("v")} AS day, count(*), bool_or(contains(v, ':')), bool_or(regexp_matches(v, ':\d\d[\d:.]* ?(Z|UTC|GMT|[-+]\d)'))
     FROM ${values} GROUP BY day ORDER BY 2 DESC, day LIMIT ${maxSpellings}`,
  );
  const spellings = rows.map(([text, count]): Spelling => ({ text, count, day: parseDay(text) }));
  const counted = (list: Spelling[]) => list.map(({ text, count }): Counted => [text, count]);
  const only = (order: DateOrder, other: DateOrder) => spellings.filter(({ day }) => day?.[order] && !day[other]);
  const [onlyDayFirst, onlyMonthFirst] = [only("day-first", "month-first"), only("month-first", "day-first")];
  const leftovers = counted(spellings.filter(({ day }) => !day));
  const fitCount = countOf(counted(spellings)) - countOf(leftovers);
  if (rows.length === maxSpellings || (fitCount === 0 && !isForced)) return undefined;
  if (!isForced && onlyDayFirst[0] && onlyMonthFirst[0])
    return keptAsText("kept-as-text", [onlyDayFirst[0].text, onlyMonthFirst[0].text]);
  if (!isForced && !areFewStrays(leftovers, fitCount))
    return keptAsText(
      "kept-as-text",
      straysAmong(leftovers).map(([value]) => value),
    );

  const dated = rows.filter((_, index) => spellings[index]?.day);
  const clock = { hasTime: dated.some((row) => row[2]), hasOffset: dated.some((row) => row[3]) };
  const order = countOf(counted(onlyMonthFirst)) > countOf(counted(onlyDayFirst)) ? "month-first" : "day-first";
  const proof = (order === "day-first" ? onlyDayFirst : onlyMonthFirst).map(({ text }) => text);
  const isOpen = spellings.some(({ day }) => day?.["day-first"] !== day?.["month-first"]);
  return {
    readings: proof.length > 0 ? [order] : isOpen ? likelierFirst(spellings) : [],
    proof,
    convert: (reading) => conversionFor(column, spellings, reading === "month-first" ? reading : "day-first", clock),
  };
}

/** 01/01, 01/02, 01/03… are the firsts of months more often than the first days of January. */
function likelierFirst(spellings: Spelling[]): DateOrder[] {
  const areFirsts = (order: DateOrder) => spellings.every(({ day }) => day?.[order]?.endsWith("-01") ?? true);
  const isDayFirst = areFirsts("day-first") || spellings.some(({ text, day }) => day && text.includes("."));
  const localOrder = new Intl.DateTimeFormat().formatToParts().find(({ type }) => type === "day" || type === "month");
  const isMonthFirst = areFirsts("month-first") || (!isDayFirst && localOrder?.type === "month");
  return isMonthFirst ? ["month-first", "day-first"] : ["day-first", "month-first"];
}

async function conversionFor(
  { run, sample }: Subject,
  spellings: Spelling[],
  order: DateOrder,
  { hasTime, hasOffset }: { hasTime: boolean; hasOffset: boolean },
): Promise<Conversion> {
  const known = spellings.filter(({ day }) => day?.[order]);
  const leftovers = spellings.filter(({ day }) => !day?.[order]).map(({ text, count }): Counted => [text, count]);
  const misfits = { leftovers: leftovers.slice(0, maxLeftovers), leftoverCount: countOf(leftovers) };
  if (known.length === 0) return { ...misfits, sql: () => "NULL::DATE" };
  // An ENUM is a hash table that, unlike a join, keeps the rows in order.
  const lookup = run.scratchName();
  const split = (texts: string[]) => `string_split(${quoteText(texts.join("\n"))}, chr(10))`;
  await run.connection.run(`
    CREATE TEMP TYPE ${lookup} AS ENUM (SELECT unnest(${quoteList(known.map(({ text }) => text))}));
    SET VARIABLE ${lookup} = ${split(known.map(({ day }) => day?.[order] ?? ""))}::DATE[]`);
  const day = (text: string) =>
    `getvariable('${lookup}')[enum_code(try_cast(${hasTime ? daySql(text) : text} AS ${lookup})) + 1]`;
  const respelled = sample.find((value) => isDate(value) && !/^\d{4}-/.test(value));
  const entries: ReportEntry[] = [
    ...(respelled ? [{ code: "dates" as const, examples: [respelled] }] : []),
    ...(known.some((spelling) => spelling.day?.hasShortYear) ? [{ code: "short-years" as const }] : []),
    ...(hasOffset ? [{ code: "time-zones" as const }] : []),
  ];
  return { ...misfits, entries, sql: (text) => (hasTime ? timestampSql(day(text), text, hasOffset) : day(text)) };
}

function timestampSql(day: string, text: string, hasOffset: boolean): string {
  const part = (name: string) => `regexp_extract(${text}, ${time}, ['clock', 'half', 'zone']).${name}`;
  const clock = `coalesce(try_cast(${part("clock")} AS TIME), TIME '00:00')`;
  const shift = `CASE WHEN lower(${part("half")}) = 'p' AND hour(${clock}) < 12 THEN 12 WHEN lower(${part("half")}) = 'a' AND hour(${clock}) = 12 THEN -12 ELSE 0 END`;
  const local = `${day} + ${clock} + to_hours(${shift})`;
  if (!hasOffset) return local;
  const zone = `regexp_replace(${part("zone")}, '^[A-Z]*$', '+00')`;
  return `((${local})::VARCHAR || ${zone})::TIMESTAMPTZ`;
}

const dateName =
  /^fecha\b|^data d[aeo]\b|^(created|updated|modified)$|ed (at|on)$|(?<!\b(to|by|per|since|from|until|por|of) )\b(date|datetime|timestamp)$/;
const numericForms = [
  { min: 19_000_101, max: 20_991_231, sql: (n: string) => `try_strptime(${n}::BIGINT::VARCHAR, '%Y%m%d')` },
  { min: 20_000, max: 73_050, sql: (n: string) => `DATE '1899-12-30' + to_seconds(round(${n} * 86400))` },
  { min: 1e8, max: 5e9, sql: (n: string) => `epoch_ms(round(${n} * 1000)::BIGINT)` },
  { min: 1e11, max: 5e12, sql: (n: string) => `epoch_ms(${n}::BIGINT)` },
];

/** Dates written as numbers: 20250304, a spreadsheet's count of days, or Unix time. Only the header can tell. */
export async function surveyNumericDates({
  run,
  name,
  values,
  sample,
  isForced,
}: Subject): Promise<Finding | undefined> {
  const isNamedDate = dateName.test(wordsOf(name).join(" "));
  const first = Number(withoutStoredMark(sample.find((value) => !isMissingMark(value)) ?? ""));
  const form = numericForms.find(({ min, max }) => first >= min && first <= max);
  if (!form || !(isForced || isNamedDate)) return undefined;
  const timestamp = (text: string) => {
    const number = `try_cast(${withoutStoredMarkSql(text)} AS DOUBLE)`;
    return `CASE WHEN ${number} BETWEEN ${form.min} AND ${form.max} THEN ${form.sql(number)} END`;
  };
  const converted = `(SELECT v, ${timestamp("v")} AS t FROM ${values})`;
  const leftovers = await selectRows<Counted>(
    run.connection,
    `SELECT v, count(*) FROM ${converted} WHERE t IS NULL GROUP BY v LIMIT ${maxLeftovers}`,
  );
  if (straysAmong(leftovers).length > 0) return undefined;
  const [[hasTime] = []] = await selectRows<boolean[]>(
    run.connection,
    `SELECT bool_or(t <> t::DATE) FROM ${converted}`,
  );
  return settled({
    sql: (text) => `(${timestamp(text)})::${hasTime ? "TIMESTAMP" : "DATE"}`,
    leftovers,
    entries: [{ code: "dates", examples: sample.slice(0, 1) }],
  });
}
