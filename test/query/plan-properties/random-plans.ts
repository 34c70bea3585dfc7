import * as fc from "fast-check";
import type { Schema } from "../../../src-main/catalog/schema.ts";
import type { Condition, Derived, Filter, Grouping, Measure, Plan } from "../../../src-main/shared/plan.ts";

export type Row = Record<string, string | number | null>;

/** Tables `t0`, `t1`…, each after the first joined to an earlier one, in either direction. */
export interface World {
  schema: Schema;
  rows: Record<string, Row[]>;
}

export const columnTypes = { id: "INTEGER", label: "VARCHAR", amount: "INTEGER", day: "DATE" };

const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 5 });
const label = fc.constantFrom("a", "b", "it's", "5%");
const day = fc.constantFrom("2023-12-31", "2024-01-01", "2024-01-31", "2024-02-29", "2024-04-01", "2025-01-15");
// Keys may be blank, or point at a row that is not there.
const key = maybe(fc.integer({ min: 0, max: 4 }));
const row = fc.record({
  label: maybe(label),
  amount: maybe(fc.integer({ min: -3, max: 9 })),
  day: maybe(day),
  keys: fc.array(key, { minLength: 4, maxLength: 4 }),
});

export const world: fc.Arbitrary<World> = fc
  .array(fc.record({ rows: fc.array(row, { maxLength: 7, size: "max" }), parent: fc.nat(), pointsUp: fc.boolean() }), {
    minLength: 1,
    maxLength: 4,
    size: "max",
  })
  .map((tables) => {
    const relationships = tables.slice(1).map(({ parent, pointsUp }, index) => {
      const [many, one] = pointsUp ? [index + 1, parent % (index + 1)] : [parent % (index + 1), index + 1];
      return { from: { table: `t${many}`, column: `key_${one}` }, to: { table: `t${one}`, column: "id" } };
    });
    const types = Object.entries({
      ...columnTypes,
      ...Object.fromEntries(tables.map((_, index) => [`key_${index}`, "INTEGER"])),
    });
    const columns = types.map(([name, type]) => ({
      name,
      type,
      nulls: 1,
      distinct: 3,
      unique: name === "id",
      min: null,
      max: null,
    }));
    const names = tables.map((_, index) => `t${index}`);
    return {
      schema: {
        tables: names.map((name) => ({ name, sqlName: name, rowCount: 0, columns })),
        relationships,
        metrics: names.map((table) => ({
          name: `gains of ${table}`,
          synonyms: [],
          table,
          expression: "sum(amount)",
          filter: "amount > 0",
        })),
      },
      rows: Object.fromEntries(
        tables.map(({ rows }, index) => [
          `t${index}`,
          rows.map(({ keys, ...values }, id) => ({
            id,
            ...values,
            ...Object.fromEntries(tables.map((_, other) => [`key_${other}`, keys[other] ?? null])),
          })),
        ]),
      ),
    };
  });

export function planIn({ schema }: World): fc.Arbitrary<Plan> {
  const table = fc.constantFrom(...schema.tables.map(({ name }) => name));
  const conditionOn = (at: fc.Arbitrary<string>): fc.Arbitrary<Condition> =>
    fc.oneof(
      fc.record({
        table: at,
        column: fc.constant("label"),
        comparison: fc.constantFrom("=", "<>", "contains"),
        values: fc.array(label, { minLength: 1, maxLength: 2 }),
      }),
      fc.record({
        table: at,
        column: fc.constant("amount"),
        comparison: fc.constantFrom("<", ">=", "<>"),
        values: fc.tuple(fc.integer({ min: 0, max: 6 })),
      }),
      fc.record({
        table: at,
        column: fc.constant("day"),
        period: fc.record({ start: day, end: day }, { requiredKeys: [] }),
      }),
      fc.record({ table: at, column: fc.constant("label"), missing: fc.boolean() }),
    );
  const filter: fc.Arbitrary<Filter> = fc.oneof(
    { weight: 3, arbitrary: conditionOn(table) },
    table.chain((name) => fc.record({ any: fc.array(conditionOn(fc.constant(name)), { minLength: 2, maxLength: 2 }) })),
    table.chain((name) =>
      fc.record({
        related: fc.constant(name),
        exists: fc.boolean(),
        where: fc.array(conditionOn(fc.constant(name)), { maxLength: 1 }),
      }),
    ),
  );
  const measure = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        table,
        aggregate: fc.constantFrom("sum", "sum", "avg", "min", "max", "count_distinct"),
        column: fc.constant("amount"),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        table,
        aggregate: fc.constant("count" as const),
        filters: fc.array(conditionOn(table), { maxLength: 1 }),
      }),
    },
    table.map((name) => ({ table: name, metric: `gains of ${name}` })),
  );
  const grouping = fc.oneof(
    fc.record({ table, column: fc.constant("label") }),
    fc.record({ table, column: fc.constant("label"), identity: fc.constant("id") }),
    fc.record({ table, column: fc.constant("day"), grain: fc.constant("month" as const) }),
  );
  return fc
    .record({
      table,
      measures: fc.array(measure, { minLength: 1, maxLength: 3 }),
      groupings: fc.array(grouping, { maxLength: 2 }),
      filters: fc.array(filter, { maxLength: 2 }),
      kinds: fc.subarray<Derived["kind"]>(["share", "rank", "change", "running_total"], { maxLength: 1 }),
      threshold: fc.option(fc.integer({ min: 0, max: 4 }), { freq: 2 }),
      limit: fc.option(fc.integer({ min: 1, max: 2 }), { freq: 2 }),
    })
    .map(({ measures, groupings, kinds, threshold, limit, ...rest }) => ({
      ...rest,
      measures: measures.map((each, index): Measure => ({ ...each, name: `m${index}` })),
      groupings: groupings.map((each, index): Grouping => ({ ...each, name: `g${index}` })),
      derived: kinds.map((kind) => ({ name: "figure", kind, of: "m0" })),
      thresholds: threshold === null ? [] : [{ of: "m0", comparison: ">=" as const, value: threshold }],
      ranking: limit === null ? undefined : { by: "m0", direction: "desc" as const, limit, withTies: true },
    }));
}
