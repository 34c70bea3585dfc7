import { parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import { expect, it } from "vitest";
import { chartSpec } from "../../src-main/shared/charts/chart-spec.ts";
import type { Chart, ChartData } from "../../src-main/shared/charts/chart.ts";
import { chartCell } from "../../src-main/threads/chart-cell.ts";
import { Workspace } from "../../src-main/threads/workspace.ts";
import { user } from "../../src-main/shared/caller.ts";
import { rowsOf, testOwner } from "../support/owner.ts";

async function charting() {
  const cifra = await testOwner();
  return async (sql: string, chart?: Chart) => {
    const cell = await cifra.call("run_sql", { sql });
    const { data } = await cifra.call("get_chart", { cell_uuid: cell.uuid, chart });
    return data as ChartData;
  };
}

/** Draws as the window does, and fails on any warning from Vega-Lite. */
async function svgOf(data: ChartData): Promise<string> {
  const warnings: unknown[] = [];
  const logger = { level: () => logger, info: () => logger, debug: () => logger, warn: note, error: note } as any;
  function note(message: unknown) {
    warnings.push(message);
  }
  const { spec } = compile(chartSpec(data, { locale: "en" }), { logger });
  const svg = await new View(parse(spec, undefined, { ast: true }), { expr: expressionInterpreter, logger }).toSVG();
  expect(warnings).toEqual([]);
  return svg;
}

const marksIn = (svg: string) =>
  [...svg.matchAll(/aria-label="([^"]*)" role="graphics-symbol" aria-roledescription="(?:bar|circle|rect mark)"/g)].map(
    (match) => match[1],
  );
const month = "DATE '2024-01-01' + INTERVAL (i % 12) MONTH";

it.each([
  ["line", 12, `SELECT (${month})::DATE AS month, i * 10 AS sales FROM range(12) t(i)`],
  ["line", 24, `SELECT ${month} AS month, 'r' || i // 12 AS region, i AS sales FROM range(24) t(i)`],
  ["line", 6, "SELECT 2019 + i AS year, i AS sales FROM range(6) t(i)"],
  ["bar", 5, "SELECT i AS store_id, 'store ' || i AS store, i * 2.5 AS sales FROM range(5) t(i)"],
  ["bar", 10, "SELECT 'd' || i AS department, 90 + i AS actual, 100 AS budget FROM range(5) t(i)"],
  ["stacked", 12, "SELECT 'c' || i % 4 AS country, 's' || i // 4 AS segment, i + 1 AS sales FROM range(12) t(i)"],
  ["heatmap", 144, "SELECT 'a' || i % 12 AS origin, 'b' || i // 12 AS target, i AS trips FROM range(144) t(i)"],
  ["scatter", 300, "SELECT i / 7 AS height, sin(i) AS weight FROM range(300) t(i)"],
  ["histogram", 20, "SELECT i / 10 AS price FROM range(1000) t(i)"],
  ["waterfall", 4, "FROM (VALUES ('price', 50), ('volume', -20), ('mix', 5)) t(driver, change)"],
  ["headline", 0, "SELECT 42 AS orders"],
])("draws a %s of %i marks", async (type, marks, sql) => {
  const data = await (await charting())(sql);
  expect(data.chart.type).toBe(type);
  expect(marksIn(await svgOf(data))).toHaveLength(marks);
});

it("gives an answer its chart, and keeps the table as its main result", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "region,amount\nNorth,5\nSouth,7\nNorth,4\n");
  const request = await cifra.ask("total amount by region");
  const cell = request.cells.at(-1);
  expect(cell?.chart).toMatchObject({ type: "bar", x: "region" });
  const stored = cifra.services.cells.get(user, cell?.uuid ?? "") as any;
  const drawn = chartCell(stored, { ...(cell?.chart as Chart), type: "waterfall" }, new Date());
  new Workspace(cifra.services, user, request.thread_uuid, request.uuid).keep(drawn);
  const again = await cifra.call("get_chat_result", { request_uuid: request.uuid });
  expect(again.cells.at(-1)).toMatchObject({ kind: "chart", chart: { type: "waterfall" } });
  expect(again.cells.at(-1)?.rows).toBeUndefined();
  expect(rowsOf(again)).toEqual(rowsOf(request));
});

