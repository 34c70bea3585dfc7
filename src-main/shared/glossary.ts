import { z } from "zod";

const Name = z.string().min(1).max(300);
const Prose = z.string().trim().max(4000);
const Sql = z.string().trim().min(1).max(10_000);
const described = { description: Prose.optional(), synonyms: z.array(Name.trim().min(1)).max(100).optional() };
const unit = z.string().trim().max(40).optional();

/** With an `expression`, it defines a derived column. Without, it describes a stored one. */
export const ColumnEntry = z.strictObject({ name: Name, ...described, unit, expression: Sql.optional() });
export type ColumnEntry = z.infer<typeof ColumnEntry>;

export const MetricEntry = z.strictObject({ name: Name, ...described, unit, expression: Sql, filter: Sql.optional() });
export type MetricEntry = z.infer<typeof MetricEntry>;

/** A join that the user declares or, with `ignore`, rules out. `source` defaults to the table's own. */
export const JoinEntry = z.strictObject({
  column: Name,
  source: Name.optional(),
  table: Name,
  references: Name,
  ignore: z.boolean().optional(),
});
export type JoinEntry = z.infer<typeof JoinEntry>;

/** `source` may be left out where the table's name is unambiguous. */
export const TableEntry = z.strictObject({
  source: Name.optional(),
  name: Name,
  ...described,
  columns: z.array(ColumnEntry).max(10_000).optional(),
  metrics: z.array(MetricEntry).max(1000).optional(),
  joins: z.array(JoinEntry).max(1000).optional(),
});
export type TableEntry = z.infer<typeof TableEntry>;

/** What the user has said about their data. The YAML file has this shape. */
export const GlossaryDocument = z.strictObject({
  /** Null clears it. */
  fiscal_year_start_month: z.int().min(1).max(12).nullish(),
  house_rules: z.array(Prose.min(1)).max(200).optional(),
  tables: z.array(TableEntry).max(50_000).optional(),
});
export type GlossaryDocument = z.infer<typeof GlossaryDocument>;

export interface Conventions {
  fiscal_year_start_month?: number;
  house_rules?: string[];
}
