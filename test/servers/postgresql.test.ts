import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { itLogsIn } from "./support/any-login.ts";
import { itChecksSql } from "./support/any-check.ts";
import { itAnswersQuestions } from "./support/any-plan.ts";
import { itRunsQueries } from "./support/any-server.ts";
import { loadShop, ownerWith } from "./support/shop.ts";
import { startPostgresql } from "./support/start-postgresql.ts";

let server: Awaited<ReturnType<typeof startPostgresql>>;
beforeAll(async () => {
  server = await startPostgresql();
  await loadShop(server);
});
afterAll(() => server.stop());

itRunsQueries(() => server);
itChecksSql(() => server, {
  quoted: (name) => `"${name}"`,
  unparsed: "SELECT list_price FROM products ORDER BY list_price USING > FETCH FIRST 2 ROWS WITH TIES",
});
itAnswersQuestions(() => server, { hasMedian: true });
itLogsIn(() => server, "SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()");

it("has the server refuse a write inside WITH, even for a superuser", async () => {
  const owner = await ownerWith(server.url.replace("reader", "admin"));
  const before = await server.admin("SELECT count(*) FROM order_lines");
  await expect(
    owner.rows("WITH d AS (DELETE FROM order_lines RETURNING *) SELECT count(*) FROM d"),
  ).rejects.toMatchObject({
    code: "not-allowed",
    message: expect.stringMatching(/^Refused by PostgreSQL.*cannot execute SELECT in a read-only transaction/),
  });
  expect(await server.admin("SELECT count(*) FROM order_lines")).toEqual(before);
});

it("refuses file and administration functions, however they are spelled", async () => {
  const owner = await ownerWith(server.url.replace("reader", "admin"));
  const refused = [
    "SELECT pg_read_file('PG_VERSION')",
    "SELECT pg_terminate_backend(pg_backend_pid())",
    `SELECT PG_CATALOG."pg_read_file" /* /* nested */ */ ('PG_VERSION')`,
    "SELECT * FROM pg_ls_dir('.')",
    "SELECT ('PG_VERSION'::text).pg_read_file",
    "SELECT f.pg_read_file FROM unnest(ARRAY['PG_VERSION']) f",
    `SELECT U&"pg\\005fread_file"('PG_VERSION')`,
    "SELECT query_to_xml('SELECT pg_read_file(''PG_VERSION'')', true, true, '')",
    "SELECT '\\', pg_read_file('PG_VERSION') --'",
    "SELECT E'\\'', pg_read_file('PG_VERSION') --'",
    "SELECT E'a'\n'\\'', pg_read_file('PG_VERSION') --'",
    "SELECT $a$'$a$, pg_read_file('PG_VERSION') --'",
    "SELECT set_config('transaction_read_only', 'off', true)",
    "SELECT lo_import('PG_VERSION')",
    "SELECT pg_advisory_lock(1)",
    "SELECT rolpassword FROM pg_authid",
    "SELECT 1 INTO copied",
  ];
  for (const sql of refused) await expect(owner.there(sql), sql).rejects.toThrow(/^Refused: Cifra/);
  const passed = await owner.there(
    "SELECT 'pg_read_file(', $$;$$, '\\', pg_typeof(1)::text, t.lo_revenue FROM (SELECT 1 AS lo_revenue) t",
  );
  expect(passed.rows).toEqual([["pg_read_file(", ";", "\\", "integer", 1]]);
});

