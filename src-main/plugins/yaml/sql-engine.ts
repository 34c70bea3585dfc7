import type { DuckDBValue } from "@duckdb/node-api";
import type { BoundValues } from "../../engine/duckdb.ts";
import { exactValue } from "../../engine/exact-values.ts";
import { duckdb } from "../../engine/library.ts";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import { readStatement } from "../../engine/read-statement.ts";
import { typeName } from "../../engine/storage-types.ts";
import { asSubquery } from "../../engine/syntax-tree.ts";
import type { Value } from "../../shared/cell.ts";
import { plainText } from "../../shared/format-value.ts";
import type { Translate } from "../../shared/messages.ts";
import { slug } from "../../shared/words.ts";
import { maxRows, type Rows, tooManyRows } from "../tool-output.ts";
import { type Answer, bulleted } from "./engines.ts";
import type { messages } from "./messages.ts";
import type { Argument } from "./parameters.ts";
import type { YamlTool } from "./spec.ts";
import { printable } from "./table.ts";

type SqlTool = Extract<YamlTool, { engine: "sql" }>;

/** The parameters that the SQL names as `$name`. One that was not given is NULL. */
export function boundValues({ tool }: SqlTool, values: Map<string, Argument>): BoundValues {
  const code = tool.sql.replace(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\//g, " ");
  const bound: Record<string, DuckDBValue> = {};
  for (const { name, type } of tool.parameters.filter((parameter) =>
    new RegExp(`\\$${parameter.name}\\b`, "i").test(code),
  )) {
    const value = values.get(name) ?? null;
    const isSmall = typeof value === "bigint" && Math.abs(Number(value)) < 2 ** 31;
    // As a bigint it would be bound as a HUGEINT, which LIMIT and date arithmetic refuse.
    if (isSmall) bound[name] = Number(value);
    else bound[name] = type === "date" && value ? duckdb().dateValue(Date.parse(String(value)) / 86_400_000) : value;
  }
  return bound;
}

/** Runs the SQL on its dataset, which it reads as `data` or by the dataset's name. */
export async function selectFrom(
  { connection }: Session,
  { tool, dataset }: SqlTool,
  values: BoundValues,
): Promise<Rows> {
  await readStatement(connection, tool.sql);
  const alias = quoteName(slug(dataset?.name ?? "", "data"));
  const sql = `WITH ${alias} AS NOT MATERIALIZED (FROM dataset.data) FROM ${await asSubquery(connection, tool.sql)} LIMIT ${maxRows + 1}`;
  const result = await connection.runAndReadAll(sql, values);
  if (result.currentRowCount > maxRows) throw tooManyRows();
  const columns = result.columnNames().map((name, index) => ({ name, type: typeName(result.columnType(index)) }));
  return { columns, rows: result.convertRows(exactValue) as Value[][] };
}

/** A decimal stays text, which keeps its every digit and still takes a number's format. */
const exactly = (value: Value | undefined, type: string) =>
  printable(value, /^DECIMAL\(\d+, ?[1-9]/.test(type) ? "VARCHAR" : type.replace(/^DECIMAL.*/, "HUGEINT"));

export function sqlAnswer(
  { tool }: SqlTool,
  { columns, rows }: Rows,
  values: Map<string, Argument>,
  t: Translate<typeof messages>,
): Answer {
  const row = new Map(columns.map(({ name, type }, index) => [name, exactly(rows[0]?.[index], type)]));
  const list = bulleted(
    rows.map((cells) => columns.map(({ name }, index) => `${name}: ${plainText(cells[index] ?? null)}`).join(" | ")),
  );
  const given = tool.parameters.map(({ name }) => {
    const value = values.get(name) ?? null;
    return [name, typeof value === "boolean" ? String(value) : value] as const;
  });
  return {
    variables: {
      ...Object.fromEntries(given),
      result: [...row.values()][0] ?? null,
      count: BigInt(rows.length),
      list,
      row,
    },
    usual: `${t("rows", { count: rows.length, label: "" })}\n${list}`,
    table: [columns.map(({ name }) => name), ...rows],
  };
}
