import { expect, it } from "vitest";
import { type Caller, user } from "../../src-main/shared/caller.ts";
import { Problem } from "../../src-main/shared/problem.ts";
import { Workspace } from "../../src-main/threads/workspace.ts";
import { testOwner } from "../support/owner.ts";
import { writeParquet } from "../support/parquet.ts";

const job = { signal: new AbortController().signal, progress() {} };
const answered = { status: "completed", answered_by: "model", answer: "Done.", figures: [] } as const;
const client = (sourceIds: Caller["sourceIds"]): Caller => ({ id: "app", name: "app", scopes: ["query"], sourceIds });
const bytesOf = (reply: object) => JSON.stringify(reply).length;

it("withholds an answer that drew on another source while a limited client waited for it", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "amount\n1\n");
  await cifra.addFile("pay.csv", "salary\n9\n");
  const caller = client([cifra.services.sources.named(user, "sales").id]);
  const thread_uuid = await cifra.newThread();
  await cifra.rows("FROM sales", thread_uuid);
  const request_uuid = cifra.services.requests.submit(user, thread_uuid, "And pay?", async (turn) => {
    await turn.workspace.runSql("FROM pay", turn, { name: "result" });
    return { ...answered, figures: [] };
  });
  await expect(cifra.call("get_chat_result", { request_uuid }, { caller })).rejects.toMatchObject({
    code: "unknown-thread",
  });
});

it("hides a deleted thread's cells until it is brought back", async () => {
  const cifra = await testOwner();
  const uuid = await cifra.newThread();
  const cell_uuid = (await cifra.call("run_sql", { sql: "SELECT 1", thread_uuid: uuid })).uuid;
  await cifra.call("change_saved", { kind: "thread", uuid, deleted: true });
  await expect(cifra.call("get_rows", { cell_uuid })).rejects.toMatchObject({ code: "unknown-cell" });
  await cifra.call("change_saved", { kind: "thread", uuid, deleted: false });
  expect((await cifra.call("get_rows", { cell_uuid })).rows).toEqual([[1]]);
});

it("asks back about a very wide table with only some of its columns, those named first", async () => {
  const cifra = await testOwner();
  const columns = Array.from({ length: 399 }, (_, index) => `1 AS c${index}`);
  const path = await writeParquet(cifra.files.folder, "wide", `SELECT ${columns.join()}, 1 AS zebras`);
  await cifra.call("add_source", { path });
  const request = await cifra.ask("will the zebras be happy?");
  const [table] = request.status === "needs_input" ? request.tables : [];
  expect([table?.columns[0]?.name, table?.columns.length, table?.more_columns]).toEqual(["zebras", 300, 100]);
});

it("shortens a request's earlier cells, and keeps its main result's whole preview", async () => {
  const cifra = await testOwner();
  const request_uuid = cifra.services.requests.submit(user, await cifra.newThread(), "Why?", async (turn) => {
    for (let step = 0; step < 5; step++) await turn.workspace.runSql("FROM range(200)", turn, { name: "step" });
    return { ...answered, figures: [] };
  });
  const { cells } = await cifra.call("get_chat_result", { request_uuid });
  expect(cells.map(({ rows }) => rows?.length)).toEqual([5, 5, 200, 200, 200]);
  expect(cells[0]).toMatchObject({ row_count: 200, truncated: true });
});

it("gives a client only as much of a heavy thread as its limit pays for, and the window all", async () => {
  const cifra = await testOwner();
  const thread_uuid = await cifra.newThread();
  const workspace = new Workspace(cifra.services, user, thread_uuid);
  for (let step = 0; step < 12; step++)
    await workspace.runSql("SELECT repeat('x', 3000) AS note FROM range(5)", job, { name: `step_${step}` });
  const thread = await cifra.call("get_thread", { thread_uuid }, { caller: client("all") });
  expect([thread.truncated, thread.cells.at(-1)?.name]).toEqual([true, "step_11"]);
  expect(bytesOf(thread)).toBeLessThan(60_000);
  expect((await cifra.call("get_thread", { thread_uuid, limit: 500 }, { caller: client("all") })).truncated).toBe(
    false,
  );
  expect((await cifra.call("get_thread", { thread_uuid })).cells).toHaveLength(12);
});

it("ends a request whose failure cannot be saved, as on a full disk", async () => {
  const cifra = await testOwner();
  const { requests, store } = cifra.services;
  const uuid = requests.submit(user, await cifra.newThread(), "Why?", () => {
    store.run("PRAGMA query_only = true");
    return Promise.reject(new Problem("no-luck", "It failed."));
  });
  const { status } = await requests.wait(user, uuid, 5000, job);
  store.run("PRAGMA query_only = false");
  expect(status).toBe("failed");
});
