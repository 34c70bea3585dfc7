import { expect, it, vi } from "vitest";
import { ownerWithModel } from "../support/owner-with-model.ts";
import { endlessSql, rowsOf, testOwner } from "../support/owner.ts";

const query = { tool: "run_sql", input: { sql: "FROM sales" } };
const hard = "What stands out here?";

it("lets context cells and dataframes steer the next answer", async () => {
  const { cifra, model } = await ownerWithModel([query, { text: "Done." }]);
  const thread_uuid = await cifra.newThread();
  const north = await cifra.call("run_sql", { sql: "FROM sales WHERE region = 'North'", thread_uuid, name: "north" });
  await cifra.call("run_sql", { sql: "FROM sales WHERE region = 'South'", thread_uuid, name: "south" });
  expect(rowsOf(await cifra.ask("total amount", { thread_uuid }))).toEqual([["1507.50"]]);
  expect(rowsOf(await cifra.ask("total amount", { thread_uuid, context_cell_uuids: [north.uuid] }))).toEqual([
    ["1500.50"],
  ]);
  expect(await cifra.ask("total amount", { thread_uuid, context_dataframes: ["south"] })).toMatchObject({
    sources: ["sales.csv"],
    answer: expect.stringContaining("7.00"),
  });
  await cifra.ask(hard, { thread_uuid, context_dataframes: ["south"] });
  expect(JSON.stringify(model.requests[0].messages.at(-1))).toContain("region = 'South'");
});

it("says what is wrong with an unknown or malformed id", async () => {
  const cifra = await testOwner();
  const id = crypto.randomUUID();
  const thread_uuid = await cifra.newThread();
  await expect(cifra.ask("x", { thread_uuid: id })).rejects.toMatchObject({ code: "unknown-thread" });
  await expect(cifra.ask("x", { thread_uuid: "12" })).rejects.toThrow(/thread_uuid: malformed id/);
  await expect(cifra.ask("x", { thread_uuid, context_cell_uuids: [id] })).rejects.toMatchObject({
    code: "unknown-cell",
  });
  await expect(cifra.ask("x", { thread_uuid, context_dataframes: ["nope"] })).rejects.toMatchObject({
    code: "unknown-dataframe",
  });
  await expect(cifra.call("get_chat_result", { request_uuid: id })).rejects.toMatchObject({ code: "unknown-request" });
  await expect(cifra.call("run_smartbook", { smartbook_uuid: id })).rejects.toMatchObject({
    code: "unknown-smartbook",
  });
});

it("runs one thread's requests in order, and cancelling one lets the next go", async () => {
  const { cifra, model } = await ownerWithModel([{ tool: "run_sql", input: { sql: endlessSql } }]);
  const first = await cifra.ask(hard, { wait_seconds: 0 });
  const second = await cifra.ask("total amount", { thread_uuid: first.thread_uuid, wait_seconds: 0.3 });
  expect([first.status, second.status]).toEqual(["processing", "processing"]);
  expect((await cifra.ask("total amount")).status).toBe("completed");
  await vi.waitUntil(() => model.requests.length > 0, 20_000);
  expect((await cifra.call("cancel_chat", { request_uuid: first.uuid })).status).toBe("cancelled");
  expect((await cifra.call("get_chat_result", { request_uuid: second.uuid })).status).toBe("completed");
});

it("returns processing at 45 seconds, and has the result later", async () => {
  const { promise: slowTurn, resolve: finishTurn } = Promise.withResolvers<typeof query>();
  const { cifra, model } = await ownerWithModel([() => slowTurn, { text: "Done." }]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  const asked = cifra.ask(hard, { wait_seconds: 90 });
  await vi.waitUntil(() => model.requests.length > 0, 20_000);
  await vi.advanceTimersByTimeAsync(45_000);
  vi.useRealTimers();
  const request = await asked;
  expect(request.status).toBe("processing");
  finishTurn(query);
  expect((await cifra.call("get_chat_result", { request_uuid: request.uuid })).status).toBe("completed");
});

it("saves pending cells once, into a Smartbook that runs again without changing the thread", async () => {
  const cifra = await testOwner();
  await cifra.addFile("n.csv", "n\n1\n");
  const thread_uuid = await cifra.newThread();
  await expect(cifra.call("save_to_smartbook", { thread_uuid })).rejects.toMatchObject({ code: "nothing-to-save" });
  const base = await cifra.call("run_sql", { sql: "SELECT sum(n) AS s FROM n", thread_uuid, name: "base" });
  await expect(cifra.call("run_sql", { sql: "SELECT 2", thread_uuid, name: "base" })).rejects.toMatchObject({
    code: "name-taken",
  });
  const doubled = await cifra.call("run_sql", { sql: "SELECT s * 2 FROM base", thread_uuid });
  const { smartbook_uuid, saved_cells } = await cifra.call("save_to_smartbook", { thread_uuid });
  expect(saved_cells).toEqual([base.uuid, doubled.uuid]);
  expect(await cifra.call("save_to_smartbook", { thread_uuid })).toMatchObject({ smartbook_uuid, saved_cells: [] });

  cifra.files.write("n.csv", "n\n1\n10\n");
  await cifra.restart();
  expect((await cifra.call("run_smartbook", { smartbook_uuid })).cells.map(({ rows }) => rows)).toEqual([
    [[11]],
    [[22]],
  ]);
  expect((await cifra.call("get_thread", { thread_uuid })).cells.map(({ rows, status }) => [rows, status])).toEqual([
    [[[1]], "saved"],
    [[[2]], "saved"],
  ]);
});

it("finds threads by title or question, whatever the accents", async () => {
  const cifra = await testOwner();
  const { uuid } = await cifra.call("create_thread", { title: "Análisis" });
  const { thread_uuid } = await cifra.ask("first question");
  await cifra.ask("about giraffes", { thread_uuid });
  const found = async (query: string) =>
    (await cifra.call("list_threads", { query })).threads.map((thread) => thread.uuid);
  expect(await found("analisis")).toEqual([uuid]);
  expect(await found("Giraffes")).toEqual([thread_uuid]);
  expect(await found("")).toEqual([thread_uuid, uuid]);
});

it("erases a deleted thread a day later, and leaves its Smartbook whole", async () => {
  const cifra = await testOwner();
  const uuid = await cifra.newThread();
  await cifra.call("run_sql", { sql: "FROM range(5000)", thread_uuid: uuid });
  const { smartbook_uuid } = await cifra.call("save_to_smartbook", { thread_uuid: uuid });
  await cifra.call("change_saved", { kind: "thread", uuid, deleted: true });
  expect((await cifra.call("find_saved", { query: "range" })).items).toMatchObject([{ uuid: smartbook_uuid }]);
  cifra.clock.now = new Date(cifra.clock.now.getTime() + 25 * 3_600_000);
  await cifra.restart();
  await expect(cifra.call("change_saved", { kind: "thread", uuid, deleted: false })).rejects.toMatchObject({
    code: "unknown-thread",
  });
  const [cell] = (await cifra.call("get_smartbook", { smartbook_uuid })).cells;
  expect((await cifra.call("get_rows", { cell_uuid: cell?.uuid ?? "", offset: 4999 })).rows).toEqual([[4999]]);
});
