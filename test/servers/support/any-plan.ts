import { expect, it } from "vitest";
import { compilePlan } from "../../../src-main/query/compile-plan.ts";
import { user } from "../../../src-main/shared/caller.ts";
import type { Value } from "../../../src-main/shared/cell.ts";
import { Plan } from "../../../src-main/shared/plan.ts";
import { rowsOf, type testOwner } from "../../support/owner.ts";
import type { TestServer } from "./server-process.ts";
import { localShop, ownerWith, shopNow } from "./shop.ts";

const revenue = { name: "revenue", aggregate: "sum", column: "revenue" };
const day = { name: "when", table: "orders", column: "order_date" };
const region = { name: "Região `x`", table: "customers", column: "region" };
const channel = { name: "channel", table: "orders", column: "channel" };
const medians = { measures: [{ name: "middle", aggregate: "median", column: "revenue" }], groupings: [region] };

const plans: Record<string, object> = {
  ...Object.fromEntries(
    ["day", "week", "month", "quarter", "year"].map((grain) => [grain, { groupings: [{ ...day, grain }] }]),
  ),
  ...Object.fromEntries(
    ["month_of_year", "quarter_of_year", "weekday"].map((part) => [part, { groupings: [{ ...day, part }] }]),
  ),
  fiscal: { groupings: [{ ...day, grain: "quarter", fiscal: true }] },
  averages: {
    measures: ["quantity", "revenue"].map((column) => ({ name: column, aggregate: "avg", column })),
    groupings: [region],
  },
  growth: {
    groupings: [{ ...day, grain: "month" }, channel],
    derived: [
      ...["growth", "change", "running_total", "year_to_date"].map((kind) => ({ name: kind, kind, of: "revenue" })),
      { name: "yearly", kind: "growth", of: "revenue", yearOnYear: true },
    ],
  },
  shares: {
    groupings: [region, channel],
    derived: ["share", "rank"].map((kind) => ({ name: kind, kind, of: "revenue", within: ["channel"] })),
    thresholds: [{ of: "share", comparison: ">", value: 5 }],
    ranking: { by: "revenue", direction: "asc", limit: 2, within: ["channel"] },
  },
  facts: {
    measures: [revenue, ...["orders", "customers"].map((table) => ({ name: table, table, aggregate: "count" }))],
    groupings: [region],
    derived: [{ name: "each", kind: "ratio", of: "orders", to: "customers" }],
  },
  filters: {
    groupings: [{ name: "customer", table: "customers", column: "name", identity: "customer_id" }],
    filters: [
      { table: "customers", column: "city", comparison: "<>", values: ["São Paulo", "O'Hare \\"] },
      { table: "products", column: "name", comparison: "contains", values: ["DESK", "100%"] },
      { table: "order_lines", column: "quantity", comparison: "<", values: [{ aggregate: "avg" }] },
      { table: "orders", column: "order_date", period: { unit: "quarter", offset: -1 } },
    ],
    ranking: { by: "revenue", direction: "desc", limit: 5, withTies: true },
  },
};

/** Servers differ in whether a total is an integer or a decimal, and in a double's last digits. */
const comparable = (rows: Value[][] | undefined) =>
  rows?.map((row) =>
    row.map((value) => (value === null || Number.isNaN(Number(value)) ? value : Number(value).toPrecision(11))),
  );

async function runPlan({ services }: Pick<Awaited<ReturnType<typeof testOwner>>, "services">, plan: object) {
  const job = { signal: new AbortController().signal, progress() {} };
  const schema = await services.catalog.retrieve(services.sources.viewFor(user), "", 15, job.signal);
  const parsed = Plan.parse({ table: "order_lines", measures: [revenue], ...plan });
  const sql = compilePlan(parsed, { ...schema, fiscalYearStartMonth: 2 }, shopNow.slice(0, 10));
  const { frame, source } = await services.runner.run({ sql, caller: user }, job);
  return { source, rows: comparable(frame.head) };
}

/** The server has the sample shop, so DuckDB's answers are the ones to match. */
export function itAnswersQuestions(server: () => TestServer, { hasMedian }: { hasMedian: boolean }): void {
  it("gives the same results for plans and instant questions as DuckDB does", { timeout: 180_000 }, async () => {
    const [owner, local] = await Promise.all([ownerWith(server().url), localShop()]);
    await Promise.all([owner, local].map(({ services }) => services.catalog.learnAll()));
    for (const [name, plan] of Object.entries(hasMedian ? { ...plans, medians } : plans)) {
      const { rows } = await runPlan(local, plan);
      expect(rows?.length, name).toBeGreaterThan(0);
      expect(await runPlan(owner, plan), name).toEqual({ source: "db", rows });
    }
    if (!hasMedian) await expect(runPlan(owner, medians)).rejects.toThrow("has no median");

    const questions = [
      "top 5 customers by revenue in Q4 2023",
      "revenue by month",
      "how many orders in sao paulo last month",
      "average quantity by category",
    ];
    for (const question of questions) {
      const [there, here] = [await owner.ask(question), await local.ask(question)];
      expect(there, question).toMatchObject({ status: "completed", answered_by: "instant", cells: [{ source: "db" }] });
      expect(comparable(rowsOf(there)), question).toEqual(comparable(rowsOf(here)));
    }
  });
}