it("keeps an edited chart, and refuses one that names a missing column", async () => {
  const cifra = await testOwner();
  const thread_uuid = await cifra.newThread();
  const { uuid: cell_uuid } = await cifra.call("run_sql", {
    thread_uuid,
    sql: "FROM (VALUES ('a', 1), ('b', 2)) t(k, n)",
  });
  await cifra.call("set_chart", { cell_uuid, chart: { type: "line", x: "k", y: ["n"] } });
  await cifra.restart();
  expect((await cifra.call("get_rows", { cell_uuid })).chart?.type).toBe("line");
  await expect(cifra.call("set_chart", { cell_uuid, chart: { type: "bar", x: "k", y: ["m"] } })).rejects.toThrow(
    'needs a column "m"',
  );
});

it.each(["3pt", "a.b", "Año", "销售额", "order", 'say "hi"', "x", "s", "y0", "v"])(
  "charts a column named %s",
  async (name) => {
    const chart = await charting();
    const quoted = `"${name.replaceAll('"', '""')}"`;
    const small = await chart(`SELECT 'k' || i AS label, i + 1.5 AS ${quoted} FROM range(2) t(i)`, {
      type: "bar",
      x: "label",
      y: [name],
    });
    expect(marksIn(await svgOf(small)).map((label) => label?.split(": ").at(-1))).toEqual(["1.5", "2.5"]);
    const large = `SELECT i % 2 AS ${quoted}, 1 AS n FROM range(5000) t(i)`;
    expect((await chart(large, { type: "bar", x: name, y: ["n"] })).rows).toEqual([
      [0, 2500],
      [1, 2500],
    ]);
    expect((await chart(large, { type: "histogram", y: [name] })).rows.map((row) => row[2])).toEqual([2500, 2500]);
  },
);

it("labels marks with exact values, and keeps text as text", async () => {
  const data = await (
    await charting()
  )("FROM (VALUES ('<img onerror=x>', 12345678901234567.89), ('b', 1.00)) t(name, amount)");
  const svg = await svgOf(data);
  expect(svg).toContain("12,345,678,901,234,567.89");
  expect(svg).not.toContain("<img");
});

it("reduces a large result in DuckDB, and says what it left out", async () => {
  const chart = await charting();
  const events = await chart("SELECT DATE '2024-01-01' + (i % 366)::INT AS day, 2 AS amount FROM range(36600) t(i)");
  expect(events).toMatchObject({ combined: "sum", grain: "month" });
  expect(events.rows.slice(0, 2)).toEqual([
    ["2024-01-01", 6200],
    ["2024-02-01", 5800],
  ]);

  const readings = await chart(
    "SELECT TIMESTAMP '2024-01-01' + INTERVAL (i) MINUTE AS taken, if(i = 31337, 900, i % 10) AS heat FROM range(50000) t(i)",
  );
  expect(readings.omissions).toMatchObject([{ kind: "thinned", total: 50_000 }]);
  expect(readings.rows.length).toBeLessThanOrEqual(2000);
  expect(readings.rows.map((row) => row[1])).toContain(900);

  const names = await chart("SELECT 'n' || i % 100 AS name, i % 100 AS n FROM range(5000) t(i)", {
    type: "bar",
    x: "name",
    y: ["n"],
  });
  expect(names.omissions).toEqual([{ kind: "largest", shown: 30, total: 100 }]);
  expect(names.rows[0]).toEqual(["n99", 4950]);

  const points = await chart("SELECT random() AS a, random() AS b FROM range(9000)");
  expect(points.omissions).toEqual([{ kind: "sample", shown: 2000, total: 9000 }]);
  expect((await chart("SELECT i AS n FROM range(3000) t(i)", { type: "headline", y: ["n"] })).rows).toEqual([
    [4_498_500],
  ]);
});
