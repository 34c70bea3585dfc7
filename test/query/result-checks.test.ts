import { expect, it } from "vitest";
import { findingsOf, messagesOf, shopOwner } from "./shop.ts";

it("matches sao paulo to São Paulo and says so, before and after the catalog knows the values", async () => {
  const shop = await shopOwner("customers");
  for (const learn of [async () => {}, () => shop.services.catalog.learnAll()]) {
    await learn();
    const cell = await shop.run("SELECT 'é' AS mark, name FROM customers WHERE city = 'sao paulo' -- ok");
    expect(cell).toMatchObject({
      code: "SELECT 'é' AS mark, name FROM customers WHERE city = 'São Paulo' -- ok",
      rows: [["é", "Ana"]],
      warnings: [{ code: "value-matched", severity: "note", message: expect.stringContaining("'São Paulo'") }],
    });
    for (const [filter, count] of Object.entries({
      "city = 'lima'": 2,
      "city<>'lima'": 2,
      "city IN ('lima', 'quito ')": 3,
      "lower(city) = 'sao paulo'": 1,
      "city LIKE '%sao%'": 1,
      "(city) NOT LIKE 'qui%'": 3,
    }))
      expect([filter, await shop.rows(`SELECT count(*) FROM (FROM customers) WHERE ${filter}`)]).toEqual([
        filter,
        [[count]],
      ]);
    expect(messagesOf(await shop.run("FROM customers WHERE city = 'Qito'"))).toContain("Did you mean 'Quito'?");
    expect(messagesOf(await shop.run("FROM customers WHERE city = 'Ana'"))).toContain("value of customers.name");
    await shop.expectFindings({
      "FROM customers WHERE city = 'Lima'": ["warning value-has-variants"],
      "FROM customers WHERE city IN ('Lima', 'LIMA')": [],
      "FROM customers WHERE city <> 'Qito'": ["warning value-not-found"],
      "FROM customers WHERE city <> 'Rome'": ["note value-not-found"],
    });
  }
});

it("warns of conditions that cannot do what they seem to", async () => {
  const shop = await shopOwner("orders", "shipments");
  await shop.expectFindings({
    "FROM orders WHERE order_id NOT IN (SELECT order_id FROM shipments)": [
      "warning not-in-with-nulls",
      "warning empty-result",
    ],
    "FROM orders WHERE order_id NOT IN (SELECT order_id FROM shipments WHERE order_id > 0)": [],
    "FROM orders WHERE status = NULL OR amount > 0": ["warning compared-with-null"],
    "FROM orders WHERE customer_id IN (SELECT customer_id FROM shipments)": ["warning condition-always-true"],
    "FROM orders WHERE amount > 15 AND status = 'open' OR status = 'paid'": ["warning or-escapes-filter"],
    "FROM orders WHERE (amount > 15 AND status = 'open') OR status = 'paid'": [],
    "FROM orders WHERE placed_at BETWEEN '2025-01-01' AND '2025-02-10'": ["warning range-cuts-last-day"],
    "FROM orders WHERE placed_at <= DATE '2025-02-10'": ["warning range-cuts-last-day"],
    "FROM orders WHERE placed_at <= '2025-02-11'": [],
  });
});

it("warns of arithmetic that misleads, and of an unfinished period", async () => {
  const shop = await shopOwner("orders", "payments", "sizes");
  await shop.expectFindings({
    "SELECT max(size) FROM sizes": ["warning numbers-as-text"],
    "FROM sizes ORDER BY size": ["warning numbers-as-text"],
    "FROM sizes ORDER BY size::INT, kind": [],
    "SELECT avg(a) FROM (SELECT status, round(avg(amount), 2) AS a FROM orders GROUP BY 1)": [
      "warning average-of-averages",
    ],
    "SELECT avg(a) FROM (SELECT status, sum(amount) AS a FROM orders GROUP BY 1)": [],
    "SELECT sum(paid / fee) FROM payments": ["warning division-by-zero"],
    "SELECT payment_id FROM payments WHERE paid / fee > 6": ["warning division-by-zero"],
    "SELECT paid / (i - 5000) FROM payments, range(5001) t(i) ORDER BY i": ["warning division-by-zero"],
    "SELECT paid / nullif(fee, 0) FROM payments": [],
    "SELECT date_trunc('month', placed_at), sum(amount) FROM orders GROUP BY 1": ["note incomplete-period"],
    "SELECT strftime(placed_at, '%Y-%m') AS m, count(*) FROM orders GROUP BY m": ["note incomplete-period"],
    "SELECT year(placed_at), count(*) FROM orders GROUP BY ALL": ["note incomplete-period"],
    "SELECT date_trunc('month', placed_at), count(*) FROM orders WHERE status = 'paid' GROUP BY 1": [],
  });
  const thread_uuid = await shop.newThread();
  await shop.call("run_sql", {
    sql: "SELECT status, avg(amount) AS ticket FROM orders GROUP BY 1",
    name: "means",
    thread_uuid,
  });
  const again = await shop.call("run_sql", { sql: "SELECT avg(ticket) FROM means", thread_uuid });
  expect(findingsOf(again)).toEqual(["warning average-of-averages"]);
});

