import { LRUCache } from "lru-cache";
import { quoteName } from "../../engine/quote.ts";
import type { QueryResult } from "../../query/query-runner.ts";
import type { Value } from "../../shared/cell.ts";
import { kindOf } from "../../shared/column-kind.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellResult } from "../notebook/cell-result.ts";
import type { BoundSql } from "../notebook/inputs.ts";
import type { RunContext } from "../notebook/run-context.ts";
import { type Choice, conditionSql, conditionTest } from "../sql/conditions.ts";

/** `rows` is set when they are few enough to hold in memory. */
type Built = QueryResult & { rows?: Value[][] };

/** What to read in place of the tables: SQL, and its values or the dataframe that it names. */
export type ChosenRows = BoundSql & { readable?: CellResult };

const maxRows = 300_000;
const maxHeldRows = 5000;

/** Partial figures for every value of a filter. They are computed after the filter's first use, not during it. */
export class Partials {
  private readonly context: RunContext;
  private readonly run: (query: BoundSql) => Promise<QueryResult>;
  private readonly waiting = new Map<string, BoundSql>();
  private readonly built = new LRUCache<string, Promise<Built | undefined>>({
    max: 100,
    dispose: (work) =>
      void work.then(
        (built) => this.context.services.cells.release(built?.frame),
        () => {},
      ),
  });

  constructor(context: RunContext, run: Partials["run"]) {
    this.context = context;
    this.run = run;
  }

  /** Nothing the first time that they are asked for, or if they turn out too many to help. */
  async of(query: BoundSql): Promise<Built | undefined> {
    const key = JSON.stringify(query);
    if (!this.built.has(key)) this.waiting.set(key, query);
    return this.built.get(key);
  }

  /** Computes those that were asked for. Call it once the viewer has the figures that did without them. */
  async prepare(): Promise<void> {
    const started = [...this.waiting].map(([key, query]) => {
      const work = this.build(query);
      this.built.set(key, work);
      return work;
    });
    this.waiting.clear();
    await Promise.all(started);
  }

  close(): void {
    this.built.clear();
  }

  private async build(query: BoundSql): Promise<Built | undefined> {
    const { services, job } = this.context;
    try {
      const result = await this.run({ ...query, sql: `${query.sql} LIMIT ${maxRows}` });
      const { frame } = result;
      if (frame.rowCount >= maxRows) return void services.cells.release(frame);
      if (frame.rowCount > maxHeldRows || frame.columns.some(({ type }) => kindOf(type) === "other")) return result;
      return {
        ...result,
        ...(await services.runner.page(frame, { offset: 0, rows: maxHeldRows, bytes: Infinity }, job.signal)),
      };
    } catch (error) {
      // The query then runs on its tables, and reports any fault of its own.
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }
}

/** Rows in memory go in as one value, so that the SQL stays the same from click to click and needs no view. */
export function chosenRows(built: Built, name: string, type: string, choice: Choice): ChosenRows {
  const { columns } = built.frame;
  const test = conditionTest(type, choice);
  if (!built.rows || !test) {
    // The space keeps the name apart from any cell's.
    const readable = { ...built, uuid: "", kind: "sql", name: `${name} `, code: "", created_at: "" } as const;
    return { sql: `(FROM ${quoteName(readable.name)} WHERE ${conditionSql("chosen", type, choice)})`, readable };
  }
  const chosen = columns.findIndex((column) => column.name === "chosen");
  const fields = columns.map((column, index) => `fields[${index + 1}]::${column.type} AS ${column.name}`);
  return {
    sql: `(SELECT ${fields.join(", ")} FROM unnest($${name}::JSON::VARCHAR[][]) AS held(fields))`,
    values: { [name]: JSON.stringify(built.rows.filter((row) => test(row[chosen] ?? null))) },
  };
}
