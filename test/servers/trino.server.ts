import { afterAll, beforeAll, expect, it } from "vitest";
import { quoteText } from "../../src-main/engine/quote.ts";
import { itChecksSql } from "./support/any-check.ts";
import { itAnswersQuestions } from "./support/any-plan.ts";
import { itRunsQueries } from "./support/any-server.ts";
import { ownerWith, shopTables } from "./support/shop.ts";
import { startTrino } from "./support/start-trino.ts";

let server: Awaited<ReturnType<typeof startTrino>>;
beforeAll(async () => {
  server = await startTrino();
  // Trino takes minutes to plan a long VALUES list, so the rows go as one JSON text.
  for await (const { table, columns, rows } of shopTables()) {
    const fields = columns.map(([name, type], index) => `CAST(fields[${index + 1}] AS ${type}) AS ${name}`);
    const list = `CAST(json_parse(${quoteText(JSON.stringify(rows))}) AS array(array(varchar)))`;
    await server.admin(`CREATE TABLE ${table} AS SELECT ${fields.join(", ")} FROM UNNEST(${list}) AS t(fields)`);
  }
});
afterAll(() => server.stop());

const tpch = (schema: string) => server.url.replace("memory/default", `tpch/${schema}`);

itRunsQueries(() => server);
itChecksSql(() => server, {
  quoted: (name) => `"${name}"`,
  unparsed: "SELECT list_price FROM products ORDER BY 1 FETCH FIRST 2 ROWS WITH TIES",
});
itAnswersQuestions(() => server, { hasMedian: true });

it("answers from the TPC-H catalog", async () => {
  const owner = await ownerWith(tpch("tiny"));
  expect(owner.source.tables).toHaveLength(8);
  expect(owner.source.tables.find(({ name }) => name === "lineitem")?.row_count).toBe(60_175);
  const sql = (schema: string) =>
    `SELECT returnflag, count(*), max(shipdate) FROM ${schema}lineitem GROUP BY 1 ORDER BY 1`;
  expect((await owner.rows(sql("db.")))?.map((row) => row.map(String))).toEqual(await server.admin(sql("tpch.tiny.")));
  expect((await owner.ask("how many orders")).answer).toContain("15,000");
  await expect(owner.call("add_server", { url: server.url.replace("memory", "nowhere") })).rejects.toMatchObject({
    code: "unknown-database",
  });
});

it("profiles a table of six billion rows from its first ones", async () => {
  const owner = await ownerWith(tpch("sf1000"));
  const { tables } = await owner.call("search_data", { query: "lineitem" });
  expect(tables[0]).toMatchObject({ name: "lineitem", dialect: "trino" });
  expect(tables[0]?.row_count).toBeGreaterThan(50_000);
  await owner.services.catalog.learnAll();
  expect((await owner.call("search_data", { query: "truck" })).values).toContainEqual(
    expect.objectContaining({ value: "TRUCK" }),
  );
});

it("keeps types and values exact", async () => {
  const owner = await ownerWith(server.url);
  const cases: [sql: string, type: string, value: unknown][] = [
    ["BIGINT '9007199254740993'", "BIGINT", "9007199254740993"],
    ["DECIMAL '12345678901234567.89'", "DECIMAL(19,2)", "12345678901234567.89"],
    ["0.1e0 + 0.2e0", "DOUBLE", 0.1 + 0.2],
    ["nan()", "DOUBLE", "NaN"],
    ["true", "BOOLEAN", true],
    ["'São 😀'", "VARCHAR", "São 😀"],
    ["TIMESTAMP '2024-03-10 02:30:00.123456'", "TIMESTAMP", "2024-03-10T02:30:00.123456"],
    ["TIMESTAMP '2024-03-10 02:30:00 America/Sao_Paulo'", "TIMESTAMP WITH TIME ZONE", "2024-03-10T05:30:00Z"],
    ["TIMESTAMP '2024-03-10 02:30:00 -03:00'", "TIMESTAMP WITH TIME ZONE", "2024-03-10T05:30:00Z"],
    ["ARRAY[BIGINT '-9007199254740993', NULL]", "BIGINT[]", ["-9007199254740993", null]],
    ["MAP(ARRAY['id'], ARRAY[BIGINT '9007199254740993'])", "JSON", '{"id":9007199254740993}'],
    ["X'00FF'", "BLOB", "\\x00\\xFF"],
  ];
  const cell = await owner.there(`SELECT ${cases.map(([sql], index) => `${sql} AS c${index}`).join(", ")}`);
  expect(cell.columns?.map(({ type }) => type)).toEqual(cases.map(([, type]) => type));
  expect(cell.rows).toEqual([cases.map(([, , value]) => value)]);
});

it("runs in a read-only transaction, and refuses to pass SQL through a catalog", async () => {
  const owner = await ownerWith(server.url);
  expect(
    (
      await owner.there(
        "SELECT count(*) > 0 FROM system.runtime.transactions WHERE read_only AND NOT auto_commit_context",
      )
    ).rows,
  ).toEqual([[true]]);
  await expect(owner.there("SELECT * FROM TABLE(memory.system.query(query => 'SELECT 1'))")).rejects.toThrow(
    /^Refused: Cifra/,
  );
});