it("finds a tie at a LIMIT, and leaves the result as the query asked for it", async () => {
  const shop = await shopOwner("orders");
  const sql =
    "SELECT extract(month FROM placed_at) > 1 AS late, order_id FROM orders ORDER BY (amount + 1) * 2 DESC LIMIT 1";
  expect(await shop.run(sql)).toMatchObject({
    code: sql,
    columns: [{ name: "late" }, { name: "order_id" }],
    rows: [[true, expect.any(Number)]],
    row_count: 1,
    warnings: [{ code: "tie-at-limit", severity: "warning" }],
  });
  await shop.expectFindings({
    "FROM orders ORDER BY amount LIMIT 2": ["note tie-at-limit"],
    "FROM orders ORDER BY amount LIMIT 1": [],
    "SELECT amount FROM orders ORDER BY 1 DESC LIMIT 1": [],
    "FROM orders ORDER BY amount DESC, order_id LIMIT 1": [],
    "FROM orders WHERE order_id = (SELECT order_id FROM orders ORDER BY amount DESC LIMIT 1)": ["warning tie-at-limit"],
  });
  expect(await shop.run("SELECT [order_id] AS ids FROM orders ORDER BY amount LIMIT 2")).toMatchObject({
    columns: [{ name: "ids" }],
    rows: [[[1]], expect.anything()],
    row_count: 2,
    warnings: [{ code: "tie-at-limit" }],
  });
  await expect(shop.run("SELECT nothing FROM orders ORDER BY amount LIMIT 1")).rejects.not.toThrow("cifra_key");
});

it("says what emptied a result", async () => {
  const shop = await shopOwner("orders", "payments");
  const causeOf = async (sql: string) => messagesOf(await shop.run(sql));
  expect(await causeOf("FROM orders WHERE status = 'paid' AND amount > 50")).toBe(
    "No row meets the filter (amount > 50).",
  );
  expect(await causeOf("FROM orders WHERE status = 'open' AND amount < 15 AND order_id > 0")).toBe(
    "Some rows meet the filter (amount < 15), but none that also meets (status = 'open').",
  );
  expect(await causeOf("WITH big AS (FROM orders WHERE amount > 50) SELECT sum(amount) FROM big")).toContain(
    "amount > 50",
  );
  expect(await causeOf("SELECT status FROM orders GROUP BY 1 HAVING sum(amount) > 99")).toContain("sum(amount) > 99");
  expect(await causeOf("SELECT amount * 2 AS twice FROM orders WHERE twice > 99 AND amount > 0")).toBe(
    "The query found no rows.",
  );
  expect(await causeOf("FROM orders JOIN payments ON fee > amount")).toContain("after the join with payments");
  await shop.expectFindings({
    "SELECT count(*) FROM orders WHERE amount > 50": ["note empty-result"],
    "SELECT sum(fee) FROM payments WHERE payment_id = 1": [],
    "FROM orders LIMIT 0": [],
  });
});

it("marks invented literals as having no source, also in what is built on them", async () => {
  const shop = await shopOwner("orders");
  await shop.expectFindings({
    "SELECT 'North' AS region, 3850 AS revenue UNION ALL SELECT 'South', 1200": ["warning no-source"],
    "SELECT 3850 AS revenue FROM orders LIMIT 1": ["warning no-source"],
    "SELECT 2 + 2": ["note no-source"],
    "SELECT 'all', count(*) FROM orders": [],
    "SHOW TABLES": [],
  });
  const thread_uuid = await shop.newThread();
  await shop.call("run_sql", { sql: "FROM (VALUES (1), (2)) t(amount)", name: "invented", thread_uuid });
  const mixed = await shop.call("run_sql", { sql: "SELECT amount FROM orders UNION FROM invented", thread_uuid });
  expect(messagesOf(mixed)).toContain("has no source");
});
