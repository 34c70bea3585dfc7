import { z } from "zod";

const ColumnRef = z.object({ table: z.string(), column: z.string() });

const SharedColumn = ColumnRef.extend({
  also: z
    .array(ColumnRef)
    .optional()
    .describe("The same thing in the other measures' tables, such as a budget's month"),
});
export type SharedColumn = z.infer<typeof SharedColumn>;

const Output = z.object({ name: z.string().min(1), hidden: z.boolean().optional() });

export const Grain = z.enum(["day", "week", "month", "quarter", "year"]);
export type Grain = z.infer<typeof Grain>;

export const DatePart = z.enum(["month_of_year", "quarter_of_year", "weekday", "hour"]);
export type DatePart = z.infer<typeof DatePart>;

export const Aggregate = z.enum(["sum", "avg", "median", "min", "max", "count", "count_distinct"]);
export type Aggregate = z.infer<typeof Aggregate>;

export const Comparison = z.enum(["=", "<>", "<", "<=", ">", ">="]);
export type Comparison = z.infer<typeof Comparison>;

const RelativePeriod = z.object({
  unit: Grain,
  offset: z.int().min(-9999).max(999).describe("0 is the current one, -1 the one before"),
  count: z.int().min(1).max(9999).optional(),
  fiscal: z.boolean().optional(),
  toDate: z.boolean().optional().describe("Ends as far into its last unit as today is into the current one"),
  yearsBack: z.int().min(1).max(99).optional(),
  /** Some months of a year: `first` counts from 1. With `latest`, those of a year earlier if they have not begun. */
  months: z
    .object({ first: z.int().min(1).max(12), count: z.int().min(1).max(12), latest: z.boolean().optional() })
    .optional(),
});
export type RelativePeriod = z.infer<typeof RelativePeriod>;

const DayRange = z.strictObject({
  start: z.iso.date().optional(),
  end: z.iso.date().optional().describe("The first day that is left out"),
});
export type DayRange = z.infer<typeof DayRange>;

/** A relative period stays unresolved in a plan, so that "last month" moves with the day on which it is compiled. */
export const Period = z.union([RelativePeriod, DayRange]);
export type Period = z.infer<typeof Period>;

const ExactNumber = z.object({ number: z.string().regex(/^-?\d+(\.\d+)?$/) });

const Literal = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  ExactNumber,
  z.object({ date: z.iso.date() }),
  z.object({ aggregate: z.enum(["avg", "min", "max"]) }).describe("Of the same column, over its whole table"),
]);
export type Literal = z.infer<typeof Literal>;

export const TextMatch = z.enum(["contains", "starts_with", "ends_with"]);
export type TextMatch = z.infer<typeof TextMatch>;

const Condition = z.union([
  SharedColumn.extend({
    comparison: z.enum([...Comparison.options, ...TextMatch.options]),
    values: z.array(Literal).min(1).describe("Any of them; with <>, none of them"),
  }),
  SharedColumn.extend({ period: Period }),
  SharedColumn.extend({ missing: z.boolean() }),
]);
export type Condition = z.infer<typeof Condition>;

/** Conditions on a table with many rows for each counted one keep those that have a related row meeting them all. */
const Filter = z.union([
  ...Condition.options,
  z.object({ any: z.array(Condition).min(1) }),
  z.object({ related: z.string(), exists: z.boolean(), where: z.array(Condition).optional() }),
]);
export type Filter = z.infer<typeof Filter>;

/** A glossary `metric`, or an `aggregate` of a column. A count with no column counts rows. */
const Measure = Output.extend({
  table: z.string().optional().describe("Whose rows are aggregated, if not the plan's table"),
  metric: z.string().optional(),
  aggregate: Aggregate.optional(),
  column: z.string().optional(),
  columnTable: z.string().optional().describe("Where the column is, for min, max or count_distinct through a join"),
  grain: Grain.optional().describe("Cuts a date first, to count months or days"),
  times: ColumnRef.optional().describe("Multiplies each row first, as in quantity times price"),
  filters: z.array(Filter).optional().describe("For this measure alone, such as one of two compared periods"),
});
export type Measure = z.infer<typeof Measure>;

const Grouping = SharedColumn.extend({
  ...Output.shape,
  grain: Grain.optional(),
  fiscal: z.boolean().optional(),
  part: DatePart.optional(),
  identity: z.string().optional().describe("A column that tells apart rows of one label, such as two customers"),
});
export type Grouping = z.infer<typeof Grouping>;

/** Computed from the named outputs, before thresholds and ranking cut any row. Percentages run from 0 to 100. */
const Derived = Output.extend({
  kind: z
    .enum([
      "share",
      "rank",
      "running_total",
      "year_to_date",
      "change",
      "growth",
      "difference",
      "percent_difference",
      "ratio",
      "percent",
    ])
    .describe("change and growth look at the period before; the last four compare `of` with `to`"),
  of: z.string(),
  to: z.string().optional(),
  within: z.array(z.string()).optional().describe("Groupings inside which a share or rank is taken"),
  yearOnYear: z.boolean().optional().describe("For change and growth: against the same period a year before"),
});
export type Derived = z.infer<typeof Derived>;

const Threshold = z.object({ of: z.string(), comparison: Comparison, value: z.union([z.number(), ExactNumber]) });
export type Threshold = z.infer<typeof Threshold>;

const Ranking = z.object({
  by: z.string(),
  direction: z.enum(["asc", "desc"]),
  limit: z.int().positive().optional().describe("Without it, the rows are only sorted"),
  withTies: z.boolean().optional(),
  within: z.array(z.string()).optional().describe("Groupings that each get their own top rows"),
});
export type Ranking = z.infer<typeof Ranking>;

/** A question as data. With no measures, it lists the groupings' columns row by row. */
export const Plan = z.object({
  table: z.string(),
  measures: z.array(Measure).default([]),
  groupings: z.array(Grouping).default([]),
  filters: z.array(Filter).default([]),
  derived: z.array(Derived).optional(),
  thresholds: z.array(Threshold).optional(),
  ranking: Ranking.optional(),
  distinct: z.boolean().optional().describe("Lists each combination once"),
  tally: z.string().optional().describe("Gives only the number of result rows, under this name"),
  via: z.array(ColumnRef).optional().describe("The keys to join by, where several lead to one table"),
});
export type Plan = z.infer<typeof Plan>;

/** The conditions inside filters, however they are combined. */
export function conditionsIn(filters: Filter[]): Condition[] {
  return filters.flatMap((filter) => {
    if ("any" in filter) return filter.any;
    return "related" in filter ? (filter.where ?? []) : [filter];
  });
}
