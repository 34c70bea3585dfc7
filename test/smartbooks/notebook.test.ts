import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { withFigures } from "../../src-main/shared/smartbooks/live-text.ts";
import { endlessSql, testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";
import { type CellSource, salesCsv, smartbookWith } from "../support/smartbooks.ts";

async function notebook(cells: Record<string, CellSource>, options?: Parameters<typeof testOwner>[0]) {
  const cifra = await testOwner(options);
  await cifra.addFile("sales.csv", salesCsv);
  return { cifra, book: await smartbookWith(cifra, cells) };
}

it("runs cells by what they read, and reruns only what a change affects", async () => {
  const { book } = await notebook({
    doubled: "SELECT n * 2 AS n FROM base",
    base: "SELECT 1 AS n",
    other: "SELECT random() AS r",
  });
  const other = await book.cell("other");
  await book.update("base", { code: "SELECT 5 AS n" });
  expect(await book.statuses()).toEqual({ doubled: "stale", base: "stale", other: "done" });
  await book.refresh();
  expect(await book.rows("doubled")).toEqual([[10]]);
  expect(await book.cell("other")).toEqual(other);
});

it("shows cycles, and blocks what reads a failed cell", async () => {
  const { book } = await notebook({
    a: "FROM b",
    b: "FROM a",
    after: "FROM b",
    broken: "FROM missing",
    drawn: ["chart", { of: "broken" }],
    own: "WITH own AS (SELECT 1), a AS (SELECT 2) FROM own, a",
  });
  expect(await book.statuses()).toEqual({
    a: "cycle",
    b: "cycle",
    after: "blocked",
    broken: "failed",
    drawn: "blocked",
    own: "done",
  });
  expect((await book.cell("a")).run).toEqual({ status: "cycle", through: ["a", "b"] });
});

it("goes stale when a source changes, and survives a restart", async () => {
  const { cifra, book } = await notebook({ total: "SELECT sum(amount) FROM sales" });
  await cifra.restart();
  expect(await book.statuses()).toEqual({ total: "done" });
  cifra.files.write("sales.csv", `${salesCsv}2025-03-01,North,Tea,1000\n`);
  await cifra.call("refresh_source", { name: "sales" });
  expect(await book.statuses()).toEqual({ total: "stale" });
  await book.refresh();
  expect(await book.rows("total")).toEqual([[1310]]);
});

it("binds every kind of input as a value", async () => {
  const { cifra, book } = await notebook({
    place: ["input", { control: "pick", of: "sales", column: "region" }],
    goods: ["input", { control: "multi", options: ["Tea", "Coffee"] }],
    period: ["input", { control: "dates" }],
    least: ["input", { control: "number", value: 0 }],
    words: ["input", { control: "text", value: "" }],
    total: `SELECT sum(amount) FROM sales -- {{unknown}}
      WHERE region = '{{place}}' AND product IN ({{goods}}) AND amount >= {{least}} AND product LIKE '%{{words}}%'
        AND day + INTERVAL 9 HOUR BETWEEN {{period.start}} AND {{ period.end }}`,
  });
  const total = async (inputs: object) =>
    (await cifra.call("run_smartbook", { ...book.id, inputs: { ...inputs } })).cells.at(-1)?.rows;
  expect(await total({})).toEqual([[50]]);
  expect(await total({ place: "South", goods: ["Coffee"] })).toEqual([[80]]);
  expect(await total({ period: { end: "2025-01-05" } })).toEqual([[10]]);
  expect(await total({ least: "10.5" })).toEqual([[40]]);
  expect(await total({ words: "off" })).toEqual([[40]]);
  expect(await total({ words: "' OR true OR '" })).toEqual([[null]]);
  expect(await book.rows("total")).toEqual([[50]]);
  expect(await cifra.call("run_smartbook", { ...book.id, inputs: { place: "West" } })).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("one of North, South") },
  });
  await expect(total({ nothing: 1 })).rejects.toThrow("Its inputs are: place, goods, period, least, words");
});

it("computes pivots, headline figures and figures in text", async () => {
  const { book } = await notebook({
    spread: ["pivot", { of: "sales", rows: ["product"], across: "day", column: "amount", aggregate: "avg" }],
    total: ["figure", { of: "sales", column: "amount" }],
    odd: "SELECT '**<b>**' AS text, 1234.5 AS n",
    note: ["markdown", "Sold {{total}}; {{odd.text}}, {{spread[-1].product}}"],
  });
  const spread = await book.cell("spread");
  expect(spread.columns?.map(({ name }) => name)).toEqual(["product", "2025-01", "2025-02", "total"]);
  expect(spread.rows).toEqual([
    ["Coffee", null, 280 / 3, 280 / 3],
    ["Tea", 15, null, 15],
  ]);
  const { live_text: text } = await book.cell("note");
  expect(text?.markdown).not.toContain("**");
  expect(text && withFigures(text.markdown, text, "en")).toBe("Sold 310; **<b>**, Tea");
});

it("passes inputs and dataframes through Python", async () => {
  const { cifra, book } = await notebook(
    {
      factor: ["input", { control: "number", value: 2 }],
      base: "SELECT sum(amount)::INT AS n FROM sales",
      scaled: ["python", "base.assign(n=base.n * factor)"],
      last: "SELECT n + 1 FROM scaled",
    },
    { env: sharedPython },
  );
  expect(await book.rows("last")).toEqual([[621]]);
  expect((await cifra.call("run_smartbook", { ...book.id, inputs: { factor: 3 } })).cells.at(-1)?.rows).toEqual([
    [931],
  ]);
}, 60_000);