it("keeps types and values exact, in a small result and in a large one", async () => {
  const owner = await ownerWith(server.url);
  const cases: [sql: string, type: string, value: unknown][] = [
    ["9007199254740993::bigint", "BIGINT", "9007199254740993"],
    ["12345678901234567.89::numeric(19,2)", "DECIMAL(19,2)", "12345678901234567.89"],
    ["(SELECT sum(9007199254740993::bigint) FROM generate_series(1, 2))", "DECIMAL(38,0)", "18014398509481986"],
    ["-1 / 3.0", "DECIMAL(38,20)", "-0.33333333333333333333"],
    ["0.1::float8 + 0.2::float8", "DOUBLE", 0.1 + 0.2],
    ["0.1::real", "FLOAT", 0.1],
    ["'-1234.5'::money", "DECIMAL(38,2)", "-1234.50"],
    ["true", "BOOLEAN", true],
    [`E'São "P"\\n\\\\😀'`, "VARCHAR", 'São "P"\n\\😀'],
    ["''::text", "VARCHAR", ""],
    ["NULL::int", "INTEGER", null],
    ["DATE '2024-02-29'", "DATE", "2024-02-29"],
    ["TIMESTAMP '2024-01-31 02:30:00'", "TIMESTAMP", "2024-01-31T02:30:00"],
    ["'infinity'::date", "DATE", "infinity"],
    ["TIMESTAMP '2024-03-10 02:30:00.123456'", "TIMESTAMP", "2024-03-10T02:30:00.123456"],
    ["TIMESTAMPTZ '2024-03-10 02:30:00-03'", "TIMESTAMP WITH TIME ZONE", "2024-03-10T05:30:00Z"],
    ["INTERVAL '14 months 3 days 04:05:06'", "INTERVAL", "1 year 2 months 3 days 04:05:06"],
    ["ARRAY[1.5, NULL, 10]", "DECIMAL(38,1)[]", ["1.5", null, "10.0"]],
    ["ARRAY['a,b', 'NULL', NULL, ' ']", "VARCHAR[]", ["a,b", "NULL", null, " "]],
    [`'{"id": 9007199254740993}'::jsonb`, "JSON", '{"id": 9007199254740993}'],
    ["'\\x00ff'::bytea", "BLOB", "\\x00\\xFF"],
    ["'NaN'::numeric(5,2)", "VARCHAR", "NaN"],
    ["1e40 + 1", "VARCHAR", `1${"0".repeat(39)}1`],
  ];
  for (const rowCount of [1, 3000]) {
    const cell = await owner.there(
      `SELECT ${cases.map(([sql], index) => `${sql} AS c${index}`).join(", ")} FROM generate_series(1, ${rowCount})`,
    );
    expect(cell.columns?.map(({ type }) => type)).toEqual(cases.map(([, type]) => type));
    expect(cell.rows?.[0]).toEqual(cases.map(([, , value]) => value));
    expect(cell.row_count).toBe(rowCount);
    expect(cell.warnings.filter(({ code }) => code === "kept-as-text")).toHaveLength(2);
  }
  // Alone, a plain value takes a shorter way.
  for (const [sql, type, value] of cases) {
    expect(await owner.there(`SELECT ${sql} AS c`), sql).toMatchObject({ columns: [{ type }], rows: [[value]] });
  }
  expect(await owner.there("SELECT 1 AS a, now() AS a WHERE false")).toMatchObject({
    columns: [{ name: "a" }, { name: "a_2" }],
    row_count: 0,
  });
});

it("finds tables in other schemas and with awkward names", async () => {
  await server.admin(`CREATE SCHEMA archive; CREATE TABLE archive.orders AS SELECT 7 AS id;
    CREATE TABLE archive."Año ""1""" AS SELECT 8 AS "3pt"; CREATE TABLE archive."Refunds" AS SELECT 9 AS id`);
  onTestFinished(async () => void (await server.admin("DROP SCHEMA archive CASCADE")));
  const owner = await ownerWith(server.url);
  for (const table of ["archive_orders", "archive.orders", "db.archive.orders", "db.archive_orders"]) {
    expect(await owner.rows(`SELECT ${table}.id FROM ${table}`.replace("db.archive.", "")), table).toEqual([[7]]);
  }
  expect(await owner.rows('SELECT "3pt" FROM "Año ""1"""')).toEqual([[8]]);
  expect(await owner.rows("WITH refunds AS (SELECT Refunds.id + 1 AS id FROM Refunds) SELECT id FROM refunds")).toEqual(
    [[10]],
  );
  await owner.addFile("refunds.csv", "id\n1\n");
  await expect(owner.rows("SELECT id FROM refunds")).rejects.toMatchObject({ code: "ambiguous-table" });
  expect((await owner.there("SELECT id FROM refunds")).rows).toEqual([[9]]);
  expect((await ownerWith(`${server.url}/archive`)).source.tables.map(({ name }) => name)).toEqual([
    'Año "1"',
    "Refunds",
    "orders",
  ]);
});
