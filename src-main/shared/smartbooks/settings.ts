import { z } from "zod";
import { ChartSchema } from "../charts/chart-schema.ts";
import { Aggregate, Grain } from "../plan.ts";

const Day = z.iso.date();

/** A pick, text or number; a multi-select's list; or a range of days, both included. */
export const InputValue = z.union([
  z.null(),
  z.string().max(10_000),
  z.number(),
  z.array(z.union([z.string(), z.number()])).max(2000),
  z.strictObject({ start: Day.optional(), end: Day.optional() }),
]);
export type InputValue = z.infer<typeof InputValue>;

/** The name of a cell or a table. */
const Of = z.string().min(1, "choose a table or a cell");

const InputSettings = z.object({
  control: z.enum(["pick", "multi", "dates", "number", "text"]),
  value: InputValue.default(null),
  /** A list's options are these, or the values of `column` in `of`. */
  options: z.array(z.string()).optional(),
  of: z.string().optional(),
  column: z.string().optional(),
});
export type InputSettings = z.infer<typeof InputSettings>;

const FigureSettings = z.object({ of: Of, column: z.string().optional(), aggregate: Aggregate.default("sum") });
export type FigureSettings = z.infer<typeof FigureSettings>;

const PivotSettings = FigureSettings.extend({
  rows: z.array(z.string()).min(1, "choose a column for the rows"),
  across: z.string().optional(),
  /** How dates are grouped. */
  grain: Grain.default("month"),
});
export type PivotSettings = z.infer<typeof PivotSettings>;

export const cellSettings = {
  input: InputSettings,
  figure: FigureSettings,
  tool: z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }),
  pivot: PivotSettings,
  chart: z.object({ of: Of, chart: ChartSchema.optional() }),
};

/** A cell's place on the dashboard's grid of twelve columns. What is left out is chosen to suit the cell. */
export const Tile = z
  .object({
    hidden: z.boolean(),
    show: z.enum(["chart", "table"]),
    width: z.int().min(2).max(12),
    height: z.int().min(1).max(8),
    place: z.int(),
  })
  .partial();
export type Tile = z.infer<typeof Tile>;

/** A column of a source's table, or of a cell's result. */
export const FilterTarget = z.object({ table: z.string(), column: z.string() });
export type FilterTarget = z.infer<typeof FilterTarget>;

const Choice = z.union([z.null(), z.boolean(), z.number(), z.string().max(10_000)]);

/** What a viewer has chosen: in a filter, or by clicking a tile. `key` must be one that the dashboard offers. */
export const Selection = z.object({
  key: z.string(),
  values: z.array(Choice).min(1).max(2000).optional(),
  /** Set when the values are the first days of periods. */
  grain: Grain.optional(),
  start: Day.optional(),
  end: Day.optional(),
});
export type Selection = z.infer<typeof Selection>;

export const DashboardState = z.object({
  inputs: z.record(z.string(), InputValue).default({}),
  /** The one that changed last comes last. */
  selections: z.array(Selection).max(50).default([]),
});
export type DashboardState = z.infer<typeof DashboardState>;

export const RowView = z.object({
  sort: z.object({ column: z.int().min(0), descending: z.boolean() }).optional(),
  search: z.string().max(500).optional(),
});
export type RowView = z.infer<typeof RowView>;
