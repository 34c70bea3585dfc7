import { z } from "zod";
import { previewLimits } from "../engine/dataframe.ts";
import { cellText } from "../shared/cell-text.ts";
import type { Cell } from "../shared/cell.ts";
import { Uuid } from "../shared/ids.ts";
import { slug } from "../shared/words.ts";
import { presentCell, sqlCell } from "../threads/stored-cell.ts";
import { Workspace } from "../threads/workspace.ts";
import { operation } from "./operation.ts";

// Twice this, as text and as structure, still fits well inside an MCP message.
const maxPageBytes = 1_000_000;

export function pageText(cell: Cell): string {
  const next = (cell.offset ?? 0) + (cell.rows?.length ?? 0);
  return [
    cellText(cell),
    cell.sources.length > 0 && `Sources: ${cell.sources.join(", ")}`,
    next < (cell.row_count ?? 0) && `Truncated. Next: get_rows with this cell_uuid and offset ${next}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const queryOperations = {
  run_sql: operation({
    scope: "query",
    tool: {
      description:
        "Runs one read-only query (DuckDB) and returns a preview with the true row_count. With thread_uuid the result is kept as a dataframe that later queries in the thread read by its name. SQL on a database server's tables runs there, in its dialect: aggregate there, then join that result to files.",
    },
    input: z.object({
      sql: z.string().max(1_000_000),
      thread_uuid: Uuid.optional(),
      name: z.string().max(200).optional(),
      source: z.string().max(200).optional().describe("The server to run it on"),
    }),
    async run({ sql, thread_uuid, name, source }, call) {
      const { services, caller } = call;
      if (thread_uuid) {
        const workspace = new Workspace(services, caller, thread_uuid);
        if (name) workspace.requireFreeName(name);
        return presentCell(await workspace.runSql(sql, call, { name: name || "result", source }));
      }
      const cell = sqlCell(
        slug(name ?? "", "result"),
        sql,
        await services.runner.run({ sql, source, caller }, call),
        services.now(),
      );
      services.cells.keepLoose(cell);
      return presentCell(cell);
    },
    toText: pageText,
  }),

  get_rows: operation({
    scope: "query",
    tool: { description: "Reads a page of a cell's rows.", readOnly: true },
    input: z.object({ cell_uuid: Uuid, offset: z.int().min(0).default(0), limit: z.int().min(1).optional() }),
    async run({ cell_uuid, offset, limit }, { services, caller, signal }) {
      const cell = services.cells.get(caller, cell_uuid);
      const limits = limit ? { rows: Math.min(limit, 10_000), bytes: maxPageBytes } : previewLimits;
      const page = cell.frame && (await services.runner.page(cell.frame, { offset, ...limits }, signal));
      return presentCell(cell, { page, offset });
    },
    toText: pageText,
  }),
};
