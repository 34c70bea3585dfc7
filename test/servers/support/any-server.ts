import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { user } from "../../../src-main/shared/caller.ts";
import { relayTo } from "./relay.ts";
import type { TestServer } from "./server-process.ts";
import { localShop, ownerWith } from "./shop.ts";

const endless = (mark: string) =>
  `SELECT sum(a.quantity * b.quantity * c.quantity) AS ${mark} FROM order_lines a, order_lines b, order_lines c`;
const manyRows = "SELECT l.order_line_id, p.product_id, p.name, l.revenue FROM order_lines l CROSS JOIN products p";

/** What holds for every connector. The server has the sample shop. */
export function itRunsQueries(server: () => TestServer): void {
  it("runs SQL where its tables are, and remembers where", async () => {
    const [owner, local] = await Promise.all([ownerWith(server().url), localShop()]);
    const sql = (orders: string) =>
      `SELECT channel, count(*) AS n, min(order_date) AS first_day FROM ${orders} GROUP BY channel ORDER BY channel`;
    const expected = await local.rows(sql("orders"));
    const thread_uuid = await owner.newThread();
    for (const name of ["orders", "db.orders", "DB.Orders", '"orders"']) {
      expect(await owner.call("run_sql", { sql: sql(name), thread_uuid })).toMatchObject({
        rows: expected,
        source: "db",
        warnings: [],
      });
    }
    expect(await owner.rows("SELECT max(db.orders.order_id) = count(orders.order_id) FROM db.orders;")).toEqual([
      [expect.toBeOneOf([true, 1])],
    ]);
    expect(owner.source.tables.find(({ name }) => name === "customers")?.row_count).toBe(200);
    await owner.restart();
    expect(owner.services.cells.in(thread_uuid).map(({ source }) => source)).toEqual(["db", "db", "db", "db"]);
  });

  it("keeps the whole of a large result, and joins it to a file", async () => {
    const [owner, local] = await Promise.all([ownerWith(server().url), localShop()]);
    const thread = await owner.newThread();
    const budget = "name,budget\nKettle,10\nMonitor,20\n";
    await Promise.all([owner.addFile("budget.csv", budget), local.addFile("budget.csv", budget)]);
    const cell = await owner.call("run_sql", { sql: manyRows, thread_uuid: thread, name: "pairs" });
    expect([[cell.row_count]]).toEqual(await local.rows(`SELECT count(*) FROM (${manyRows})`));
    const joined = (pairs: string) =>
      `SELECT name, budget, sum(revenue) FROM ${pairs} JOIN budget USING (name) GROUP BY ALL ORDER BY 1`;
    const result = await owner.call("run_sql", { sql: joined("pairs"), thread_uuid: thread });
    expect(result.rows).toEqual(await local.rows(joined(`(${manyRows})`)));
    expect(result.sources.toSorted()).toEqual([...cell.sources, "budget.csv"].toSorted());

    const direct =
      "SELECT products.name, list_price - budget FROM db.products JOIN budget ON budget.name = products.name ORDER BY 1";
    expect(await owner.rows(direct)).toEqual([
      ["Kettle", "34.90"],
      ["Monitor", "219.99"],
    ]);
    await expect(owner.there(direct)).rejects.toMatchObject({ code: "not-on-server" });
  });

  it("refuses to copy part of a large table for a join", async () => {
    await server().admin(`CREATE VIEW pairs AS ${manyRows}`);
    try {
      const owner = await ownerWith(server().url);
      await owner.addFile("budget.csv", "name,budget\nKettle,10\n");
      await expect(owner.rows("SELECT count(*) FROM pairs JOIN budget USING (name)")).rejects.toMatchObject({
        code: "table-too-large",
        message: expect.stringContaining("aggregate"),
      });
      expect(readdirSync(path.join(owner.home.folder, "dataframes"))).toEqual([]);
      // DuckDB reads this as a table too, and must not find an empty one.
      await expect(owner.rows("SELECT count(*) FROM (SUMMARIZE pairs) WHERE count = 0")).rejects.toThrow(
        'is on the server "db"',
      );
    } finally {
      await server().admin("DROP VIEW pairs");
    }
  });

  it("stops a query on the server when it is cancelled or out of time, while others run", async () => {
    const owner = await ownerWith(server().url);
    const stopper = new AbortController();
    const cancelled = owner
      .call("run_sql", { sql: endless("to_cancel") }, { signal: stopper.signal })
      .catch((error: unknown) => error);
    await expect.poll(() => server().running("to_cancel"), { timeout: 20_000 }).toBe(1);
    expect(await owner.rows("SELECT count(*) FROM products")).toEqual([[20]]);
    stopper.abort();
    expect(await cancelled).toMatchObject({ name: "AbortError" });
    await expect.poll(() => server().running("to_cancel"), { timeout: 20_000 }).toBe(0);

    owner.services.preferences.update({ queryTimeoutSeconds: 0.3 });
    await expect(owner.rows(endless("too_slow"))).rejects.toMatchObject({ code: "time-limit" });
    await expect.poll(() => server().running("too_slow"), { timeout: 20_000 }).toBe(0);
  });

  it("names the cause when the server drops or is down, and goes on with other sources", async () => {
    const relay = await relayTo(server().port);
    const owner = await ownerWith(server().url.replace(`:${server().port}/`, `:${relay.port}/`));
    await owner.addFile("budget.csv", "team,budget\nRed,10\nBlue,20\n");
    await owner.services.catalog.learnAll();
    const spooled = () =>
      readdirSync(path.join(owner.home.folder, "scratch")).filter((name) => name.endsWith(".ndjson"));
    const samples = spooled();
    relay.dropAfter(1_000_000);
    await expect(owner.rows(manyRows)).rejects.toMatchObject({
      code: "connection-lost",
      message: expect.stringContaining("none of it was kept"),
    });
    expect(samples).toEqual(expect.arrayContaining(spooled()));

    await relay.goDown();
    await expect
      .poll(() => owner.rows("SELECT count(*) FROM products").catch((error: Error) => error.message))
      .toMatch(/Could not connect to "db".*the server is down/);
    expect(await owner.rows("SELECT sum(budget) FROM budget")).toEqual([[30]]);
    expect((await owner.ask("total budget")).answer).toContain("30");
    await relay.comeBack();
    expect(await owner.rows("SELECT count(*) FROM products")).toEqual([[20]]);
  });

  it("refuses all but one read, and explains errors", async () => {
    const owner = await ownerWith(server().url);
    const statements = [
      "DELETE FROM orders",
      "DROP TABLE orders",
      "COMMIT",
      "SELECT 1; SELECT 2",
      "SELECT 1 /* ' */; SELECT '2'",
      "SET x = 1",
      "CALL f()",
      "EXPLAIN ANALYZE DELETE FROM orders",
    ];
    for (const sql of statements) await expect(owner.there(sql), sql).rejects.toMatchObject({ code: "not-allowed" });
    expect((await owner.there("-- a note;\nSELECT ';' AS x, 'delete' AS y /* ; */;")).rows).toEqual([[";", "delete"]]);
    await expect(owner.there("SELECT totl FROM orders")).rejects.toMatchObject({ code: "unknown-column" });
    await expect(owner.there("SELECT 1 FROM nowhere")).rejects.toMatchObject({ code: "unknown-table" });
    await expect(owner.rows("FROM orders")).rejects.toThrow("must start with SELECT");
    await expect(owner.rows("SELECT * EXCLUDE (channel) FROM orders")).rejects.toMatchObject({
      code: "syntax-error",
      message: expect.stringContaining("dialect"),
    });
    await expect(
      owner.call("run_sql", { sql: "SELECT 1", source: "db" }, { caller: { ...user, sourceIds: [] } }),
    ).rejects.toMatchObject({ code: "unknown-source" });
  });

  it("keeps a bound value as a value", async () => {
    const { services } = await ownerWith(server().url);
    const text = "\\' OR 1=1 -- $n ?";
    const sql = "SELECT $text AS t, 5 -$n AS n, '$n' AS kept FROM products WHERE product_id = 1 OR name = $text";
    const { frame } = await services.runner.run(
      { sql, values: { text, n: -2 }, caller: user },
      { signal: new AbortController().signal, progress() {} },
    );
    expect(frame.head).toEqual([[text, 7, "$n"]]);
  });
}
