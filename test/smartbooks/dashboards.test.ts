import { expect, it } from "vitest";
import type { Selection } from "../../src-main/shared/smartbooks/settings.ts";
import { testOwner } from "../support/owner.ts";
import { type CellSource, figuresOf, salesCsv, smartbookWith } from "../support/smartbooks.ts";

const salesCells: Record<string, CellSource> = {
  total: "SELECT sum(amount) FROM sales",
  by_region: "SELECT region, sum(amount) AS amount FROM sales GROUP BY 1 ORDER BY 1",
  by_month: "SELECT strftime(day, '%Y-%m') AS month, sum(amount) AS amount FROM sales GROUP BY ALL ORDER BY 1",
};

async function dashboard(cells = salesCells) {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", salesCsv);
  const book = await smartbookWith(cifra, cells);
  const drill = async (tile: string, values?: Selection["values"], selections: Selection[] = [], part = 0) =>
    cifra.call("get_dashboard_rows", {
      ...book.id,
      state: { selections },
      tile,
      drill: { selection: values && { key: tile, values }, part },
      view: {},
      offset: 0,
    });
  return { cifra, book, drill };
}

async function post(url: string, route: string, body: object) {
  const response = await fetch(`${url}/${route}`, { method: "POST", body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

it("suggests filters, and applies them to SQL that was written without any", async () => {
  const { book } = await dashboard();
  const { outline } = await book.view();
  expect(outline.filters).toMatchObject([
    { key: "sales day", span: { start: "2025-01-05", end: "2025-02-28" } },
    { key: "sales region", options: ["North", "South", null] },
    { key: "sales product" },
  ]);
  const total = async (...selections: Selection[]) => figuresOf(await book.view(selections)).total;
  expect(await total({ key: "sales region", values: ["North", null] })).toEqual([[210]]);
  expect(await total({ key: "sales day", start: "2025-01-20", end: "2025-02-03" })).toEqual([[60]]);
  expect(await total({ key: "sales product", values: ["Tea"] }, { key: "sales region", values: ["South"] })).toEqual([
    [20],
  ]);
  expect(await total({ key: "sales region", values: ["') OR true --"] })).toEqual([[null]]);
  expect(await total({ key: "sales region", values: ["north"] })).toEqual([[null]]);
});

it("filters the other tiles by a click, and drills down to the rows", async () => {
  const { book, drill } = await dashboard();
  const february = [{ key: "by_month", values: ["2025-02"] }];
  expect(figuresOf(await book.view(february))).toEqual({
    total: [[280]],
    by_region: [
      ["North", 40],
      ["South", 80],
      [null, 160],
    ],
    by_month: [
      ["2025-01", 30],
      ["2025-02", 280],
    ],
  });
  expect((await drill("by_region", ["North"], february)).rows).toEqual([["2025-02-03", "North", "Coffee", 40]]);
  expect((await drill("by_month", ["2025-01"])).row_count).toBe(2);
  expect((await drill("total", undefined, february)).row_count).toBe(3);
});

it("filters through joins, other cells, pivots and text, as filtering the data would", async () => {
  const cifra = await testOwner();
  await cifra.call("add_sample", {});
  const queries = {
    lines: "SELECT sum(revenue) AS revenue FROM order_lines",
    idle: "SELECT count(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.customer_id AND o.order_date = '2024-05-02' WHERE o.order_id IS NULL",
    hidden: "WITH orders AS (FROM shop.orders WHERE channel = 'Store') SELECT count(*) FROM orders",
    joined:
      "SELECT p.category, count(DISTINCT o.order_id) AS n FROM products p JOIN order_lines USING (product_id) JOIN orders o USING (order_id) GROUP BY 1 ORDER BY 1",
  };
  const book = await smartbookWith(cifra, {
    ...queries,
    half: "SELECT revenue * 0.5 AS half FROM lines",
    spread: ["pivot", { of: "orders", rows: ["channel"], across: "order_date", grain: "year" }],
    stock: "SELECT count(*) FROM products",
    note: ["markdown", "{{lines}}"],
  });
  await book.filterBy(["customers", "region"]);
  const view = await book.view([{ key: "customers region", values: ["Europe"] }]);
  const europe = (sql: string) =>
    cifra.rows(`WITH customers AS (FROM shop.customers WHERE region = 'Europe'), orders AS (FROM shop.orders SEMI JOIN customers USING (customer_id)),
      order_lines AS (FROM shop.order_lines SEMI JOIN orders USING (order_id)) FROM (${sql.replace("shop.orders", "orders")})`);
  const figures = figuresOf(view);
  for (const [name, sql] of Object.entries(queries)) expect(figures[name], name).toEqual(await europe(sql));
  expect(figures.half).toEqual(await europe("SELECT sum(revenue) * 0.5 FROM order_lines"));
  expect(view.tiles.spread?.table?.rows.map((row) => [row[0], row.at(-1)])).toEqual(
    await europe("SELECT channel, count(*) FROM orders GROUP BY 1 ORDER BY 1"),
  );
  expect([[view.tiles.note?.text?.figures[0]?.value]]).toEqual(figures.lines);
  expect(view.tiles.stock).toMatchObject({ unfiltered: ["customers region"] });
});

it("filters a budget and its actuals together, or not at all", async () => {
  const { cifra, book, drill } = await dashboard({});
  await cifra.addFile(
    "budget.csv",
    "month,region,planned\n2025-01-01,North,15\n2025-01-01,South,15\n2025-02-01,North,50\n2025-02-01,South,50\n",
  );
  await book.add("variance", [
    "sql",
    `WITH a AS (SELECT date_trunc('month', day)::DATE AS month, sum(amount) AS actual FROM sales GROUP BY 1), b AS (SELECT month, sum(planned) AS planned FROM budget GROUP BY 1)
     SELECT month, actual - planned AS variance FROM a FULL JOIN b USING (month) ORDER BY 1`,
  ]);
  await book.add("planned", "SELECT sum(planned) FROM budget");
  await book.filterBy(["sales", "region"], ["sales", "product"], ["sales", "day"]);
  expect(figuresOf(await book.view([{ key: "sales region", values: ["North"] }]))).toEqual({
    planned: [[65]],
    variance: [
      ["2025-01-01", -5],
      ["2025-02-01", -10],
    ],
  });
  expect(figuresOf(await book.view([{ key: "variance", values: ["2025-02-01"] }])).planned).toEqual([[100]]);
  expect(figuresOf(await book.view([{ key: "sales day", start: "2025-02-01" }])).variance).toEqual([
    ["2025-02-01", 180],
  ]);
  const byProduct = await book.view([{ key: "sales product", values: ["Tea"] }]);
  expect(byProduct.tiles.variance).toMatchObject({
    unfiltered: ["sales product"],
    chart: {
      rows: [
        [expect.anything(), 0],
        [expect.anything(), 180],
      ],
    },
  });
  expect(await drill("variance", ["2025-01-01"], [], 1)).toMatchObject({ parts: ["sales", "budget"], row_count: 2 });
});

it("gives what is computed from a clicked result just the clicked rows", async () => {
  const { book } = await dashboard({
    shares:
      "SELECT product, 100 * sum(amount) // (SELECT sum(amount) FROM sales) AS share FROM sales GROUP BY 1 ORDER BY 1",
    picked: ["figure", { of: "shares", column: "share" }],
  });
  expect(figuresOf(await book.view([{ key: "shares", values: ["Coffee"] }])).picked).toEqual([[90]]);
});

it("filters by a column that only a result has", async () => {
  const { book } = await dashboard({
    sized: "SELECT if(amount > 30, 'large', 'small') AS size, amount FROM sales",
    by_size: "SELECT size, count(*) AS n FROM sized GROUP BY 1 ORDER BY 1",
    total: "SELECT sum(amount) FROM sized",
  });
  expect(figuresOf(await book.view([{ key: "by_size", values: ["small"] }])).total).toEqual([[30]]);
  await book.filterBy(["sized", "size"]);
  expect(figuresOf(await book.view([{ key: "sized size", values: ["large"] }])).total).toEqual([[280]]);
});

it("publishes a live version that follows the data but not the edits, and keeps its last good figures", async () => {
  const { cifra, book } = await dashboard();
  const { url } = await cifra.call("publish_smartbook", book.id);
  const shown = () => post(url, "view", { state: {} });
  await book.update("total", { code: "SELECT 0" });
  cifra.files.write("sales.csv", `${salesCsv}2025-03-01,North,Tea,1000\n`);
  expect(figuresOf(await shown()).total).toEqual([[1310]]);
  cifra.files.write("sales.csv", "other\n1\n");
  const failing = await shown();
  expect(figuresOf(failing).total).toEqual([[1310]]);
  expect(failing.outline.notice).toContain("failed");
  expect(JSON.stringify(failing)).not.toContain("SELECT");

  cifra.files.write("sales.csv", salesCsv);
  expect((await cifra.call("publish_smartbook", book.id)).url).toBe(url);
  expect(figuresOf(await shown()).total).toEqual([[0]]);
});

it("freezes a version with its data, whose filters and inputs outlive the source", async () => {
  const { cifra, book } = await dashboard({
    ...salesCells,
    least: ["input", { control: "number", value: 0 }],
    large: "SELECT count(*), current_date::VARCHAR AS today FROM sales WHERE amount >= {{least}}",
  });
  const { url } = await cifra.call("publish_smartbook", { ...book.id, frozen: true, inputs: { least: 20 } });
  await cifra.call("remove_source", { name: "sales" });
  await cifra.restart();
  const address = url.replace(/^http:\/\/[^/]+/, cifra.services.host.url);
  const selections = [{ key: "sales region", values: ["North"] }];
  expect(figuresOf(await post(address, "view", { state: { selections } }))).toMatchObject({
    total: [[50]],
    large: [[1, "2025-03-15"]],
  });
  expect(figuresOf(await post(address, "view", { state: { inputs: { least: 80 } } })).large).toEqual([
    [2, "2025-03-15"],
  ]);
  expect(
    (await post(address, "rows", { state: { selections }, tile: "total", drill: { part: 0 }, view: {}, offset: 0 }))
      .row_count,
  ).toBe(2);
});

it("lets an address run only its own queries, until it is revoked", async () => {
  const { cifra, book } = await dashboard({
    ...salesCells,
    secret: ["sql", "SELECT 'canary' AS word", { tile: { hidden: true } }],
  });
  await book.filterBy(["sales", "region"]);
  const { url, uuid } = await cifra.call("publish_smartbook", { ...book.id, drill: false });
  const rows = (request: object) => post(url, "rows", { state: {}, view: {}, offset: 0, ...request });
  expect(JSON.stringify(await post(url, "view", { state: {}, sql: "FROM secret" }))).not.toMatch(/canary|SELECT/);
  expect(await post(url, "view", { state: { selections: [{ key: "sales amount", values: [10] }] } })).toMatchObject({
    error: { code: "unknown-filter" },
  });
  expect(await rows({ tile: "secret" })).toMatchObject({ error: { code: "unknown-tile" } });
  expect(await rows({ tile: "total", drill: { part: 0 } })).toMatchObject({ error: { code: "not-allowed" } });
  const operation = await fetch(`${cifra.services.host.url}/api/operations/run_sql`, {
    method: "POST",
    headers: { authorization: `Bearer ${url.split("/").at(-1)}` },
  });
  expect(operation.status).toBe(401);

  await cifra.call("revoke_publication", { ...book.id, publication_uuid: uuid });
  expect((await post(url, "view", { state: {} })).status).toBe(404);
  expect((await fetch(url)).status).toBe(404);
  expect((await cifra.call("publish_smartbook", book.id)).url).not.toBe(url);
});

it("refuses to publish a tile that fails", async () => {
  const { cifra, book } = await dashboard({ broken: "FROM missing" });
  await expect(cifra.call("publish_smartbook", book.id)).rejects.toThrow('"broken" failed');
});
