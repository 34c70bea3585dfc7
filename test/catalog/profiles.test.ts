import { expect, it, vi } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { catalogOwner } from "./support.ts";

it("profiles each kind of column", async () => {
  const owner = await catalogOwner();
  await owner.addQuery(
    "mixed",
    `SELECT i + 9007199254740993 AS id, (i % 4)::INTEGER AS stars, ['a', 'a', 'b', NULL][1 + i % 4] AS "say ""hi""",
       DATE '2024-01-01' + i::INTEGER AS day, CASE WHEN i = 0 THEN 'inf'::DOUBLE ELSE i END AS ratio,
       i % 2 = 0 AS even, [i] AS items, NULL::INTEGER AS nothing, repeat('x', 200 * (i % 2)) AS note
     FROM range(100) AS t(i)`,
  );
  const { columns } = await owner.call("describe_table", { table: "mixed" });
  const [id, stars, said, day, ratio, even, items, nothing, note] = columns;
  expect(id).toMatchObject({ unique: true, distinct: 100, min: "9007199254740993", max: "9007199254741092" });
  expect(stars).toMatchObject({ unique: false, distinct: 4, histogram: { from: 0, to: 3, counts: [25, 25, 25, 25] } });
  expect(said).toMatchObject({
    nulls: 25,
    distinct: 2,
    top: [
      { value: "a", count: 50 },
      { value: "b", count: 25 },
    ],
  });
  expect(day).toMatchObject({ min: "2024-01-01", max: "2024-04-09", histogram: { counts: Array(20).fill(5) } });
  expect(ratio).toMatchObject({ max: "Infinity", histogram: { from: 1, to: 99 } });
  expect(even?.top).toEqual([
    { value: false, count: 50 },
    { value: true, count: 50 },
  ]);
  expect(items).toMatchObject({ nulls: 0, min: null, unique: false });
  expect(nothing).toMatchObject({ nulls: 100, distinct: 0, min: null });
  expect(note).toMatchObject({ partial: true, distinct: 2 });
});

it("samples a large table, yet knows its range and finds its rarest value", async () => {
  const owner = await catalogOwner();
  await owner.addQuery(
    "clicks",
    `SELECT i::INTEGER AS id, CASE WHEN i = 1234567 THEN 'Tuvalu' WHEN i % 10 > 0 THEN 'Chile' END AS country
     FROM range(2500000) AS t(i)`,
  );
  const [id, country] = (await owner.retrieve("clicks from tuvalu")).tables[0]?.columns ?? [];
  expect(id).toMatchObject({ min: 0, max: 2499999, unique: true });
  expect(id?.sampled).toBeLessThan(300_000);
  expect(country).toMatchObject({ nulls: 250_000, partial: true });
  expect(country?.values?.toSorted()).toEqual(["Chile", "Tuvalu"]);
});

it("profiles only the first columns of a wide table, and those that the question names", async () => {
  const owner = await catalogOwner();
  const filler = Array.from({ length: 1999 }, (_, index) => `i AS c${index}`);
  await owner.addQuery("wide", `SELECT ${filler.join()}, i * 2 AS rainfall FROM range(5) AS t(i)`);
  const columns = (await owner.retrieve("total rainfall")).tables[0]?.columns ?? [];
  expect(columns).toHaveLength(2000);
  expect(columns.at(-1)).toMatchObject({ name: "rainfall", max: 8 });
  expect(columns.filter(({ unprofiled }) => !unprofiled).length).toBeLessThan(100);
  const [found] = (await owner.search("rainfall")).tables;
  expect(found?.columns.at(-1)?.name).toBe("rainfall");
  expect((found?.columns.length ?? 0) + (found?.more_columns ?? 0)).toBe(2000);
});

it("learns in the background, and reads no data again after a restart", async () => {
  const owner = await catalogOwner();
  await owner.call("add_sample", {});
  const view = owner.services.sources.viewFor(user);
  const isProfiled = () =>
    view.tables.every((table) => owner.services.catalog.knownProfile(view, table, table.columns[0]?.name ?? ""));
  await vi.waitUntil(isProfiled, { timeout: 20_000 });
  await owner.services.catalog.learnAll();
  const before = await owner.retrieve("orders in sao paulo");
  expect(before.relationships).toHaveLength(3);

  await owner.restart();
  const use = vi.spyOn(owner.services.engine, "use");
  await owner.services.catalog.learnAll();
  expect(await owner.retrieve("orders in sao paulo")).toEqual(before);
  expect(use).not.toHaveBeenCalled();
});
