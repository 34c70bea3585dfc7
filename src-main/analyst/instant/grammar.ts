import type { SchemaTable } from "../../catalog/schema.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import type { Aggregate, Comparison, Grain, Literal } from "../../shared/plan.ts";
import { either, keyed, listOf, map, optional, type Parser, phrase, repeated, sequence } from "./parser.ts";
import { type Period, periodParser } from "./periods.ts";
import type { Field, Match, Term } from "./terms.ts";
import { english as words } from "./vocabulary.ts";

/** With no aggregate, the question named a bare column. With no table, it counts "rows". */
export type MeasureClause = { aggregate?: Aggregate } & Partial<Field>;
export type GroupClause = { grain: Grain } | Field | { table: SchemaTable };
export type Condition = { period: Period } | (Field & { comparison: Comparison; values: Literal[] });

export interface Reading {
  measures: MeasureClause[];
  groups: GroupClause[];
  conditions: Condition[];
  ranking?: { direction: "asc" | "desc"; limit?: number };
}

/** Every question that the instant answerer can read. */
export function questionParser(matches: Match[], today: string): Parser<Reading> {
  const term =
    <Kind extends Term["kind"]>(kind: Kind): Parser<Extract<Term, { kind: Kind }>> =>
    (_, at) =>
      matches
        .filter((match) => match.start === at && match.term.kind === kind)
        .map(({ term, end }) => [term as Extract<Term, { kind: Kind }>, end]);
  const skip = optional(phrase(words.filler));
  const after = <T>(lead: Parser<unknown>, parser: Parser<T>) =>
    map(sequence(lead, skip, parser), ([, , value]) => value);
  const table = after(optional(phrase(words.all)), term("table"));
  const column = term("column");
  const ofTable = optional(after(phrase(words.of), table));
  const columnOfTable = map(sequence(column, ofTable), ([field, owner]) =>
    !owner || owner.table === field.table ? field : undefined,
  );

  const conditions = repeated(
    after(
      optional(phrase(words.and)),
      after(optional(phrase(words.where)), conditionParser(term("value"), column, today)),
    ),
  );
  const measure = either<MeasureClause>(
    map(sequence(keyed<Aggregate>(words.aggregates), skip, columnOfTable), ([aggregate, , field]) => ({
      ...field,
      aggregate,
    })),
    map(after(phrase(words.count), table), (counted) => ({ table: counted.table, aggregate: "count" })),
    map(sequence(phrase(words.count), phrase(words.rows), ofTable), ([, , owner]) => ({
      table: owner?.table,
      aggregate: "count",
    })),
    map(after(sequence(phrase(words.count), phrase(words.distinct)), column), (field) => ({
      ...field,
      aggregate: "count_distinct",
    })),
    columnOfTable,
  );
  const rankedBy = either<MeasureClause>(
    measure,
    map(term("table"), (counted) => ({ table: counted.table, aggregate: "count" })),
  );
  const group = either<GroupClause>(
    column,
    term("table"),
    map(keyed(words.grains), (grain) => ({ grain })),
  );
  const and = sequence(phrase(words.and), skip);
  const groups = after(phrase(words.by), listOf(group, and));
  const exist = optional(phrase(words.exist));

  const question = either<Reading>(
    map(
      sequence(
        optional(keyed(words.grainAdjectives)),
        listOf(measure, and),
        exist,
        conditions,
        optional(groups),
        conditions,
      ),
      ([grain, measures, , early, grouped = [], late]) => ({
        measures,
        groups: grain ? [{ grain }, ...grouped] : grouped,
        conditions: [...early, ...late],
      }),
    ),
    map(
      sequence(keyed(words.ends), count, group, conditions, after(phrase("by"), rankedBy), conditions),
      ([direction, limit, ranked, early, by, late]) => ({
        measures: [by],
        groups: [ranked],
        conditions: [...early, ...late],
        ranking: { direction, limit },
      }),
    ),
    map(
      sequence(
        optional(count),
        group,
        conditions,
        after(phrase(words.has), keyed(words.superlatives)),
        rankedBy,
        conditions,
      ),
      ([limit, ranked, early, direction, by, late]) => ({
        measures: [by],
        groups: [ranked],
        conditions: [...early, ...late],
        ranking: { direction, limit },
      }),
    ),
  );
  return map(sequence(skip, optional(phrase(words.opening)), skip, question, skip), ([, , , reading]) => reading);
}

function conditionParser(
  value: Parser<Field & { values: string[] }>,
  column: Parser<Field>,
  today: string,
): Parser<Condition> {
  const named = optional(map(sequence(column, optional(phrase(words.is))), ([field]) => field));
  return either<Condition>(
    map(periodParser(today), (period) => ({ period })),
    map(sequence(column, optional(phrase(words.is)), keyed(words.comparisons), number), ([field, , comparison, text]) =>
      isNumeric(field.column.type) ? { ...field, comparison, values: [{ number: text }] } : undefined,
    ),
    map(
      sequence(named, optional(phrase(words.not)), listOf(value, phrase(words.or)), optional(column)),
      ([before, negation, listed, later]) => {
        const [first] = listed;
        const isOneColumn = [before, later, ...listed].every((field) => !field || field.column === first?.column);
        return first && isOneColumn
          ? { ...first, comparison: negation ? "<>" : "=", values: listed.flatMap(({ values }) => values) }
          : undefined;
      },
    ),
  );
}

const number: Parser<string> = (input, at) => {
  const text = input.words[at]?.text ?? "";
  const spelled = words.numbers.indexOf(text) + 1;
  if (spelled > 0) return [[String(spelled), at + 1]];
  return /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/.test(text) ? [[text.replaceAll(",", ""), at + 1]] : [];
};

const count = map(number, (text) => (/^[1-9]\d{0,2}$/.test(text) ? Number(text) : undefined));
