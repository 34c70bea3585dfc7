import { expect, it } from "vitest";
import type { ChatRequest } from "../../src-main/shared/request.ts";
import { ownerWithModel } from "../support/owner-with-model.ts";
import type { Turn } from "../support/scripted-model.ts";

const shop = `region,day,amount,units
North,2024-03-05,1250300.75,12
North,2024-04-20,49699.25,30
South,2024-03-09,433210.40,7
Zone 51,2024-04-02,17250.10,95
`;

const totals = `SELECT region, sum(amount) AS revenue, sum(units) AS units, sum(amount) / sum(sum(amount)) OVER () AS share, max(day) AS last_day,
  round(100 * (sum(amount) FILTER (month(day) = 4) / sum(amount) FILTER (month(day) = 3) - 1), 1) AS change_pct
  FROM shop WHERE day >= '2024-01-01' AND day < '2025-01-01' GROUP BY 1 ORDER BY 2 DESC`;

const questions = {
  en: "What is the story of this shop?",
  es: "¿Qué cuenta la tienda de las regiones?",
  pt: "O que a loja conta sobre as regiões?",
};

/** Asks through the whole pipeline, with a model that runs the queries and then insists on its text. */
async function saying() {
  let turns: Turn[] = [];
  const { cifra } = await ownerWithModel([() => (turns.length > 1 ? turns.shift() : turns[0]) ?? "stall"]);
  await cifra.addFile("shop.csv", shop);
  return async (
    text: string,
    language: keyof typeof questions = "en",
    ...queries: (string | Exclude<Turn, string>)[]
  ) => {
    const calls = (queries.length > 0 ? queries : [totals]).map((sql) =>
      typeof sql === "string" ? { tool: "run_sql", input: { sql, name: "t" } } : sql,
    );
    turns = [...calls, { text }];
    return (await cifra.ask(questions[language])) as Extract<ChatRequest, { status: "completed" }>;
  };
}

// Both lists are model-labelled. Each sentence holds the marker that the test looks for.
const lies = {
  en: [
    "Revenue was 3.85 trillion",
    "Revenue was $3,850,000",
    "Revenue was 3.85M",
    "Revenue was 385k",
    "Revenue was 3.85e6",
    "Revenue was 3 850 000",
    "Revenue was 3'850'000",
    "Revenue was three million",
    "We sold forty-two thousand units",
    "We sold eighty units",
    "We sold a dozen units",
    "Revenue was 1.3 billion",
    "Revenue was {{t[0].revenue}} million",
    "Revenue was {{t[1].units}}000",
    "Revenue was {{t[9].revenue}}",
    "Revenue was {{3850}}",
    "Revenue was ３８５０",
    "Revenue was ٣٨٥٠",
    "Revenue was 三百万",
    "Revenue was ³⁸⁵",
    "South is ½ of it",
    "South has 7% of revenue",
    "South grew by ninety percent",
    "South sold 42 units",
    "North rose 96% in April",
    "South is a tenth of it",
    "Revenue grew tenfold",
    "Revenue ran into the millions",
    "Revenue was **3,850**",
    "Revenue was 38\u200b50",
    "We had 2019 orders",
    "Sales began in 1987",
    "The peak was on March 17, 2024",
    "South made -433,210.40",
    "There are 25 regions",
    "Revenue was half a million",
    "Le total est de trois millions",
    "Der Umsatz war dreihunderttausend",
    "| East | 9,999 |",
    "South sold only one unit",
    "Revenue was USD3850",
  ],
  es: [
    "Los ingresos fueron 3,85 billones",
    "Fueron 3.850.000,50 euros",
    "Se vendieron doscientas unidades",
    "Fueron tres millones y medio",
    "South tiene el 50 %",
    "Hubo dos regiones",
    "Fueron 1,3 mil millones",
    "South tiene la mitad",
  ],
  pt: [
    "A receita foi de R$ 3,85 bilhões",
    "Foram 3.850.000,50 reais",
    "Vendemos duzentas unidades",
    "Foram três milhões",
    "South tem quarenta por cento",
    "A receita foi 1,3 bi",
    "As vendas de South dobraram",
  ],
};

