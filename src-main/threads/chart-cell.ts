import { randomUUID } from "node:crypto";
import type { Dataframe } from "../engine/dataframe.ts";
import { type Chart, checkChart } from "../shared/charts/chart.ts";
import type { StoredCell } from "./stored-cell.ts";

/** A cell that draws another's result. It shares that dataframe, and shows no rows of its own. */
export function chartCell(of: StoredCell & { frame: Dataframe }, chart: Chart, now: Date): StoredCell {
  checkChart(chart, of.frame.columns);
  const { name, frame, sources, sourceIds, warnings } = of;
  return {
    uuid: randomUUID(),
    kind: "chart",
    name: `${name}_chart`,
    code: JSON.stringify({ of: name, chart }),
    chart,
    frame,
    warnings,
    sources,
    sourceIds,
    inputs: [name],
    created_at: now.toISOString(),
  };
}
