import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { installedPath } from "../../src-main/installation.ts";
import { migrations } from "../../src-main/store/migrations.ts";
import { Store } from "../../src-main/store/store.ts";
import { installedCifra, tool } from "../support/installed.ts";
import { testOwner } from "../support/owner.ts";
import { killDuringMigration, killDuringWork } from "./kills.ts";

it("keeps what it acknowledged when it is killed, and starts over its stale socket", async () => {
  expect(await killDuringWork(2, 1)).toBeGreaterThanOrEqual(3);
});

it("migrates once, after a backup, whenever it is killed", () => killDuringMigration(3, 1));

it("refuses a folder from a newer version, and changes nothing in it", async () => {
  const cifra = installedCifra();
  onTestFinished(cifra.close);
  mkdirSync(path.join(cifra.home, "scratch"), { recursive: true });
  new Store(cifra.home, [...migrations, "CREATE TABLE later (x)"]).close();
  const contents = () => [readdirSync(cifra.home), readFileSync(path.join(cifra.home, "cifra.sqlite"), "base64")];
  const before = contents();
  expect(await cifra.run("serve")).toMatchObject({ code: 1, stderr: expect.stringContaining("newer Cifra") });
  expect(contents()).toEqual(before);
});

it.each(readdirSync(installedPath("test/fixtures/formats")))("opens a data folder of format %s", async (format) => {
  const fixture = installedPath("test/fixtures/formats", format);
  const saved = JSON.parse(readFileSync(path.join(fixture, "expected.json"), "utf8"));
  const cifra = await testOwner();
  await cifra.restart(() => {
    rmSync(cifra.home.folder, { recursive: true });
    cpSync(fixture, cifra.home.folder, { recursive: true });
  });
  expect((await cifra.call("get_chat_result", { request_uuid: saved.request_uuid })).answer).toBe(saved.answer);
  expect((await cifra.call("get_rows", { cell_uuid: saved.cell_uuid, offset: 2499 })).rows).toEqual([[2499]]);
  const { cells } = await cifra.call("run_smartbook", { smartbook_uuid: saved.smartbook_uuid });
  expect(cells.flatMap(({ row_count }) => row_count ?? [])).toEqual([1, 2500]);
  expect(await cifra.rows("SELECT count(*) > 0 FROM orders")).toEqual([[true]]);
});

it("says that the disk is full, loses nothing, and goes on once there is room", async ({ skip }) => {
  const cifra = installedCifra();
  mkdirSync(cifra.home);
  const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=12m", "tmpfs", cifra.home]).status === 0;
  onTestFinished(async () => {
    await cifra.run("stop");
    if (isMounted) spawnSync("umount", ["--lazy", cifra.home]);
    await cifra.close();
  });
  if (!isMounted) skip("Mounting a small disk needs Linux and the right to mount.");
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread");
  const kept = await tool(client, "run_sql", { thread_uuid, sql: "FROM range(5000)" });
  const filler = path.join(cifra.home, "filler");
  expect(() => writeFileSync(filler, Buffer.alloc(2 ** 24))).toThrow(/ENOSPC/);
  expect((await tool(client, "run_sql", { thread_uuid, sql: "FROM range(500000)" })).error.code).toBe("disk-full");
  expect((await tool(client, "create_thread")).error.code).toBe("disk-full");
  rmSync(filler);
  expect((await tool(client, "get_rows", { cell_uuid: kept.uuid, offset: 4999 })).rows).toEqual([[4999]]);
  expect((await tool(client, "run_sql", { thread_uuid, sql: "SELECT 1" })).rows).toEqual([[1]]);
});

it("lets loose results expire at the cap on disk, and never a thread's", async () => {
  const cifra = await testOwner();
  cifra.services.files.bytesOf = () => 2 ** 30;
  const run = (thread_uuid?: string) => cifra.call("run_sql", { sql: "FROM range(5000)", thread_uuid });
  const lastRow = async ({ uuid }: { uuid: string }) =>
    (await cifra.call("get_rows", { cell_uuid: uuid, offset: 4999 })).rows;
  const [cited, older, newer] = [await run(await cifra.newThread()), await run(), await run()];
  await expect(lastRow(older)).rejects.toThrow(/expired/);
  expect([await lastRow(cited), await lastRow(newer)]).toEqual([[[4999]], [[4999]]]);
});
