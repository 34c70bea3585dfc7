import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import type { InputOf } from "../../src-main/operations/index.ts";
import { testOwner } from "../support/owner.ts";
import { salesCsv, smartbookWith } from "../support/smartbooks.ts";

async function scheduled() {
  const cifra = await testOwner({ now: "2025-03-15T12:00:00" });
  await cifra.addFile("sales.csv", salesCsv);
  const book = await smartbookWith(cifra, {
    total: "SELECT sum(amount) AS total FROM sales",
    counted: "SELECT count(*) FROM sales",
  });
  const notices: string[] = [];
  async function at(time: string, csv?: string) {
    if (csv) cifra.files.write("sales.csv", csv);
    cifra.clock.now = new Date(time);
    const stop = cifra.services.events.subscribe((event) => event.topic === "notification" && notices.push(event.body));
    await cifra.services.schedules.runDue();
    stop();
    return notices.splice(0);
  }
  const set = (timetable: Partial<InputOf<"set_schedule">["timetable"]>) =>
    cifra.call("set_schedule", { ...book.id, timetable: { cron: "0 8 * * *", ...timetable } });
  return { cifra, book, at, set };
}

const withSale = (amount: number) => `${salesCsv}2025-03-01,North,Tea,${amount}\n`;

it("refreshes on time, catches up once after days away, and writes its export", async () => {
  const { cifra, book, at, set } = await scheduled();
  const folder = path.join(cifra.files.folder, "reports");
  mkdirSync(folder);
  await set({ notify: true, export: { folder, format: "md" } });
  expect(await at("2025-03-16T07:59:00")).toEqual([]);
  await cifra.restart();
  expect(await at("2025-03-20T09:00:00", withSale(1000))).toEqual(["Refreshed."]);
  expect(await at("2025-03-20T09:01:00")).toEqual([]);
  expect(await book.rows("total")).toEqual([[1310]]);
  expect(readdirSync(folder)).toEqual(["test_2025-03-20.md"]);
  expect(readFileSync(path.join(folder, "test_2025-03-20.md"), "utf8")).toContain("| 1310 |");
  expect((await cifra.call("get_schedule", book.id)).schedule?.next_run_at).toBe(
    new Date("2025-03-21T08:00:00").toISOString(),
  );
});

it("keeps all of the last good results when a refresh fails, and says so", async () => {
  const { book, at, set } = await scheduled();
  await set({});
  expect(await at("2025-03-16T08:00:00", "region\nNorth\n")).toEqual([
    expect.stringContaining('failed. "total" failed'),
  ]);
  expect([await book.rows("total"), await book.rows("counted")]).toEqual([[[310]], [[5]]]);
  expect(await at("2025-03-17T08:00:00", withSale(1))).toEqual([]);
  expect(await book.rows("counted")).toEqual([[6]]);
});

it("alerts when a figure crosses its threshold, and not while it stays past it", async () => {
  const { book, at, set } = await scheduled();
  await set({
    alert: { cell_uuid: (await book.cell("total")).uuid, column: "total", direction: "above", threshold: 1000 },
  });
  expect(await at("2025-03-16T08:00:00")).toEqual([]);
  expect(await at("2025-03-17T08:00:00", withSale(1000))).toEqual(["total is 1,310, above 1,000."]);
  expect(await at("2025-03-18T08:00:00", withSale(20_000))).toEqual([]);
  expect(await at("2025-03-19T08:00:00", salesCsv)).toEqual([]);
  expect(await at("2025-03-20T08:00:00", withSale(900))).toHaveLength(1);
});

it("refuses a timetable that never comes, and a folder that is not there", async () => {
  const { set } = await scheduled();
  for (const cron of ["daily", "0 8 31 2 *", "* * * * * *"])
    await expect(set({ cron })).rejects.toMatchObject({ code: "invalid-timetable" });
  await expect(set({ export: { folder: "reports", format: "md" } })).rejects.toMatchObject({ code: "no-such-folder" });
});
