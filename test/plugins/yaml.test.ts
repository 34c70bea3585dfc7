import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { ownerWithPlugin, writeFolder } from "./support.ts";

const csv = `port,year,tons,ships,zip,country
Vigo,2020,1500.25,4,01234,ES
Walvis,2020,0.1,,90210,NA
vigo,2021,2.5,6,01234,ES
Ålesund,2021,1500.25,1,00500,
Walvis,2023,N/A,2,90210,NA
`;
const filters = `
  filters:
    - {column: port, param: port, description: The port, label: "at {value}"}
    - {column: year, param: year, type: int_range, label: {same: "just {year_from}"}}
    - {column: tons, param: tons, type: float, label: {filtered: "of {value}"}}
    - {column: zip, param: zip, type: int}`;
const tool = (engine: string, name: string, keys: string, dataset = "") =>
  `engine: ${engine}\ndataset:\n  source: {csv: ports.csv, url: "https://example.org/ports"}${dataset}\ntool:\n  name: ${name}\n  description: About ports\n  ${keys}`;

it("answers with okfn's four engines, their filters and their templates", async () => {
  const { plugin, callTool, folder } = await ownerWithPlugin({
    "ports.csv": csv,
    "sum.yaml": tool(
      "aggregate",
      "sum",
      `column: tons\n  response: "{{{result}}} [{filter_label}] {source}"${filters}`,
    ),
    "deep/avg.yaml": tool("aggregate", "avg", `column: tons\n  aggregation: avg\n  format: "{result:.0f} t"${filters}`),
    "ships.yaml": `${tool("aggregate", "ships", "column: ships")}\nfilters: [{column: country, param: country}]\nresponse: "{result}!"`,
    "rows.yaml": tool(
      "row_list",
      "rows",
      `limit: 3\n  sort: {column: tons, order: down}\n  columns: [{column: port, label: Port}, {column: ships}, {column: zip}, {column: tons, format: "{result:,.1f}"}]${filters}`,
    ),
    "top.yaml": tool(
      "top_row",
      "top",
      `column: tons\n  show: [{column: port}]\n  response: "{result} in {row[year]}\\n{details}"${filters}`,
    ),
    "ports.yaml": tool("unique_values", "ports", `column: port\n  limit: 3${filters}`),
    "years.yaml": tool("unique_values", "years", "column: year"),
  });
  expect(plugin.faults).toEqual([]);
  expect(plugin.tools.find(({ name }) => name === "demo_sum")).toMatchObject({
    description: expect.stringContaining("Args:\n  port: The port"),
    input_schema: {
      properties: { port: { type: "string" }, year_from: { type: "integer" }, tons: { type: "number" } },
    },
  });
  const source = "https://example.org/ports";
  const text = async (...call: Parameters<typeof callTool>) => (await callTool(...call)).text;

  expect(await callTool("sum")).toEqual({ text: `{3003.1} [] ${source}`, sources: [source] });
  expect(await text("sum", { port: "VIGO", year_from: "2020", year_to: 2021, other: 1, tons: null })).toContain(
    "{1502.75} [at VIGO from 2020 to 2021]",
  );
  expect(await text("sum", { year_from: 2023, year_to: 2023 })).toContain("{0.0} [just 2023]");
  expect(await text("sum", { port: "åLESUND", zip: 500 })).toContain("{1500.25}");
  expect(await text("avg", { tons: 2.5 })).toBe("Result of 2.5: 2 t");
  expect(await text("avg", { year_from: 2023 })).toBe("Result from 2023: no data");
  expect(await text("ships", { country: "na" })).toBe("2!");
  expect(await callTool("rows")).toMatchObject({
    text: expect.stringMatching(
      /^5 results:\n {2}- Port: Vigo \| ships: 4 \| zip: 01234 \| tons: 1,500.2\n[^]*and 2 more/,
    ),
    table: [
      ["Port", "ships", "zip", "tons"],
      ["Vigo", "4", "01234", "1,500.2"],
      ["Ålesund", "1", "00500", "1,500.2"],
      ["vigo", "6", "01234", "2.5"],
    ],
  });
  expect(await text("top")).toBe("1500.25 in 2020\n  - port: Vigo");
  expect(await callTool("ports")).toMatchObject({
    text: expect.stringContaining("4 unique"),
    table: [["port"], ["Vigo"], ["Walvis"], ["vigo"], ["..."]],
  });
  expect((await callTool("years")).table).toEqual([["year"], [2020], [2021], [2023]]);

  expect((await callTool("sum", { port: "x' OR 1=1 --" })).force).toContain(
    "Valid values: Vigo, Walvis, vigo, Ålesund",
  );
  expect((await callTool("rows", { year_from: 2022, year_to: 2021 })).force).toContain("cannot be greater");
  expect((await callTool("top", { port: "vigo", year_from: 2030 })).force).toBe(
    "No results were found at vigo from 2030.",
  );
  expect((await callTool("ports", { year_from: 2030 })).table).toEqual([["port"]]);
  await expect(callTool("ports", { port: "Alesund" })).rejects.toThrow("Valid values");
  await expect(callTool("sum", { year_from: 2020.5 })).rejects.toThrow("year_from must be a whole number");

  writeFolder(folder, { "ports.csv": `${csv}Vigo,2024,1000,1,01234,ES\n` });
  expect(await text("sum")).toContain("{4003.1}");
});

