import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { findingsOf, messagesOf, shopOwner } from "./shop.ts";

const multiplies = "warning join-multiplies-rows";

it("never gives a bare 40 for an order of 10 with two payments and two shipments", async () => {
  const shop = await shopOwner("orders", "payments", "shipments");
  const joined = "FROM orders o JOIN payments p USING (order_id) JOIN shipments s USING (order_id)";
  const cell = await shop.run(`SELECT sum(o.amount) ${joined}`);
  expect(cell.rows).toEqual([[40]]);
  expect(findingsOf(cell)).toContain(multiplies);
  expect(messagesOf(cell)).toContain("repeats rows of orders");
  for (const figure of ["sum(paid)", "count(*)"])
    expect(findingsOf(await shop.run(`SELECT ${figure} ${joined}`))).toContain(multiplies);
});

it("tells a join that multiplies from one that does not", async () => {
  const shop = await shopOwner("orders", "payments");
  const joined = "FROM orders o LEFT JOIN payments p ON p.order_id = o.order_id";
  await shop.expectFindings({
    [`SELECT avg(amount) ${joined}`]: [multiplies],
    [`SELECT status, count(o.order_id) ${joined} GROUP BY 1`]: [multiplies],
    [`SELECT DISTINCT sum(amount) OVER () ${joined}`]: [multiplies],
    [`WITH j AS (SELECT o.*, paid ${joined}) SELECT status, sum(amount) FROM j GROUP BY ALL`]: [multiplies],
    "WITH o AS (FROM orders WHERE amount > 1) SELECT sum(amount) FROM o, payments p WHERE o.order_id = p.order_id": [
      multiplies,
      "note join-drops-rows",
    ],
    [`SELECT sum(paid), max(amount), count(DISTINCT o.order_id), count(*) ${joined}`]: [],
    [`SELECT sum(amount) ${joined} WHERE o.order_id = 2`]: [],
    [`SELECT payment_id, sum(amount) ${joined} GROUP BY 1`]: [],
    [`SELECT sum(CASE WHEN status = 'paid' THEN 1 ELSE 0 END) ${joined}`]: [],
    [`SELECT sum(amount) FROM (SELECT amount, row_number() OVER (PARTITION BY o.order_id) AS n ${joined}) WHERE n = 1`]:
      [],
    "SELECT sum(amount) FROM orders SEMI JOIN payments USING (order_id)": [],
    "SELECT sum(amount), sum(paid) FROM orders LEFT JOIN (SELECT order_id, sum(paid) paid FROM payments GROUP BY 1) USING (order_id)":
      [],
    "SELECT status, amount FROM orders JOIN payments USING (order_id)": ["warning join-repeats-rows"],
  });
});

it("finds multiplied rows in earlier results and under bound values, and carries the warning on", async () => {
  const shop = await shopOwner("orders", "payments");
  const thread_uuid = await shop.newThread();
  const keep = (name: string, sql: string) => shop.call("run_sql", { sql, name, thread_uuid });
  await keep("mine", "FROM orders");
  expect(
    findingsOf(await keep("total", "SELECT sum(amount) AS t FROM mine LEFT JOIN payments USING (order_id)")),
  ).toEqual([multiplies]);
  await keep("twice", "SELECT t * 2 AS t FROM total");
  const last = await keep("last", "FROM twice");
  expect(findingsOf(last)).toEqual(["warning input-probably-wrong"]);
  expect(messagesOf(last)).toMatch(/^This builds on total, which is probably wrong: The join repeats/);

  const sql = "SELECT sum(amount) * $rate FROM orders LEFT JOIN payments USING (order_id) WHERE amount > $least";
  const query = { sql, values: { rate: 2, least: 1 }, caller: user, language: "pt" as const };
  const { warnings } = await shop.services.runner.run(query, { signal: new AbortController().signal, progress() {} });
  expect(warnings).toMatchObject([{ message: expect.stringContaining("A junção repete linhas de orders") }]);
});

it("states that an inner join drops 1 of 3 rows", async () => {
  const shop = await shopOwner("orders", "customers");
  const joined = "FROM customers c JOIN orders o USING (customer_id)";
  expect(messagesOf(await shop.run(`SELECT name, sum(amount) ${joined} GROUP BY 1`))).toMatch(
    /^1 of 3 rows of orders has no match in customers by customer_id[^\n]*$/,
  );
  expect(messagesOf(await shop.run(`SELECT sum(amount) ${joined} WHERE amount > 15`))).toContain("1 of 2 rows");
  await shop.expectFindings({
    [`SELECT count(*) ${joined}`]: ["warning join-drops-rows"],
    [`SELECT name, amount ${joined}`]: ["note join-drops-rows"],
    [`SELECT sum(amount) ${joined} WHERE status = 'paid'`]: [],
    [`SELECT sum(amount) ${joined} WHERE name = 'Ana'`]: [],
    "SELECT name, sum(amount) FROM orders LEFT JOIN customers USING (customer_id) GROUP BY 1": [],
  });
});

it("notices unrelated columns, missing conditions and misused outer joins", async () => {
  const shop = await shopOwner("orders", "customers", "payments");
  const unrelated = await shop.run("SELECT paid, amount FROM payments p JOIN orders o ON p.payment_id = o.order_id");
  expect(findingsOf(unrelated)).toContain("warning join-unrelated");
  expect(messagesOf(unrelated)).toContain("linked by payments.order_id = orders.order_id");
  await shop.expectFindings({
    "SELECT name, amount FROM orders LEFT JOIN customers ON status = city": ["warning join-unrelated"],
    "FROM orders WHERE status NOT IN (SELECT city FROM customers UNION SELECT name FROM customers)": [
      "warning join-unrelated",
    ],
    "SELECT name, amount FROM orders, customers": ["warning join-without-condition"],
    "SELECT name, amount FROM orders CROSS JOIN customers": [],
    "SELECT amount / total FROM orders, (SELECT sum(amount) total FROM orders)": [],
    "SELECT o.order_id, count(*) FROM orders o LEFT JOIN payments p USING (order_id) GROUP BY 1": [
      "warning count-includes-unmatched",
    ],
    "SELECT o.order_id, count(payment_id) FROM orders o LEFT JOIN payments p USING (order_id) GROUP BY 1": [],
    "SELECT amount, fee FROM orders LEFT JOIN payments USING (order_id) WHERE fee > 0": ["note outer-join-undone"],
  });
});
