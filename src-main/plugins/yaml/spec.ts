import { z } from "zod";

// A column or label such as 2024 is a number to YAML.
const Text = z.union([z.string(), z.number().transform(String)], "expected text");
const Name = Text.refine((name) => name.trim() !== "", "it is blank");
const Names = z.union([Name.transform((name) => [name]), z.array(Name)]);

export const Info = z.object({
  description: z.string().optional(),
  instructions: z.string().optional(),
  sample_questions: z.array(z.string()).optional(),
});

const Derived = z
  .object({
    name: Name,
    description: Text.optional(),
    expression: Name.optional(),
    share_of: Name.optional(),
    change_of: Name.optional(),
    growth_of: Name.optional(),
    year: Name.optional(),
    within: Names.default([]),
  })
  .refine(
    ({ expression, share_of, change_of, growth_of }) =>
      [expression, share_of, change_of, growth_of].filter(Boolean).length === 1,
    "give it one of expression, share_of, change_of and growth_of",
  )
  .refine(
    ({ change_of, growth_of, year }) => year ?? !(change_of ?? growth_of),
    "add `year:`, the column that holds the year or date",
  );
export type Derived = z.infer<typeof Derived>;

const Dataset = z.object({
  name: Text.optional(),
  description: Text.optional(),
  source: z.object({
    csv: Name,
    url: Text.optional(),
    separator: z.string().min(1).max(4).default(","),
    encoding: z.string().default("utf-8"),
  }),
  derived: z.array(Derived).default([]),
});

const Field = z.object({ column: Name, label: Text.optional(), format: Text.default("{result}") });
export type Field = z.infer<typeof Field>;

const Filter = z.object({
  column: Name,
  param: Name,
  type: z.enum(["str", "int", "float", "int_range"]).default("str"),
  description: Text.optional(),
  label: z.union([Text, z.record(z.string(), Text)]).optional(),
});
export type Filter = z.infer<typeof Filter>;

const Parameter = z.object({
  name: z.string().regex(/^[a-z_]\w*$/i, "use letters, digits and _"),
  type: z.enum(["str", "int", "float", "bool", "date"]).default("str"),
  description: Text.optional(),
  required: z.boolean().default(false),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  choices: z.array(z.union([z.string(), z.number()])).optional(),
});
export type Parameter = z.infer<typeof Parameter>;

const limit = (usual: number) => z.int().min(0).default(usual);
const Tool = z.object({ name: Name, description: Name, response: Text.optional() });
const Filtered = Tool.extend({ filters: z.array(Filter).default([]) });
const OfColumn = Filtered.extend({ column: Name, format: Text.default("{result}") });

const engine = <Engine extends string, Keys extends z.ZodType>(name: Engine, tool: Keys) =>
  z.object({ engine: z.literal(name), dataset: Dataset, tool });

export const YamlFile = z.discriminatedUnion("engine", [
  engine("aggregate", OfColumn.extend({ aggregation: z.enum(["sum", "avg", "count"]).default("sum") })),
  engine(
    "row_list",
    Filtered.extend({
      columns: z.array(Field).default([]),
      limit: limit(20),
      sort: z.object({ column: Name, order: Text.default("asc") }).optional(),
    }),
  ),
  engine("top_row", OfColumn.extend({ order: Text.default("max"), show: z.array(Field).default([]) })),
  engine("unique_values", Filtered.extend({ column: Name, limit: limit(0) })),
  engine("sql", Tool.extend({ sql: Name, parameters: z.array(Parameter).default([]) })).partial({ dataset: true }),
]);
export type YamlFile = z.infer<typeof YamlFile>;

/** A CSV and how to read it. Tools that read it in the same way share one table. */
export interface DatasetSpec {
  pluginId: string;
  /** A URL, or a whole path. */
  csv: string;
  separator: string;
  encoding: string;
  derived: Derived[];
  /** The columns that are matched whatever their case, which get a lower-case copy. */
  caseless: string[];
}

export type YamlTool = YamlFile & {
  file: string;
  data?: DatasetSpec;
  /** Set if it cannot answer, with the reason. It stays listed, and gives that reason when it is called. */
  fault?: string;
};
