import { z } from "zod";
import { chartData } from "../query/chart-data.ts";
import { ChartSchema } from "../shared/charts/chart-schema.ts";
import { checkChart } from "../shared/charts/chart.ts";
import { Uuid } from "../shared/ids.ts";
import { Problem } from "../shared/problem.ts";
import { RowView } from "../shared/smartbooks/settings.ts";
import { chartOf } from "../threads/stored-cell.ts";
import { type Call, operation } from "./operation.ts";

export function cellWithRows({ services, caller }: Call, uuid: string) {
  const cell = services.cells.get(caller, uuid);
  if (!cell.frame) throw new Problem("no-rows", `"${cell.name}" holds no table. Choose a cell that has rows.`);
  return { ...cell, frame: cell.frame };
}

export const resultOperations = {
  get_chart: operation({
    scope: "query",
    input: z.object({ cell_uuid: Uuid, chart: ChartSchema.optional() }),
    async run(input, call) {
      const cell = cellWithRows(call, input.cell_uuid);
      const chart = input.chart ?? chartOf(cell);
      const data = chart && (await chartData(call.services, cell.frame, chart, call.signal));
      return { data, columns: cell.frame.columns };
    },
  }),

  /** A page of a cell's rows, as its grid has sorted and searched them. */
  view_rows: operation({
    scope: "manage",
    input: z.object({
      cell_uuid: Uuid,
      view: RowView,
      offset: z.int().min(0),
      limit: z.int().min(1).max(10_000).optional(),
    }),
    run: ({ cell_uuid, view, offset, limit }, call) =>
      call.services.rowViews.page(cellWithRows(call, cell_uuid).frame, view, offset, call.signal, limit),
  }),

  export_rows: operation({
    scope: "manage",
    input: z.object({ cell_uuid: Uuid, view: RowView.default({}), format: z.enum(["csv", "xlsx"]) }),
    async run({ cell_uuid, view, format }, call) {
      const { rowViews, exports } = call.services;
      const { name, frame } = cellWithRows(call, cell_uuid);
      return exports.ofRows(name, await rowViews.frameOf(frame, view), format, call);
    },
  }),

  set_chart: operation({
    scope: "save",
    input: z.object({ cell_uuid: Uuid, chart: ChartSchema }),
    run({ cell_uuid, chart }, call) {
      const cell = cellWithRows(call, cell_uuid);
      checkChart(chart, cell.frame.columns);
      const code = cell.kind === "chart" ? JSON.stringify({ of: cell.inputs[0], chart }) : cell.code;
      const uuid = call.services.cells.replace({ ...cell, code, chart });
      if (uuid) call.services.events.emit({ topic: "thread", uuid });
      return {};
    },
  }),
};
