import { z } from "zod";
import { quoteName } from "../../engine/quote.ts";
import { serverDialect } from "../../query/server/server-dialect.ts";
import { kindOf } from "../../shared/column-kind.ts";
import { fold } from "../../shared/words.ts";
import { connectorFor } from "../../sources/servers/connectors.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { sqlCell } from "../../threads/stored-cell.ts";
import { agentTool, cellAsData } from "./session.ts";

const maxValues = 30;

export const valuesTool = agentTool({
  name: "look_at_values",
  description: "Lists a column's most frequent values, or those that contain some text. The user does not see this.",
  input: z.object({ table: z.string(), column: z.string(), containing: z.string().optional() }),
  async run({ table, column, containing = "" }, { services, inquiry }) {
    inquiry.step({ kind: "search" });
    const { caller, findDataframe } = inquiry.workspace;
    const stored = services.sources.viewFor(caller).resolve(table.toLowerCase().replace(/["`]/g, "").split("."));
    const field = quoteName(column);
    const query = (stored && serverQuery(stored, column, containing)) ?? {
      sql: `SELECT ${field} FROM ${table} WHERE contains(lower(strip_accents(${field}::VARCHAR)), lower(strip_accents($1))) GROUP BY 1 ORDER BY count(*) DESC LIMIT ${maxValues}`,
      values: [containing],
    };
    const result = await services.runner.run({ ...query, caller, findDataframe }, inquiry);
    inquiry.workspace.drawOn(result.sourceIds.map((id) => ({ id })));
    const cell = sqlCell("values", query.sql, result, services.now());
    services.cells.keepLoose(cell);
    return cellAsData(cell, inquiry);
  },
});

function serverQuery({ source, name, sqlName, columns }: VisibleTable, column: string, containing: string) {
  if (source.origin.kind !== "server") return undefined;
  const dialect = serverDialect({ source: source.name, dialect: source.origin.dialect });
  const field = dialect.name(column);
  const isText = kindOf(columns.find((candidate) => candidate.name === column)?.type ?? "") === "text";
  const pattern = fold(containing).replace(/[!%_]/g, "!$&");
  const filter =
    isText && containing ? `WHERE ${connectorFor(source.origin.dialect).foldedSql(field)} LIKE $1 ESCAPE '!'` : "";
  return {
    sql: `SELECT ${field} FROM ${dialect.table({ name, sqlName })} ${filter} GROUP BY 1 ORDER BY count(*) DESC LIMIT ${maxValues}`,
    values: [`%${pattern}%`],
    source: source.name,
  };
}
