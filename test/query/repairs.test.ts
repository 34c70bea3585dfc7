import { expect, it } from "vitest";
import type { Value } from "../../src-main/shared/cell.ts";
import { findingsOf, shopOwner } from "./shop.ts";

type Shop = Awaited<ReturnType<typeof shopOwner>>;

/** Each query gives these rows and states its repair, and its cell's code then runs with no repair. */
async function expectRepaired(shop: Shop, code: string, cases: Record<string, Value[][]>) {
  for (const [sql, rows] of Object.entries(cases)) {
    const cell = await shop.run(sql);
    expect({ sql, rows: cell.rows, findings: findingsOf(cell) }).toEqual({
      sql,
      rows,
      findings: expect.arrayContaining([`note ${code}`]),
    });
    expect(await shop.run(cell.code)).toMatchObject({ code: cell.code, rows });
  }
}

it("does not take a misspelt column for text", async () => {
  const shop = await shopOwner("orders");
  await expect(shop.run('FROM orders WHERE status <> "statuss"')).rejects.toMatchObject({ code: "unknown-column" });
});

it("repairs other dialects' quoting, limits and functions", async () => {
  const shop = await shopOwner("orders", "parts", "payments");
  await expectRepaired(shop, "repaired-quotes", {
    'SELECT order_id FROM orders WHERE "status" IN ("Open")': [[3]],
    "SELECT [Part Name] FROM parts WHERE PartType = 'b'": [["pin"]],
    "SELECT p.Part Name FROM parts p WHERE Part Name = 'pin'": [["pin"]],
    "SELECT order_id FROM orders WHERE status = ‘open’": [[3]],
  });
  await expectRepaired(shop, "repaired-wrapping", {
    "Here it is:\n```sql\nSELECT count(*) FROM orders\n```\nIt counts them.": [[3]],
    "SELECT count(*) FROM orders;\n\nThis counts the orders.": [[3]],
  });
  await expectRepaired(shop, "repaired-dialect", {
    "SELECT TOP 1 order_id FROM orders ORDER BY amount;": [[1]],
    "SELECT order_id FROM orders ORDER BY 1 LIMIT 2, 1": [[3]],
    "SELECT max(fee) FROM orders JOIN payments WHERE orders.order_id = payments.order_id": [[2]],
    "SELECT sum(IIF((amount + 1) > 15, nvl(amount, 0), 0)) FROM orders": [[40]],
    "SELECT julianday('2025-01-02'), datediff('2025-02-03'::DATE, placed_at::DATE) FROM orders WHERE order_id = 1": [
      [2460677.5, 3],
    ],
    "SELECT date(placed_at, 'start of month', '-1 day'), date_format(placed_at, '%Y-%m') FROM orders WHERE order_id = 3":
      [["2025-02-28", "2025-03"]],
    "SELECT count(DISTINCT status, amount) FROM orders": [[3]],
    "SELECT strftime('%s', datetime(90, 'unixepoch')), count(*) FROM orders WHERE placed_at < date('now')": [[90, 3]],
  });
});

it("repairs names and types that can mean only one thing", async () => {
  const shop = await shopOwner("orders", "parts", "payments");
  await expectRepaired(shop, "repaired-name", {
    "SELECT part_name FROM parts WHERE part_type = 'b'": [["pin"]],
    "SELECT max(orders.amount) FROM orders AS o": [[20]],
    "SELECT max(pay_ments.fee) FROM pay_ments": [[2]],
    "SELECT max(order_id) FROM orders o JOIN payments p ON o.order_id = p.order_id": [[2]],
  });
  await expectRepaired(shop, "repaired-type", {
    "SELECT sum(size) FROM parts WHERE size > 8": [[19]],
    "SELECT order_id FROM orders WHERE placed_at LIKE '2025-02%'": [[2]],
    "SELECT count(*) FROM orders WHERE strftime('%m', placed_at) > 1": [[2]],
    "SELECT CAST(sum(amount) + 16777217 AS REAL) / 1 FROM orders": [[16777267]],
  });
  await expectRepaired(shop, "repaired-subquery", {
    "SELECT count(*) FROM payments WHERE order_id = (SELECT order_id FROM orders WHERE status = 'paid')": [[3]],
  });
});

it("fills in an ungrouped column only where its value is beyond doubt", async () => {
  const shop = await shopOwner("orders", "payments");
  const sql =
    "SELECT o.status, sum(paid) AS paid FROM orders o JOIN payments USING (order_id) GROUP BY o.order_id ORDER BY amount";
  await expectRepaired(shop, "repaired-grouping", {
    [sql]: [
      ["paid", 10],
      ["paid", 20],
    ],
    "SELECT p.*, count(*) FROM payments p GROUP BY payment_id HAVING fee > 1": [[3, 2, 20, 2, 1]],
    "SELECT min(amount), order_id FROM orders": [[10, 1]],
  });
  expect((await shop.run(sql)).columns).toMatchObject([{ name: "status" }, { name: "paid" }]);
  await expect(shop.run("SELECT order_id, count(*) FROM orders GROUP BY status")).rejects.toThrow(
    "Add it to GROUP BY, or aggregate it.",
  );
});

it("leaves what is uncertain as an error, and repairs nothing past a guard", async () => {
  const shop = await shopOwner("orders", "parts", "payments");
  for (const [sql, code] of Object.entries({
    'SELECT "amont" FROM orders': "unknown-column",
    "SELECT sum(price) FROM parts": "query-failed",
    "SUMMARIZE missing": "unknown-table",
    "SELECT order_id FROM orders o LEFT JOIN payments p ON o.order_id = p.order_id": "query-failed",
    "SELECT 1 FROM orders;\nWHERE amount > 5": "syntax-error",
    "```sql\nSELECT 1\n``` or ```sql\nSELECT 2\n```": "syntax-error",
    "```sql\nSELECT * FROM read_text('notes.txt')\n```": "not-allowed",
  }))
    await expect(shop.run(sql), sql).rejects.toMatchObject({ code });
  await expect(shop.run("SELECT o.fee FROM orders o JOIN payments USING (order_id)")).rejects.toThrow(
    '"fee" is a column of payments',
  );
});
