import type { z } from "zod";
import { quoteName } from "../../engine/quote.ts";
import type { FindDataframe, Lineage } from "../../query/lineage.ts";
import type { Query } from "../../query/query-runner.ts";
import type { Caller } from "../../shared/caller.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { InputValue } from "../../shared/smartbooks/settings.ts";
import type { SmartbookServices } from "../services.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import type { CellResult } from "./cell-result.ts";
import type { BoundSql } from "./inputs.ts";
import type { ReadRow } from "./markdown-figures.ts";
import type { Summarised } from "./summaries.ts";

export interface RunContext {
  services: SmartbookServices;
  caller: Caller;
  job: Job;
  containerUuid: string;
  /** Values for inputs, by name, in place of their saved ones. */
  inputs?: Record<string, InputValue>;
}

export function runQuery(
  { services, caller, job }: RunContext,
  query: BoundSql & Pick<Query, "source" | "isRewritten">,
  readable: CellResult[],
) {
  const findDataframe: FindDataframe = (name) => {
    const result = finderIn(readable)(name);
    return result?.frame && { ...result, frame: result.frame };
  };
  return services.runner.run({ ...query, caller, findDataframe }, job);
}

export function rowReader({ services, job }: Pick<RunContext, "services" | "job">): ReadRow {
  return async ({ frame }, offset) =>
    frame && (await services.runner.page(frame, { offset, rows: 1, bytes: 1_000_000 }, job.signal)).rows[0];
}

export async function firstColumn(context: RunContext, sql: string, readable: CellResult[], limit: number) {
  const { services, job } = context;
  const result = await runQuery(
    context,
    { sql: `FROM (${sql}) ORDER BY 1 LIMIT ${limit}`, isRewritten: true },
    readable,
  );
  const { rows } = await services.runner.page(result.frame, { offset: 0, rows: limit, bytes: Infinity }, job.signal);
  services.cells.release(result.frame);
  return { values: rows.map(([value = null]) => value), result };
}

export function tableNamed({ services, caller }: RunContext, name: string, parents: CellResult[]): Summarised {
  const frame = finderIn(parents)(name)?.frame;
  if (frame) return { name, sqlName: quoteName(name), columns: frame.columns };
  const view = services.sources.viewFor(caller);
  const path = name.toLowerCase();
  const table = view.resolve([path]) ?? view.resolve(path.split(/\.(.*)/s, 2));
  if (table && !table.remote) return table;
  const advice = table
    ? "is on a server. Read it in a SQL cell, and choose that cell"
    : "is no table, and no cell with rows";
  throw new Problem("unknown-table", `"${name}" ${advice}.`);
}

export function settingsOf<Schema extends z.ZodType>(schema: Schema, { name, code }: CellSpec): z.output<Schema> {
  const parsed = schema.safeParse(looseSettings(code));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new Problem("invalid-settings", `"${name}" is not set up yet (${faults.join("; ")}).`);
}

export function finderIn(results: CellResult[]): (name: string) => CellResult | undefined {
  return (name) => results.find((result) => result.name === name.toLowerCase());
}

export function lineageOf(origins: (Lineage & { name?: string })[]): Lineage {
  return {
    sources: [...new Set(origins.flatMap(({ sources }) => sources))],
    sourceIds: [...new Set(origins.flatMap(({ sourceIds }) => sourceIds))],
    inputs: origins.flatMap(({ name }) => name ?? []),
  };
}
