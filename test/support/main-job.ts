import assert from "node:assert";
import { tool } from "./installed.ts";

export const mainQuestion = "Show top 10 customers by revenue in Q4 2024";

export const topCustomersSql = `
  SELECT c.name, sum(l.quantity * l.unit_price) FROM customers c JOIN orders o USING (customer_id) JOIN order_lines l USING (order_id)
  WHERE year(o.order_date) = 2024 AND quarter(o.order_date) = 4 GROUP BY 1 ORDER BY 2 DESC LIMIT 10`;

/** Asks, checks the ten rows against independent SQL, and saves. Returns the save. */
export async function expectMainJob(client: Parameters<typeof tool>[0]) {
  const { thread_uuid } = await tool(client, "create_thread", { title: "Q4" });
  const { request_uuid } = await tool(client, "submit_chat", { thread_uuid, message: mainQuestion });
  const { cells } = await tool(client, "get_chat_result", { request_uuid });
  const { rows, warnings } = cells.findLast((cell: any) => cell.rows);
  assert.deepStrictEqual(warnings, []);
  assert.equal(rows.length, 10);
  assert.deepStrictEqual(rows, (await tool(client, "run_sql", { sql: topCustomersSql })).rows);
  const saved = await tool(client, "save_to_smartbook", { thread_uuid });
  assert.deepStrictEqual(
    saved.saved_cells,
    cells.map((cell: any) => cell.uuid),
  );
  return saved;
}