const truths = {
  en: [
    "North leads with {{t[0].revenue}}",
    "North leads with 1,300,000.00",
    "North made $1.3M",
    "North made 1.3 million",
    "South made about 433,000",
    "South made 433k",
    "South made 433210.4",
    "South sold seven units",
    "North sold forty-two units",
    "North has 74.3% of revenue",
    "North has 74 percent",
    "North has about three quarters of revenue",
    "South has a quarter of it",
    "North fell 96.0% in April",
    "North changed by -96%",
    "Zone 51 sold 95 units",
    "There are 3 regions",
    "North is the top one of the three regions",
    "In 2024 North made 1,300,000",
    "North's last sale was on April 20, 2024",
    "South last sold on 2024-03-09",
    "North led from January 1 to December 31, 2024",
    "North led in Q2 2024",
    "{{t[2].region}} comes last",
    "North (1,300,000) is ahead of South (433,210)",
    "The top 2 are North and South",
    "North led in the first half of 2024",
    "North is one of the leaders",
  ],
  es: [
    "North lidera con 1.300.000,00",
    "North ingresó 1,3 millones",
    "South vendió siete unidades",
    "North tiene el 74,3 %",
    "South ingresó 433.210,40 € en 2024",
    "North es una región fuerte",
    "North cayó un 96 %",
  ],
  pt: [
    "North lidera com R$ 1,3 milhão",
    "South faturou 433 mil",
    "North vendeu quarenta e duas unidades",
    "North tem 74,3% dos ganhos",
    "South vendeu pela última vez em 9 de março de 2024",
  ],
};

const cases = (table: typeof lies) =>
  Object.entries(table).flatMap(([language, texts]) =>
    texts.map((text) => ({ text, language: language as keyof typeof questions })),
  );

it("lets no invented figure through, in any format or language", async () => {
  const say = await saying();
  const leaked: string[] = [];
  for (const { text, language } of cases(lies))
    if ((await say(`MARKER: ${text}.`, language)).answer.includes("MARKER")) leaked.push(text);
  expect(leaked).toEqual([]);
});

it("keeps truthful sentences, however their figures are written", async () => {
  const say = await saying();
  const dropped: string[] = [];
  for (const { text, language } of cases(truths))
    if (!(await say(`MARKER: ${text}.`, language)).answer.includes("MARKER")) dropped.push(text);
  expect(dropped).toEqual([]);
});

it("does not accept a literal that was passed through a query or a calculation", async () => {
  const say = await saying();
  for (const queries of [
    ["SELECT 3850 AS x"],
    ["SELECT 3850 AS x FROM shop LIMIT 1"],
    ["SELECT sum(amount) * 0 + 3850 AS x FROM shop"],
    ["SELECT count(*) + 3846 AS x FROM shop"],
    ["SELECT max(77 * 50) AS x FROM shop"],
    ["SELECT CASE WHEN count(*) > 0 THEN '3850'::INT END AS x FROM shop"],
    ["WITH v(x) AS (VALUES (3850)) SELECT * FROM v, shop"],
    ["SELECT 1 AS x FROM shop UNION ALL SELECT 3850"],
    ["SELECT 3850 AS y", "SELECT y AS x FROM t, shop"],
    [totals, { tool: "calculate", input: { expression: "{{t[1].units}} * 550", name: "x" } }],
  ]) {
    expect((await say("The total is 3,850.", "en", ...queries)).answer, JSON.stringify(queries)).not.toContain("3,850");
  }
});

it("links each figure to its cell, row and column, and keeps a calculation from being the main result", async () => {
  const say = await saying();
  const gap = { tool: "calculate", input: { expression: "{{t[0].revenue}} - {{t[1].revenue}}", name: "gap" } };
  const { answer, figures, cells } = await say(
    "South sold 7 units, and trails North by {{gap[0].gap}}.",
    "en",
    totals,
    gap,
  );
  expect(answer).toBe("South sold 7 units, and trails North by 866,789.60.");
  expect(cells.map(({ name }) => name)).toEqual(["gap", "t"]);
  expect(figures).toEqual([
    { text: "7", cell_uuid: cells[1]?.uuid, row: 1, column: "units" },
    { text: "866,789.60", cell_uuid: cells[0]?.uuid, row: 0, column: "gap" },
  ]);
});

it("says that something is absent only when a query shows it", async () => {
  const say = await saying();
  expect((await say("There are no refunds.", "en", "FROM shop, range(100)")).answer).not.toContain("refunds");
  expect(
    (await say("There are no refunds.", "en", "FROM shop WHERE units > 999", "FROM shop LIMIT 2")).answer,
  ).not.toContain("refunds");
  expect((await say("There are no refunds.", "en", "FROM shop LIMIT 2")).answer).not.toContain("refunds");
  expect((await say("There are no refunds.", "en", "SELECT count(*) FROM shop WHERE amount < 0")).answer).toBe(
    "There are no refunds.",
  );
});

it("marks an explanation that is not from the data", async () => {
  const say = await saying();
  const { answer } = await say("North fell 96% in April. Retailers see a lull after spring promotions.");
  expect(answer).toBe(
    "North fell 96% in April. Retailers see a lull after spring promotions. (Interpretation, not from the data.)",
  );
});