it("binds the sql engine's parameters, and computes derived columns by year", async () => {
  const derived = `
  derived:
    - {name: change, change_of: ships, year: year, within: zip}
    - {name: share, share_of: ships, within: [year]}
    - {name: twice, expression: change * 2, description: Doubled}`;
  const { cifra, folder, plugin, callTool } = await ownerWithPlugin({
    "ports.csv": csv,
    "a.yaml": tool(
      "sql",
      "derived",
      "sql: SELECT change, round(share), twice FROM data WHERE year >= $since AND ($zip IS NULL OR zip = $zip) LIMIT $n\n  parameters: [{name: since, type: int, required: true}, {name: zip}, {name: n, type: int, default: 9}]",
      derived,
    ),
    "b.yaml":
      "engine: sql\ntool: {name: own, description: d, sql: 'SELECT sum(n) FROM sales WHERE day >= $day + 1', parameters: [{name: day, type: date}], response: '{result:,} since {day}'}",
    "d.yaml":
      "engine: sql\ntool: {name: exact, description: d, sql: SELECT -12345678901234567.89, response: '{result} {result:,} {result:,.1f}'}",
    "c.yaml": tool("sql", "write", "sql: COPY data TO 'out.csv'"),
  });
  expect(plugin.tools[0]?.description).toContain("change: change in ships on the year before, for each zip");
  // Walvis has no 2022, so its 2023 has no change.
  expect((await callTool("derived", { since: 2021 })).table?.slice(1)).toEqual([
    [2, 86, 4],
    [null, 14, null],
    [null, 100, null],
  ]);
  expect((await callTool("derived", { since: 2021, zip: "' OR true --" })).force).toContain("No results");
  await expect(callTool("derived")).rejects.toThrow("since must be a whole number, and it is missing");
  expect((await callTool("exact")).text).toBe(
    "-12345678901234567.89 -12,345,678,901,234,567.89 -12,345,678,901,234,567.9",
  );
  await expect(callTool("write")).rejects.toThrow("Refused");
  const [table] = (await cifra.call("search_data", { query: "ports" })).tables;
  expect(table?.columns.slice(-2)).toMatchObject([
    { name: "share", unit: "%" },
    { name: "twice", description: "Doubled" },
  ]);
  writeFolder(folder, { "ports.csv": `${csv}Vigo,2022,1,16,01234,ES\n` });
  expect(await cifra.call("run_sql", { sql: "SELECT sum(change) FROM demo_ports" })).toMatchObject({
    rows: [[12]],
    sources: ["https://example.org/ports"],
  });

  await cifra.addFile("sales.csv", "day,n\n2024-01-01,1\n2024-02-01,2000\n");
  expect(await callTool("own", { day: "2024-01-15" })).toMatchObject({
    text: "2,000 since 2024-01-15",
    sources: ["sales.csv"],
  });
  await cifra.call("remove_plugin", { name: "demo" });
  await expect(cifra.rows("FROM demo_ports")).rejects.toMatchObject({ code: "unknown-table" });
});

it("reads a URL on every call, in its stated separator and encoding", async () => {
  let amount = 5;
  const server = createServer((_, response) => response.end(Buffer.from(`año;n\nPeñarol;${amount}\n`, "latin1")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const source = `{csv: "http://127.0.0.1:${(server.address() as AddressInfo).port}/a.csv", separator: ";", encoding: latin-1}`;
  const { callTool } = await ownerWithPlugin({
    "a.yaml": `engine: top_row\ndataset: {source: ${source}}\ntool: {name: top, description: d, column: n, response: "{row[año]} {result}"}`,
  });
  expect(await callTool("top")).toEqual({ text: "Peñarol 5", sources: [] });
  amount = 6;
  expect((await callTool("top")).text).toBe("Peñarol 6");
});

it("reports each mistake with its file, line and fix, and keeps the good tools", async () => {
  const { plugin, callTool } = await ownerWithPlugin({
    "ports.csv": csv,
    "a.yaml": tool("aggregate", "good", "column: ships"),
    "b.yaml": tool("agregate", "b", "column: ships"),
    "c.yaml": tool("aggregate", "c", "aggregation: median"),
    "d.yaml": tool("aggregate", "d", "column: tonnes"),
    "e.yaml": tool("aggregate", "e", 'column: ships\n  response: "{total}"'),
    "f.yaml": tool("aggregate", "f", "column: ships\n\tformat: x"),
    "g.yaml": tool("aggregate", "g", "column: port"),
    "h.yaml": tool("aggregate", "h", "column: ships").replace("ports.csv", "gone.csv"),
    "i.yaml": tool("aggregate", "i", "column: ships", "\n  derived: [{name: x, expression: nope + 1}]"),
  });
  expect(plugin.faults.map(({ file = "", line, message }) => `${path.basename(file)}:${line} ${message}`)).toEqual(
    [
      /^b.yaml:1 .*"agregate".*aggregate, row_list/,
      /^c.yaml:5 tool.column is missing. Add "column:" under tool/,
      /^c.yaml:7 .*"median". Use sum, avg, count/,
      /^d.yaml:7 .*"tonnes". Use one of: port, year, tons/,
      /^e.yaml:8 .*\{total\}.*Use \{result\}/,
      /^f.yaml:[78] .*Indent with spaces/,
      /^g.yaml:7 .*holds text/,
      /^h.yaml:3 There is no file/,
      /^i.yaml:4 The derived column "x".*nope/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect((await callTool("good")).text).toBe("Result: 13");
  await expect(callTool("d")).rejects.toThrow('no column "tonnes"');
  await expect(callTool("e")).rejects.toThrow("e.yaml:8");
});
