import { expect, it } from "vitest";
import type { ChatRequest } from "../../src-main/shared/request.ts";
import { rowsOf, testOwner } from "../support/owner.ts";

const sales = `Date,Country,Product,Qty,Unit Price (€),Visits score
2024-01-10,Brazil,Desk,1,100,1
2024-02-10,Brazil,Lamp,2,10,2
2024-02-20,Spain,Desk,3,100,3
2024-05-01,Spain,Lamp,8,10,4
2025-01-05,Brazil,Desk,5,100,5
`;

async function thread(files: Record<string, string> = { "sales.csv": sales }) {
  const cifra = await testOwner();
  for (const [name, content] of Object.entries(files)) await cifra.addFile(name, content);
  const thread_uuid = await cifra.newThread();
  const ask = (message: string) => cifra.ask(message, { thread_uuid });
  const rows = async (message: string) => {
    const request = await ask(message);
    expect(request, `${message}: ${textOf(request)}`).toMatchObject({ answered_by: "instant" });
    return rowsOf(request)?.map((row) =>
      row.map((value) => (value !== null && Number.isFinite(Number(value)) ? Number(value) : value)),
    );
  };
  return { cifra, ask, rows };
}

const textOf = (request: ChatRequest) =>
  "answer" in request ? request.answer : "question" in request ? request.question : "";

it("follows up on the last answer, for longer than the thread's recent history", async () => {
  const { rows } = await thread();
  expect(await rows("revenue in 2024")).toEqual([[500]]);
  expect(await rows("now by month")).toEqual([
    ["2024-01-01", 100],
    ["2024-02-01", 320],
    ["2024-05-01", 80],
  ]);
  expect(await rows("only Brazil")).toEqual([
    ["2024-01-01", 100],
    ["2024-02-01", 20],
  ]);
  expect(await rows("what about Spain?")).toEqual([
    ["2024-02-01", 300],
    ["2024-05-01", 80],
  ]);
  expect(await rows("by product")).toEqual([
    ["Desk", 300],
    ["Lamp", 80],
  ]);
  expect(await rows("and the quantity?")).toEqual([
    ["Lamp", 8],
    ["Desk", 3],
  ]);
  expect(await rows("top 1")).toEqual([["Lamp", 8]]);
  expect(await rows("now Brazil")).toEqual([["Lamp", 2]]);
  expect(await rows("and in 2025?")).toEqual([["Desk", 5]]);
  expect(await rows("¿ingresos por país en 2024?")).toEqual([
    ["Spain", 380],
    ["Brazil", 120],
  ]);
  expect(await rows("como porcentaje")).toEqual([
    ["Spain", 380, 76],
    ["Brazil", 120, 24],
  ]);
  expect(await rows("top 1 product by revenue")).toEqual([["Desk", 900]]);
  expect(await rows("now by month")).toHaveLength(4);
  expect(await rows("revenue in January 2025")).toEqual([[500]]);
  expect(await rows("vs the same month last year")).toEqual([[500, 100, 400, 400]]);
});

it("asks back, and takes the next message as the reply", async () => {
  const { ask, rows } = await thread();
  expect(await ask("takehome by country")).toMatchObject({
    status: "needs_input",
    question: expect.stringMatching(/understood “country”.*match “takehome”/),
  });
  expect(await rows("revenue")).toEqual([
    ["Brazil", 620],
    ["Spain", 380],
  ]);
  expect(textOf(await ask("visits score by product"))).toContain("total or the average");
  expect(await rows("average")).toEqual([
    ["Desk", 3],
    ["Lamp", 3],
  ]);
  expect(await ask("revenue in Brazl")).toMatchObject({ suggestions: expect.arrayContaining(["Revenue in Brazil"]) });
  expect(await rows("yes")).toEqual([[620]]);
  expect(textOf(await ask("Qual é a previsão de receita?"))).toContain("Não encontrei “previsão”");
});

it("asks which column a value or a period is about", async () => {
  const { ask, rows } = await thread({
    "trips.csv":
      "origin,destination,booked,flown,amount\nLima,Quito,2023-12-01,2024-01-05,10\nQuito,Lima,2024-01-01,2024-02-01,5\nQuito,Lima,2024-01-02,2024-02-01,1\n",
  });
  expect(textOf(await ask("total amount for Lima"))).toMatch(/origin.*destination/);
  expect(await rows("destination")).toEqual([[6]]);
  expect(textOf(await ask("total amount in 2024"))).toMatch(/booked.*flown/);
  expect(await rows("flown")).toEqual([[16]]);
});

