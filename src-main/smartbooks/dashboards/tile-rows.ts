import { LRUCache } from "lru-cache";
import type { Dataframe } from "../../engine/dataframe.ts";
import { quoteName } from "../../engine/quote.ts";
import { Problem } from "../../shared/problem.ts";
import { remember } from "../../shared/promises.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { RowsRequest } from "../../shared/smartbooks/dashboard.ts";
import { aggregateNames } from "../sql/aggregates.ts";
import { type Choice, conditionSql } from "../sql/conditions.ts";
import { drillKey, rowsBehind } from "../sql/drill.ts";
import { Holes, treeOf } from "../sql/statement.ts";
import type { Board } from "./board.ts";
import type { Choices } from "./filtered-cells.ts";

export interface TileRows {
  frame: Dataframe;
  parts?: string[];
}

interface Part {
  name: string;
  run(): Promise<{ frame: Dataframe }>;
}

type Picked = { column: string; choice: Choice } | undefined;

const drills = new WeakMap<Board, LRUCache<string, Promise<TileRows>>>();

/** A tile's own rows under the viewer's choices, or the rows that its figures were computed from. */
export async function tileRows(
  board: Board,
  { state, tile, drill }: Pick<RowsRequest, "state" | "tile" | "drill">,
): Promise<TileRows> {
  const { cell, outline } = board.tileNamed(tile);
  const choices = board.choicesFor(cell, board.choicesOf(state));
  if (!board.setup.canDrill && (drill || outline.show !== "table")) {
    throw new Problem("not-allowed", "This dashboard was published without the rows behind its figures.");
  }
  const { frame } = await board.cells.resultOf(cell, choices);
  if (!frame) throw new Problem("no-rows", `"${outline.title}" holds no table.`);
  if (!drill) return { frame };

  const release = (rows: Promise<TileRows>) =>
    void rows.then(
      (kept) => board.context.services.cells.release(kept.frame),
      () => {},
    );
  const kept = drills.get(board) ?? new LRUCache({ max: 4, ttl: 600_000, ttlAutopurge: true, dispose: release });
  drills.set(board, kept);
  return remember(kept, JSON.stringify([tile, state, drill]), async () => {
    const column = outline.click_column;
    const picked = drill.selection && column !== undefined ? { column, choice: drill.selection } : undefined;
    const parts = await partsBehind(board, board.lineage.holderOf(cell), choices, picked);
    const part = parts[drill.part];
    if (!part) throw new Problem("invalid-input", `"${outline.title}" has no part ${drill.part + 1}.`);
    return { frame: (await part.run()).frame, parts: parts.map(({ name }) => name) };
  });
}

async function partsBehind(board: Board, cell: CellSpec, choices: Choices, picked: Picked): Promise<Part[]> {
  const { context, queries, lineage, cells } = board;
  const { engine } = context.services;
  const result = await cells.resultOf(cell, choices);
  const type = result.frame?.columns.find(({ name }) => name === picked?.column)?.type ?? "";
  const where = (field: string) => (picked ? `WHERE ${conditionSql(quoteName(field), type, picked.choice)}` : "");
  const ownRows = { sql: `FROM ${quoteName(cell.name)} ${where(picked?.column ?? "")}` };
  const own = [{ name: cell.name, run: () => queries.run(context, ownRows, [result]) }];
  // A filter on the finished result says nothing about the rows before it.
  const isCut = choices.filters.some(({ onResult }) => onResult?.cell === cell);
  const tree = result.query && lineage.canFilter(cell) && !isCut ? await treeOf(engine, result.query.sql) : undefined;
  if (!tree) return own;

  const trace = picked && lineage.trace(cell, tree, picked.column);
  const { parents } = await cells.upstreamOf(cell, choices);
  const filters = choices.filters.filter(({ columns }) => lineage.touches(cell, columns));
  const parts: Part[] = rowsBehind(tree, await aggregateNames(engine), trace).map(({ name, query }) => ({
    name,
    async run() {
      const rows = await new Holes().sqlOf(engine, query);
      const sql = picked ? `SELECT * EXCLUDE (${quoteName(drillKey)}) FROM (${rows}) ${where(drillKey)}` : rows;
      return queries.runFiltered(context, { ...result.query, sql }, parents, filters);
    },
  }));
  if (parts.length === 0 && picked) {
    // The cell only lines up other cells' figures, so the rows are behind those.
    for (const { path, column, grain } of trace?.origins ?? []) {
      const parent = grain ? undefined : board.setup.snapshot.graph.named(path.join("."));
      if (parent) parts.push(...(await partsBehind(board, lineage.holderOf(parent), choices, { ...picked, column })));
    }
  }
  const distinct = parts.filter(
    ({ name }, index) => cell.kind !== "pivot" || parts.findIndex((other) => other.name === name) === index,
  );
  return distinct.length > 0 ? distinct : own;
}
