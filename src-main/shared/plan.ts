import { z } from "zod";

const ColumnRef = z.object({ table: z.string(), column: z.string() });

export const Grain = z.enum(["day", "week", "month", "quarter", "year"]);
export type Grain = z.infer<typeof Grain>;

export const Aggregate = z.enum(["sum", "avg", "median", "min", "max", "count", "count_distinct"]);
export type Aggregate = z.infer<typeof Aggregate>;

/** A figure computed over the plan's table. Without a column, it counts rows. */
const Measure = z.object({ name: z.string(), aggregate: Aggregate, column: z.string().optional() });

const Grouping = ColumnRef.extend({
  name: z.string(),
  grain: Grain.optional(),
  /** A column that tells apart rows with the same label, such as two customers of one name. */
  identity: z.string().optional(),
});

export const Comparison = z.enum(["=", "<>", "<", "<=", ">", ">="]);
export type Comparison = z.infer<typeof Comparison>;

const Literal = z.union([
  z.string(),
  z.object({ number: z.string().regex(/^-?\d+(\.\d+)?$/) }),
  z.object({ date: z.iso.date() }),
]);
export type Literal = z.infer<typeof Literal>;

/** Several values go with `=` or `<>`, and mean any or none of them. */
const Filter = ColumnRef.extend({ comparison: Comparison, values: z.array(Literal).min(1) });
export type Filter = z.infer<typeof Filter>;

/** A question as data. With no measures, it lists the groupings' columns row by row. */
export const Plan = z.object({
  table: z.string(),
  measures: z.array(Measure),
  groupings: z.array(Grouping),
  filters: z.array(Filter),
  ranking: z
    .object({ by: z.string(), direction: z.enum(["asc", "desc"]), limit: z.int().positive(), withTies: z.boolean() })
    .optional(),
});
export type Plan = z.infer<typeof Plan>;