it("says how it read revenue, with units, period and cut-off, in the question's language", async () => {
  const { ask } = await thread();
  const request = await ask("Top 1 país por ventas");
  expect(textOf(request)).toBe(
    "Brazil tiene el mayor valor en ingresos: 620 €. Interpreté la pregunta así: ingresos = total de Qty × Unit Price por Country, en sales, solo el de mayor valor en ingresos. Los datos abarcan 10 de enero de 2024 a 5 de enero de 2025.",
  );
  expect(request).toMatchObject({ figures: [{ text: "620", row: 0, column: "ingresos" }] });
  expect((await ask("share of revenue by country")).cells[0]?.columns).toMatchObject([
    { name: "Country" },
    { name: "revenue", unit: "€", description: "revenue = total Qty × Unit Price" },
    { name: "share", unit: "%", description: "share of revenue in the total" },
  ]);
});

it("sets actuals against a budget at their shared grain, and lists what only one of them has", async () => {
  const budget = "Month,Country,Budget\n2024-01,Brazil,80\n2024-02,Brazil,100\n2024-02,Chile,100\n2024-03,Brazil,50\n";
  const { ask, rows } = await thread({ "sales.csv": sales, "budget.csv": budget });
  expect(await rows("actual vs budget by month")).toEqual([
    ["2024-01-01", 100, 80, 20, 25, 100, 80, 20],
    ["2024-02-01", 320, 200, 120, 60, 420, 280, 140],
    ["2024-03-01", null, 50, -50, -100, 420, 330, 90],
  ]);
  expect(textOf(await ask("revenue against budget by country"))).toMatch(
    /no revenue for Chile\. There is no budget for Spain/i,
  );
  expect((await ask("revenue against budget by product")).status).toBe("needs_input");
});

it("uses the glossary's metrics, derived columns and fiscal year", async () => {
  const { cifra, rows } = await thread();
  await cifra.call("set_glossary", {
    fiscal_year_start_month: 2,
    tables: [
      {
        name: "sales",
        columns: [{ name: "size", expression: "CASE WHEN Qty > 2 THEN 'Bulk' ELSE 'Retail' END" }],
        metrics: [{ name: "revenue", expression: 'sum(Qty * "Unit Price (€)")', filter: "Product <> 'Lamp'" }],
      },
    ],
  });
  expect(await rows("receita por size")).toEqual([
    ["Bulk", 800],
    ["Retail", 100],
  ]);
  expect(await rows("revenue last fiscal year")).toEqual([[800]]);
  expect(await rows("revenue by fiscal year")).toEqual([
    ["2023-02-01", 100],
    ["2024-02-01", 800],
  ]);
});

it("states a tie at a cut, and reads a metric of two words", async () => {
  const { cifra, rows } = await thread({ "sales.csv": "shop,amount\nA1,9\nB1,5\nC1,5\nD1,1\nA1,1\n" });
  expect((await cifra.ask("top 2 shops by amount")).cells[0]?.warnings).toMatchObject([
    { code: expect.stringContaining("tie") },
  ]);
  const metrics = [{ name: "bulk revenue", expression: "sum(amount)", filter: "amount > 4" }];
  await cifra.call("set_glossary", { tables: [{ name: "sales", metrics }] });
  expect(await rows("What is the bulk revenue?")).toEqual([[19]]);
});

it("passes where a plain reading would be wrong", async () => {
  const { cifra } = await thread({ "sales.csv": sales, "fees.csv": "currency,fee amount\nEUR,1\nUSD,2\n" });
  for (const question of [
    "total fee amount",
    "countries that did not buy Lamp",
    "revenue not by country",
    "monthly revenue of the top 2 products",
    "share of Desk revenue by country",
    "second best product",
    "revenue next month",
    "revenue on 03/04/2024",
    "net revenue",
  ]) {
    const request = await cifra.ask(question);
    expect(request.status, `${question}: ${textOf(request)}`).toBe("needs_input");
  }
});
