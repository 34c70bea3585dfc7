import type { Dataframe } from "../../engine/dataframe.ts";
import type { Value } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { SmartbookServices } from "../services.ts";

export interface NamedFrame {
  name: string;
  frame: Dataframe;
}

const valuesPerPage = 40_000;

/** A dataframe's rows, in pages small enough that reading one does not hold up the owner. */
export async function* pagesOf({ runner }: SmartbookServices, frame: Dataframe, signal: AbortSignal, limit = Infinity) {
  const pageRows = Math.ceil(valuesPerPage / frame.columns.length);
  const count = Math.min(limit, frame.rowCount);
  for (let offset = 0; offset < count; offset += pageRows) {
    yield (await runner.page(frame, { offset, rows: Math.min(pageRows, count - offset), bytes: Infinity }, signal))
      .rows;
  }
}

export async function leadingRows(
  services: SmartbookServices,
  frame: Dataframe,
  signal: AbortSignal,
  limit: number,
): Promise<Value[][]> {
  return (await Array.fromAsync(pagesOf(services, frame, signal, limit))).flat();
}

export function requireAtMost(tables: NamedFrame[], maxValues: number, format: string): void {
  const count = tables.reduce((sum, { frame }) => sum + frame.rowCount * frame.columns.length, 0);
  if (count <= maxValues) return;
  const [limit, given] = [maxValues, count].map((number) => number.toLocaleString("en"));
  throw new Problem(
    "too-large",
    `${format} holds up to ${limit} values, and this has ${given}. Save the large tables as CSV.`,
  );
}