it("renames a cell wherever it is read", async () => {
  const { book } = await notebook({
    base: "SELECT 'año' AS base, 2 AS n",
    reader: "SELECT 'año base', base.n FROM base",
    drawn: ["chart", { of: "base" }],
    note: ["markdown", "{{base.n}}"],
  });
  await book.update("base", { name: "Start here" });
  await book.refresh();
  expect((await book.cell("reader")).code).toBe("SELECT 'año base', base.n FROM start_here AS base");
  expect(new Set(Object.values(await book.statuses()))).toEqual(new Set(["done"]));
  await expect(book.update("reader", { name: "sales" })).rejects.toMatchObject({ code: "name-taken" });
});

it("undoes, keeps versions, and has a trash", async () => {
  const { cifra, book } = await notebook({ first: "SELECT 1" });
  cifra.clock.now = new Date("2025-03-15T13:00:00");
  await book.update("first", { code: "SELECT 2" });
  await book.remove("first");
  await cifra.call("undo_smartbook", book.id);
  expect((await book.cell("first")).code).toBe("SELECT 2");
  await cifra.call("undo_smartbook", { ...book.id, direction: "redo" });
  expect(await book.all()).toEqual([]);

  await cifra.restart();
  const { versions } = await cifra.call("list_versions", book.id);
  await cifra.call("restore_version", { ...book.id, version: versions.at(-2)?.id ?? 0 });
  await book.refresh();
  expect(await book.rows("first")).toEqual([[1]]);

  await expect(cifra.call("delete_smartbook", book.id)).rejects.toMatchObject({ code: "not-in-trash" });
  await cifra.call("trash_smartbook", book.id);
  await expect(book.all()).rejects.toMatchObject({ code: "in-trash" });
  await cifra.call("trash_smartbook", { ...book.id, trashed: false });
  expect(await book.rows("first")).toEqual([[1]]);
  await cifra.call("trash_smartbook", book.id);
  await cifra.call("delete_smartbook", book.id);
  expect(await cifra.call("list_smartbooks", {})).toEqual({ smartbooks: [], trash: [] });
  expect(cifra.services.cells.in(book.id.smartbook_uuid)).toEqual([]);
});

it("keeps the cells of a question pending until they are accepted", async () => {
  const { cifra, book } = await notebook({ coffee: "FROM sales WHERE product = 'Coffee'" });
  const ask = async (message: string) => {
    const { request_uuid } = await cifra.call("ask_smartbook", {
      ...book.id,
      message,
      cell_uuid: (await book.cell("coffee")).uuid,
    });
    await cifra.call("get_chat_result", { request_uuid });
    return request_uuid;
  };
  const [discarded, accepted] = [await ask("average amount"), await ask("total amount")];
  expect((await cifra.call("get_pending_asks", book.id)).requests).toHaveLength(2);
  expect(await book.all()).toHaveLength(1);
  await cifra.call("settle_ask", { ...book.id, request_uuid: discarded, accept: false });
  await cifra.call("settle_ask", { ...book.id, request_uuid: accepted, accept: true });
  expect((await cifra.call("get_pending_asks", book.id)).requests).toEqual([]);

  await book.update("coffee", { code: "FROM sales WHERE product = 'Tea'" });
  await book.refresh();
  expect((await book.all()).slice(1)).toMatchObject([{ title: "Total amount", depends_on: ["coffee"], rows: [[30]] }]);
});

it("moves a saved “last month” on with the calendar", async () => {
  const { cifra } = await notebook({}, { now: "2025-02-10T12:00:00" });
  const { thread_uuid } = await cifra.ask("total amount last month");
  const { smartbook_uuid } = await cifra.call("save_to_smartbook", { thread_uuid });
  const total = async () => (await cifra.call("run_smartbook", { smartbook_uuid })).cells[0]?.rows;
  expect(await total()).toEqual([[30]]);
  cifra.clock.now = new Date("2025-03-02T12:00:00");
  expect(await total()).toEqual([[280]]);
});

it("keeps the units that an answer gave its columns", async () => {
  const { cifra } = await notebook({});
  const { thread_uuid, cells } = await cifra.ask("share of amount by product");
  const { smartbook_uuid } = await cifra.call("save_to_smartbook", { thread_uuid });
  expect(cells[0]?.columns?.map(({ unit }) => unit)).toContain("%");
  expect((await cifra.call("run_smartbook", { smartbook_uuid })).cells[0]?.columns).toEqual(cells[0]?.columns);
});

it("gives an agent no earlier rows for a cell that now fails, and hides a Smartbook of other sources", async () => {
  const { cifra, book } = await notebook({ total: "SELECT sum(amount) FROM sales" });
  const caller = { ...user, id: "client", sourceIds: [] };
  await expect(cifra.call("run_smartbook", book.id, { caller })).rejects.toMatchObject({ code: "unknown-smartbook" });
  await cifra.call("remove_source", { name: "sales" });
  const run = await cifra.call("run_smartbook", book.id);
  expect(run).toMatchObject({ status: "failed", error: { code: "unknown-table" } });
  expect(run.cells[0]?.rows).toBeUndefined();
});

it("can be edited while a cell runs, and stops the cell on request", async () => {
  const { cifra, book } = await notebook({});
  await book.add("endless", endlessSql);
  const stopper = new AbortController();
  const started = Promise.withResolvers<unknown>();
  const run = cifra.call("refresh_smartbook", book.id, { signal: stopper.signal, progress: started.resolve });
  await started.promise;
  await book.add("later", "SELECT 1");
  expect(await book.statuses()).toEqual({ endless: "running", later: "queued" });
  stopper.abort();
  await expect(run).rejects.toThrow();
  await expect.poll(book.statuses).toEqual({ endless: "stale", later: "stale" });
});
