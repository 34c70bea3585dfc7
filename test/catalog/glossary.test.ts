import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";

const sales = "id,qty,price,cost,status\n1,2,10,4,paid\n2,1,30,20,paid\n3,5,10,1,void\n";
const yaml = `fiscal_year_start_month: 4
house_rules:
  - Void sales never count.
tables:
  - source: sales
    name: sales
    description: One row for each sale
    synonyms:
      - tickets
    columns:
      - name: price
        unit: EUR
      - name: gross
        expression: qty * price
      - name: net margin
        expression: '"gross" - qty * cost'
    metrics:
      - name: revenue
        synonyms:
          - turnover
        expression: sum(Gross)
        filter: status = 'paid' AND gross > 0
`;

async function shop() {
  const owner = await testOwner();
  await owner.addFile("sales.csv", sales);
  await owner.call("import_glossary", { yaml });
  const schema = (query = "") =>
    owner.services.catalog.retrieve(owner.services.sources.viewFor(user), query, 15, new AbortController().signal);
  return { owner, schema };
}

it("gives back the file that it read, after a restart and a new reading of the data", async () => {
  const { owner } = await shop();
  await owner.restart();
  await owner.addFile("sales.csv", `${sales}4,1,1,1,paid\n`);
  expect(await owner.call("export_glossary", {})).toEqual({ yaml });
});

it("fills the schema with definitions that run on the stored columns", async () => {
  const { owner, schema } = await shop();
  const { tables, metrics = [], fiscalYearStartMonth, houseRules } = await schema();
  expect([fiscalYearStartMonth, houseRules]).toEqual([4, ["Void sales never count."]]);
  expect(tables[0]).toMatchObject({ description: "One row for each sale", synonyms: ["tickets"] });
  expect(tables[0]?.columns.find(({ name }) => name === "price")?.unit).toBe("EUR");
  const margin = tables[0]?.columns.at(-1);
  expect(margin).toMatchObject({ name: "net margin", expression: "(qty * price) - qty * cost" });
  expect(await owner.rows(`SELECT ${metrics[0]?.expression} FROM sales WHERE ${metrics[0]?.filter}`)).toEqual([[50]]);
});

const mistakes: [field: string, message: RegExp][] = [
  ["columns: [{name: x, expression: qty * prize}]", /"prize" not found/],
  ["columns: [{name: x, expression: sum(qty)}]", /as a metric/],
  ["columns: [{name: QTY, expression: '1'}]", /stored column has that name/],
  ["columns: [{name: x, expression: '(SELECT 1)'}]", /no subquery/],
  ["columns: [{name: x, expression: 'qty) + (qty'}]", /not valid SQL/],
  ["columns: [{name: x, expression: 'qty -- units'}]", /one expression/],
  ["columns: [{name: x, expression: 'qty FROM sales'}]", /one expression/],
  ["columns: [{name: prize, unit: EUR}]", /no column "prize"/],
  ["metrics: [{name: x, expression: qty}]", /as in sum\(qty\)/],
  ["metrics: [{name: x, expression: count(*), filter: qty}]", /must be a condition/],
  ["metrics: [{name: x, expression: count(*)}, {name: X, expression: count(*)}]", /defined twice/],
  ["joins: [{column: id, table: nowhere, references: id}]", /no table "nowhere"/],
  ["synonym: [a]", /tables\[0\].*synonym/],
  ["synonyms: [a", /not valid YAML.*line \d/s],
];

it("names the cause of each mistake, and changes nothing", async () => {
  const { owner } = await shop();
  for (const [field, message] of mistakes) {
    const wrong = `house_rules: [Other]\ntables:\n  - name: sales\n    ${field}\n`;
    await expect(owner.call("import_glossary", { yaml: wrong, replace: true }), field).rejects.toThrow(message);
  }
  expect(await owner.call("export_glossary", {})).toEqual({ yaml });
});

it("keeps what a file does not list, unless told to replace", async () => {
  const { owner } = await shop();
  await owner.addFile("plan.csv", "item,2024\nrent,5\n");
  const more =
    "tables:\n  - name: plan\n    description:\n    columns:\n      - name: 2024\n        synonyms: budget\n";
  const plan = { source: "plan", name: "plan", columns: [{ name: "2024", synonyms: ["budget"] }] };
  await owner.call("import_glossary", { yaml: more });
  expect(await owner.call("get_glossary", {})).toMatchObject({
    fiscal_year_start_month: 4,
    tables: [{ name: "sales" }, plan],
  });
  await owner.call("import_glossary", { yaml: more, replace: true });
  expect(await owner.call("get_glossary", {})).toEqual({ tables: [plan] });
});

it("stops offering a definition whose column has gone", async () => {
  const { owner, schema } = await shop();
  await owner.addFile("sales.csv", "id,qty,price,status\n1,2,10,paid\n");
  const { tables, metrics } = await schema();
  expect(tables[0]?.columns.map(({ name }) => name)).toEqual(["id", "qty", "price", "status", "gross"]);
  expect(metrics).toHaveLength(1);
  expect((await owner.call("describe_table", { table: "sales" })).faults).toEqual([
    expect.stringMatching(/net margin.*"cost"/),
  ]);
  await owner.call("import_glossary", { yaml: yaml.replace("EUR", "USD") });
  expect((await owner.call("export_glossary", {})).yaml).toMatch(/USD.*net margin/s);
});

it("lets plain SQL use derived columns as if they were stored", async () => {
  const { owner } = await shop();
  const cell = await owner.call("run_sql", {
    sql: 'SELECT sum(gross) AS gross FROM sales.sales WHERE "net margin" > 10',
  });
  expect(cell.rows).toEqual([[70]]);
  expect(cell.warnings).toContainEqual(expect.objectContaining({ code: "derived-column", severity: "note" }));
  expect(await owner.rows("WITH t AS (FROM sales s) SELECT max(t.GROSS) FROM t")).toEqual([[50]]);
  // The statement's own name wins.
  expect(await owner.rows('SELECT id AS gross, "net margin" FROM sales WHERE gross = 2')).toEqual([[2, 10]]);
  await expect(owner.rows("SELECT gross, nothing FROM sales")).rejects.toThrow(/"nothing"/);

  await owner.call("set_glossary", {
    tables: [{ name: "sales", columns: [{ name: "one", expression: "coalesce(qty, 1)" }] }],
  });
  expect(await owner.rows("SELECT s.one FROM (SELECT 9 AS id) x LEFT JOIN sales s USING (id)")).toEqual([[null]]);
  await owner.addFile("payments.csv", "sale,paid\n1,5\n1,6\n");
  const joined = await owner.call("run_sql", { sql: "SELECT sum(one) FROM sales JOIN payments ON sale = id" });
  expect(joined.warnings.map(({ code }) => code)).toContain("join-multiplies-rows");
});

it("shows a client that is limited to some sources only the house rules about those", async () => {
  const { owner } = await shop();
  await owner.addFile("payroll.csv", "person,salary\nAna,9\n");
  const house_rules = ["Void sales never count.", "Sales bonuses are in payroll.", "Ana leaves in May."];
  await owner.call("set_glossary", { house_rules });
  const caller = { ...user, sourceIds: [owner.services.sources.named(user, "sales").id] };
  const view = owner.services.sources.viewFor(caller);
  const { houseRules } = await owner.services.catalog.retrieve(view, "", 15, new AbortController().signal);
  expect(houseRules).toEqual(["Void sales never count."]);
  expect((await owner.call("search_data", {}, { caller })).house_rules).toEqual(houseRules);
  expect((await owner.call("search_data", {})).house_rules).toEqual(house_rules);
});
