import { compilePlan } from "../../query/compile-plan.ts";
import { localDay } from "../../shared/calendar.ts";
import { checkChart } from "../../shared/charts/chart.ts";
import { conditionsIn } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import { cellSettings } from "../../shared/smartbooks/settings.ts";
import type { CellOutput, CellResult } from "./cell-result.ts";
import { pythonValue, resolveInput } from "./input-cell.ts";
import { bindInputs, type BoundSql } from "./inputs.ts";
import { liveText } from "./markdown-figures.ts";
import {
  finderIn,
  firstColumn,
  lineageOf,
  rowReader,
  type RunContext,
  runQuery,
  settingsOf,
  tableNamed,
} from "./run-context.ts";
import { figureSql, pivotSql } from "./summaries.ts";

/** The results of the cells that a cell reads, and of the ones that they read. */
export interface Upstream {
  parents: CellResult[];
  ancestors: CellResult[];
}

export async function runCell(
  context: RunContext,
  cell: CellSpec,
  { parents, ancestors }: Upstream,
): Promise<CellOutput> {
  const { services, caller, job, containerUuid } = context;
  const inherited = { warnings: [], ...lineageOf(parents) };
  switch (cell.kind) {
    case "sql":
    case "pivot":
    case "figure": {
      const query = await queryOf(context, cell, parents);
      const ran = await runQuery(context, { ...query, source: cell.source }, parents);
      const columns = ran.frame.columns.map((column) => ({
        ...cell.columns?.find(({ name }) => name === column.name),
        ...column,
      }));
      const result = { ...ran, frame: { ...ran.frame, columns } };
      return {
        ...result,
        ...lineageOf([result, ...parents]),
        inputs: result.inputs,
        query: { ...query, sql: result.code ?? query.sql },
      };
    }
    case "python": {
      const values = Object.fromEntries(
        parents.flatMap(({ name, input }) => (input ? [[name, pythonValue(input)]] : [])),
      );
      const request = { code: cell.code, name: cell.name, caller, containerUuid, cells: ancestors, values };
      const result = await services.python.run(request, job);
      return { ...result, ...lineageOf([result, ...parents]), inputs: result.inputs };
    }
    case "markdown":
      return { ...inherited, liveText: await liveText(cell.code, finderIn(parents), rowReader(context)) };
    case "chart": {
      const { of, chart } = settingsOf(cellSettings.chart, cell);
      const { frame, warnings = [] } = finderIn(parents)(of) ?? {};
      if (!frame) throw new Problem("unknown-cell", `No cell named "${of}" has rows to draw. Choose another.`);
      if (chart) checkChart(chart, frame.columns);
      return { ...inherited, frame, chart, warnings };
    }
    case "input":
      return { ...inherited, ...(await resolveInput(context, cell, parents)) };
    case "tool": {
      const { tool: name, arguments: input } = settingsOf(cellSettings.tool, cell);
      const { callAsCell } = await import("../../plugins/tool-cell.ts");
      return (await callAsCell(services, { name, input, caller }, job)).cell;
    }
  }
}

export function boundSql(code: string, parents: CellResult[]): BoundSql {
  return bindInputs(code, (name) => {
    const input = finderIn(parents)(name)?.input;
    if (input) return input;
    throw new Problem("unknown-input", `{{${name}}} names no input. Add an input cell named "${name}".`);
  });
}

export async function queryOf(context: RunContext, cell: CellSpec, parents: CellResult[]): Promise<BoundSql> {
  if (cell.kind === "sql") return boundSql((await replanned(context, cell)) ?? cell.code, parents);
  if (cell.kind === "figure") {
    const settings = settingsOf(cellSettings.figure, cell);
    return { sql: figureSql(tableNamed(context, settings.of, parents), settings) };
  }
  const settings = settingsOf(cellSettings.pivot, cell);
  const valuesOf = async (sql: string, limit: number) => (await firstColumn(context, sql, parents, limit)).values;
  return { sql: await pivotSql(tableNamed(context, settings.of, parents), settings, valuesOf) };
}

/** The SQL for today, if the cell's plan holds a period such as "last month". */
async function replanned(
  { services, caller, job }: RunContext,
  { plan, reads }: CellSpec,
): Promise<string | undefined> {
  if (!plan || !hasRelativePeriod(plan)) return undefined;
  const view = services.sources.viewFor(caller);
  const tables = reads.map((name) => view.resolve(name.split(".")));
  if (!tables.every((table) => table !== undefined)) return undefined;
  return compilePlan(plan, await services.catalog.describe(view, tables, job.signal), localDay(services.now()));
}

export function hasRelativePeriod(plan: CellSpec["plan"]): boolean {
  const filters = plan ? [...plan.filters, ...plan.measures.flatMap((measure) => measure.filters ?? [])] : [];
  return conditionsIn(filters).some((condition) => "period" in condition && "unit" in condition.period);
}
