import { expect, it, onTestFinished } from "vitest";
import { user } from "../../../src-main/shared/caller.ts";
import { rowsOf } from "../../support/owner.ts";
import { type Script, scriptedModel } from "../../support/scripted-model.ts";
import type { TestServer } from "./server-process.ts";
import { localShop, ownerWith } from "./shop.ts";

/** `quoted` writes a name in the dialect; `unparsed` is SQL that the server runs and DuckDB cannot parse. */
export function itChecksSql(
  server: () => TestServer,
  { quoted, unparsed }: { quoted: (name: string) => string; unparsed: string },
): void {
  const fanOut = `SELECT sum(${quoted("list_price")}) FROM products p JOIN order_lines l ON l.product_id = p.product_id`;
  const codesOf = async (cell: Promise<{ warnings: { code: string }[] }>) =>
    (await cell).warnings.map(({ code }) => code);

  it("checks SQL as it would on a file, and says when it cannot", async () => {
    const [owner, local] = await Promise.all([ownerWith(server().url), localShop()]);
    expect(await codesOf(owner.there(fanOut))).toContain("join-multiplies-rows");
    expect(await codesOf(owner.there(fanOut.replace(quoted("list_price"), "revenue")))).toEqual([]);
    expect(await codesOf(owner.there("SELECT count(*) FROM customers c JOIN products p ON p.name = c.name"))).toContain(
      "join-unrelated",
    );
    expect(await codesOf(owner.there(unparsed))).toEqual(["not-checked"]);
    expect(await owner.there("SELECT 3850 AS revenue, 12 AS growth")).toMatchObject({
      sources: [],
      warnings: [{ code: "no-source" }],
    });

    const tied = await owner.there(
      `SELECT ${quoted("name")} FROM customers WHERE segment <> 'O''Hare' ORDER BY region LIMIT 1`,
    );
    expect(tied).toMatchObject({ columns: [{ name: "name" }], row_count: 1 });
    expect(tied.warnings).toContainEqual(expect.objectContaining({ code: "tie-at-limit" }));
    const typed = "SELECT count(*) FROM customers WHERE city = 'sao paulo'";
    expect(await owner.rows(typed)).toEqual(await local.rows(typed.replace("sao paulo", "São Paulo")));
  });

  it("checks a large table on its first rows, and concludes nothing from what they lack", async () => {
    await server().admin(`CREATE TABLE big AS SELECT l.order_line_id AS line_id, p.product_id, p.list_price,
      CASE WHEN l.order_line_id = (SELECT max(order_line_id) FROM order_lines) THEN 'RARE' ELSE 'rare ' END AS kind
      FROM order_lines l CROSS JOIN products p ORDER BY l.order_line_id`);
    onTestFinished(async () => void (await server().admin("DROP TABLE big")));
    const owner = await ownerWith(server().url);
    const joined = "FROM order_lines l JOIN big ON big.line_id = l.order_line_id WHERE l.order_line_id > 5000";
    expect(await codesOf(owner.there(`SELECT sum(l.revenue) ${joined}`))).toContain("join-multiplies-rows");
    expect(await codesOf(owner.there(`SELECT sum(big.list_price) ${joined}`))).toEqual(["checks-incomplete"]);
    const rare = "SELECT count(*) FROM big WHERE kind = 'RARE' OR line_id < 0";
    expect(await owner.there(rare)).toMatchObject({
      code: rare,
      rows: (await server().admin(rare)).map((row) => row.map(Number)),
    });
  });

  it("lets a model span the server and a spreadsheet, and remembers a confirmed answer", async () => {
    const sales = `SELECT region, count(*) AS ${quoted("Orders")} FROM orders o JOIN customers c ON c.customer_id = o.customer_id GROUP BY region`;
    const script: Script = [
      { tool: "look_at_values", input: { table: "customers", column: "city", containing: "BOGOTA" } },
      { tool: "run_sql", input: { sql: sales, name: "sales" } },
      {
        tool: "run_sql",
        input: { sql: "SELECT region, orders - goal AS gap FROM goals JOIN sales USING (region)", name: "gaps" },
      },
      { text: "{{gaps[0].region}} is {{gaps[0].gap}} ahead." },
    ];
    const model = await scriptedModel(script);
    onTestFinished(model.close);
    const owner = await ownerWith(server().url, { env: model.env });
    await owner.addFile("goals.csv", "region,goal\nEurope,100\n");
    const request = await owner.ask("Explain where we stand on our ambitions");
    const [, orders] = (await server().admin(sales)).find(([region]) => region === "Europe") ?? [];
    expect(rowsOf(request)).toEqual([["Europe", Number(orders) - 100]]);
    expect(request.figures).toContainEqual(expect.objectContaining({ column: "gap" }));
    expect(JSON.stringify(model.requests[0])).toMatch(/on the \S+ server db.*that server's dialect/);
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain("Bogotá");

    await owner.call("verify_answer", { request_uuid: (await owner.ask("revenue by channel")).uuid });
    expect(await owner.ask("revenue by channel")).toMatchObject({ answered_by: "memory", cells: [{ source: "db" }] });
  });

  it("keeps hidden columns on the server", async () => {
    const owner = await ownerWith(server().url);
    const caller = {
      ...user,
      privacy: {
        schemaOnly: false,
        hiddenColumns: [{ source_id: owner.source.id, table: "customers", column: "city" }],
      },
    };
    const run = (sql: string) => owner.call("run_sql", { sql, source: "db" }, { caller });
    expect((await run("SELECT * FROM customers")).columns?.map(({ name }) => name)).toEqual([
      "customer_id",
      "name",
      "segment",
      "country",
      "region",
    ]);
    await expect(run("SELECT customers.city FROM db.customers")).rejects.toMatchObject({ code: "unknown-column" });
    await expect(run("SELECT * FROM information_schema.columns")).rejects.toMatchObject({ code: "not-allowed" });
  });
}
