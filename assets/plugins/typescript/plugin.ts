// What a TypeScript plugin imports as "cifra/plugin". Cifra supplies it, and zod, when it runs the plugin.
import { z } from "zod";

export { z };

const Series = z.array(z.number().nullable());

/** A chart's labels, with either `datasets` or one list of `values`. */
export const Chart = z
  .looseObject({
    type: z.string().optional(),
    title: z.string().nullish(),
    labels: z.array(z.union([z.string(), z.number()])),
    stacked: z.boolean().nullish(),
    datasets: z.array(z.looseObject({ label: z.union([z.string(), z.number()]).nullish(), data: Series })).optional(),
    values: Series.optional(),
  })
  .refine(({ datasets, values }) => datasets ?? values, "a chart needs datasets or values");
export type Chart = z.infer<typeof Chart>;

/** The result contract. A tool declares it with `output: DataToolOutput`. */
export const DataToolOutput = z.looseObject({
  text: z.string().optional(),
  /** Where the answer comes from. It may be empty, but not missing. */
  sources: z.array(z.unknown()),
  /** The first row is the header. */
  table: z.array(z.array(z.unknown())).nullish(),
  charts: z.array(Chart).nullish(),
  /** Shown to the user exactly as written. */
  force: z.string().nullish(),
});
export type DataToolOutput = z.infer<typeof DataToolOutput>;

export interface QueryResult {
  columns: { name: string; type: string }[];
  /** Decimals, and integers beyond 2^53, are exact strings. Dates are ISO text. */
  rows: unknown[][];
  sources: string[];
}

export interface ToolContext {
  /** Runs one read-only query on the sources that the caller may see. `values` are bound to `$1` or `$name`. */
  query: (sql: string, values?: Scalar[] | Record<string, Scalar>) => Promise<QueryResult>;
}

type Scalar = string | number | boolean | null;

export interface Tool<Input extends z.ZodType> {
  name: string;
  /** What the AI reads to decide when to call the tool. */
  description: string;
  input?: Input;
  output: typeof DataToolOutput;
  run(input: z.output<Input>, context: ToolContext): DataToolOutput | Promise<DataToolOutput>;
}

export interface Resource {
  /** Becomes `mcp://<plugin>/<uri>` unless it has a scheme of its own. */
  uri: string;
  name?: string;
  description?: string;
  mimeType?: string;
  read(): string | Uint8Array | Promise<string | Uint8Array>;
}

export interface Registry {
  tool<Input extends z.ZodType>(tool: Tool<Input>): void;
  resource(resource: Resource): void;
  setPluginInfo(info: { description?: string; instructions?: string; sampleQuestions?: string[] }): void;
}

type Parts = { source?: string | string[] } & Pick<DataToolOutput, "table" | "charts" | "force">;

export function textResult(text: string, { source = [], ...parts }: Parts = {}): DataToolOutput {
  return { text, sources: [source].flat().filter(Boolean), ...parts };
}

/** A text that the user must see as written, such as a caveat or a refusal. */
export function forceResult(text: string, parts: Parts = {}): DataToolOutput {
  return textResult(text, { ...parts, force: text });
}

/** A query's rows as the table, citing the sources that it read. */
export function tableResult(text: string, { columns, rows, sources }: QueryResult, parts: Parts = {}): DataToolOutput {
  return textResult(text, { source: sources, table: [columns.map(({ name }) => name), ...rows], ...parts });
}
