import { DuckDBInstance } from "@duckdb/node-api";
import * as fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { quoteText } from "../../src-main/engine/quote.ts";
import { compilePlan } from "../../src-main/query/compile-plan.ts";
import { resolvePeriod } from "../../src-main/shared/calendar.ts";
import { Problem } from "../../src-main/shared/problem.ts";
import { evaluate } from "./plan-properties/naive.ts";
import { planIn, type World, world } from "./plan-properties/random-plans.ts";

function tablesSql({ schema, rows }: World): string {
  return schema.tables
    .map(({ name, columns }) => {
      const values = (rows[name] ?? []).map(
        (row) =>
          `(${columns
            .map((column) => row[column.name])
            .map((value) => (typeof value === "string" ? quoteText(value) : String(value)))
            .join()})`,
      );
      const insert = values.length > 0 ? `INSERT INTO ${name} VALUES ${values.join()};` : "";
      return `CREATE OR REPLACE TABLE ${name} (${columns.map((column) => `${column.name} ${column.type}`).join()}); ${insert}`;
    })
    .join("\n");
}

const comparable = (rows: unknown[][]) =>
  rows
    .map((row) =>
      JSON.stringify(
        row.map((value) =>
          value !== null && Number.isFinite(Number(value))
            ? (Number(value) + 0).toFixed(6).replace("-0.000000", "0.000000")
            : value,
        ),
      ),
    )
    .toSorted();

it("agrees with a naive evaluator on random schemas, rows and plans", { timeout: 120_000 }, async () => {
  const database = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await database.connect();
  onTestFinished(() => database.closeSync());
  let compared = 0;
  const cases = world.chain((each) =>
    fc.tuple(fc.constant(each), fc.array(planIn(each), { minLength: 10, maxLength: 10 })),
  );
  await fc.assert(
    fc.asyncProperty(cases, async ([each, plans]) => {
      await connection.run(tablesSql(each));
      for (const plan of plans) {
        let sql: string;
        try {
          sql = compilePlan(plan, each.schema);
        } catch (error) {
          if (error instanceof Problem && /do not add up|grouping in time|other than/.test(error.message)) continue;
          throw error;
        }
        const result = await connection.runAndReadAll(sql);
        expect(comparable(result.getRowsJson()), sql).toEqual(comparable(evaluate(plan, each)));
        compared++;
      }
    }),
    { seed: 20_240_229, numRuns: 60, endOnFailure: true },
  );
  expect(compared).toBeGreaterThan(250);
});

it("resolves relative and fiscal periods against the given day", () => {
  const calendar = { today: "2025-03-31", fiscalYearStartMonth: 4 };
  const periods = [
    { unit: "month", offset: -1 },
    { unit: "month", offset: -1, toDate: true },
    { unit: "week", offset: -1 },
    { unit: "year", offset: 0, fiscal: true },
    { unit: "quarter", offset: 0, toDate: true, yearsBack: 1 },
    { unit: "year", offset: 0, months: { first: 11, count: 1, latest: true } },
  ] as const;
  expect(periods.map((period) => Object.values(resolvePeriod(period, calendar)).join(" "))).toEqual([
    "2025-02-01 2025-03-01",
    "2025-02-01 2025-03-01",
    "2025-03-24 2025-03-31",
    "2024-04-01 2025-04-01",
    "2024-01-01 2024-04-01",
    "2024-11-01 2024-12-01",
  ]);
});
