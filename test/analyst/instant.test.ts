import { expect, it } from "vitest";
import { rowsOf, testOwner, topCustomersSql } from "../support/owner.ts";

const lines =
  "order_lines JOIN orders USING (order_id) JOIN customers c USING (customer_id) JOIN products p USING (product_id)";

it("answers totals, counts, averages, groupings, filters, periods and rankings", async () => {
  const cifra = await testOwner();
  await cifra.call("add_sample", {});
  const cases = {
    "Show top 10 customers by revenue in Q4 2024": topCustomersSql,
    "What is the total revenue?": "SELECT sum(revenue) FROM order_lines",
    "How many orders were there in 2024?": "SELECT count(*) FROM orders WHERE year(order_date) = 2024",
    "average unit price in sao paulo": `SELECT avg(unit_price) FROM ${lines} WHERE city = 'São Paulo'`,
    "revenue by region last month": `SELECT region, sum(revenue) FROM ${lines} WHERE strftime(order_date, '%Y-%m') = '2025-02' GROUP BY 1 ORDER BY 2 DESC`,
    "monthly quantity in 2023 for Kitchen": `SELECT date_trunc('month', order_date)::DATE, sum(quantity) FROM ${lines} WHERE year(order_date) = 2023 AND category = 'Kitchen' GROUP BY 1 ORDER BY 1`,
    "Which product has the lowest revenue?": `SELECT p.name, sum(revenue) FROM ${lines} GROUP BY 1 ORDER BY 2 LIMIT 1`,
    "number of customers excluding Brazil and Spain":
      "SELECT count(*) FROM customers WHERE country NOT IN ('Brazil', 'Spain')",
    "how many products with list price over 100": "SELECT count(*) FROM products WHERE list_price > 100",
  };
  for (const [question, sql] of Object.entries(cases)) {
    const request = await cifra.ask(question);
    expect(request, question).toMatchObject({ status: "completed", answered_by: "instant" });
    expect(rowsOf(request), question).toEqual(await cifra.rows(sql));
  }
});

it("links each figure in the answer to its place in the result", async () => {
  const cifra = await testOwner();
  await cifra.addFile("use.csv", "age,alcohol_use\n12,3.9\n21,83.2\n22-23,84.2\n65+,-\n");
  const request = await cifra.ask("Which age has the highest alcohol use?");
  expect(rowsOf(request)).toEqual([["22-23", "84.2"]]);
  expect(request).toMatchObject({
    figures: [{ text: "84.2", cell_uuid: request.cells[0]?.uuid, row: 0, column: "alcohol_use" }],
  });
});

it("keeps apart two customers of one name", async () => {
  const cifra = await testOwner();
  await cifra.addFile("clients.csv", "id,name\n1,Acme\n2,Acme\n3,Bolt\n");
  await cifra.addFile("invoices.csv", "client_id,amount\n1,10\n2,20\n3,25\n3,1\n");
  expect(rowsOf(await cifra.ask("top 3 clients by amount"))).toEqual([
    ["Bolt", 26],
    ["Acme", 20],
    ["Acme", 10],
  ]);
});

it("passes rather than guesses, and suggests questions that work", async () => {
  const cifra = await testOwner();
  await cifra.call("add_sample", {});
  for (const question of [
    "revenue by name",
    "top 10 loyal customers by revenue",
    "why did revenue fall?",
    "how many customers in 2024",
    "revenue in Atlantis",
  ]) {
    expect((await cifra.ask(question)).status, question).toBe("needs_input");
  }
  const request = await cifra.ask("forecast the churn");
  if (request.status !== "needs_input") throw new Error(request.status);
  expect(request.question).toContain("churn");
  expect(request.tables).toHaveLength(4);
  expect(request.suggestions.length).toBeGreaterThan(2);
  for (const suggestion of request.suggestions) expect((await cifra.ask(suggestion)).status).toBe("completed");
});
