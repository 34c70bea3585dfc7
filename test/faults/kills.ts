import * as fc from "fast-check";
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { migrations } from "../../src-main/store/migrations.ts";
import { Store } from "../../src-main/store/store.ts";
import { scratchFolder } from "../support/folders.ts";
import { installedCifra, tool } from "../support/installed.ts";

const momentsMs = (numRuns: number, seed: number, max: number) =>
  fc.sample(fc.noBias(fc.integer({ min: 0, max })), { seed, numRuns });

/** Kills the owner amid asks, saves and imports. Returns how many acknowledgements were found again. */
export async function killDuringWork(kills: number, seed: number): Promise<number> {
  const cifra = installedCifra();
  const checks: (() => Promise<void>)[] = [];
  const csv = `region,amount\n${"North,2\nSouth,3\n".repeat(5000)}`;
  try {
    await cifra.run("add", cifra.files.write("sales.csv", csv));
    const client = await cifra.connect();
    const call = async (name: string, input: object = {}) => {
      const result = await tool(client, name, input);
      assert(!result.error, JSON.stringify(result.error));
      return result;
    };
    async function askAndSave() {
      const { thread_uuid } = await call("create_thread");
      const message = "total amount by region";
      const { request_uuid, answer, status, question } = await call("submit_chat", { thread_uuid, message });
      assert.equal(status, "completed", question);
      checks.push(async () => assert.equal((await call("get_chat_result", { request_uuid })).answer, answer));
      const { uuid } = await call("run_sql", { thread_uuid, sql: "FROM range(5000)" });
      checks.push(async () =>
        assert.deepEqual((await call("get_rows", { cell_uuid: uuid, offset: 4999 })).rows, [[4999]]),
      );
      const { smartbook_uuid } = await call("save_to_smartbook", { thread_uuid });
      checks.push(async () => {
        const { cells } = await call("run_smartbook", { smartbook_uuid });
        assert.deepEqual(
          cells.flatMap(({ row_count }: { row_count?: number }) => row_count ?? []),
          [2, 5000],
        );
      });
    }
    async function add(name: string) {
      if ((await cifra.run("add", cifra.files.write(`${name}.csv`, csv.replace("region,amount", "side,n")))).code !== 0)
        return;
      checks.push(async () =>
        assert.deepEqual((await call("run_sql", { sql: `SELECT sum(n) FROM ${name}` })).rows, [[25_000]]),
      );
    }

    await askAndSave();
    let checked = 0;
    for (const [round, momentMs] of (await momentsMs(kills, seed, 700)).entries()) {
      const victim = { pid: cifra.runtime().pid, isKilled: false };
      const asking = (async () => {
        while (!victim.isKilled) await askAndSave();
      })().catch((error: unknown) => assert(victim.isKilled, error as Error));
      const adding = add(`added_${round}`);
      await sleep(momentMs);
      victim.isKilled = true;
      process.kill(victim.pid, "SIGKILL");
      await Promise.all([asking, adding]);
      assert.equal((await cifra.run("sql", "SELECT 1")).code, 0);
      assert.notEqual(cifra.runtime().pid, victim.pid);
      while (checked < checks.length) await checks[checked++]?.();
    }
    for (const check of checks) await check();
    assert.doesNotMatch(readFileSync(path.join(cifra.home, "owner.log"), "utf8"), /Error/);
    return checks.length;
  } finally {
    await cifra.close();
  }
}

/** No second format exists yet, so this migrates to a made-up one, which must be applied exactly once. */
export async function killDuringMigration(kills: number, seed: number): Promise<void> {
  const filled = `CREATE TABLE numbers AS WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 100000) SELECT n FROM t`;
  const before = [...migrations, filled];
  const after = [...before, "UPDATE numbers SET n = n + 1; CREATE INDEX by_number ON numbers (n)"];
  const program = `const { Store } = await import(process.argv[1]); console.log(); new Store(process.argv[2], JSON.parse(process.argv[3]))`;
  const storeModule = new URL("../../src-main/store/store.ts", import.meta.url).href;
  for (const momentMs of await momentsMs(kills, seed, 60)) {
    const { folder, remove } = scratchFolder();
    new Store(folder, before).close();
    const child = spawn(process.execPath, [
      "--input-type=module",
      "-e",
      program,
      storeModule,
      folder,
      JSON.stringify(after),
    ]);
    const exited = once(child, "exit");
    await once(child.stdout, "data");
    await sleep(momentMs);
    child.kill("SIGKILL");
    await exited;
    new Store(folder, after).close();
    for (const [file, least] of [
      ["cifra.sqlite", 2],
      [`cifra.format-${before.length}.backup.sqlite`, 1],
    ] as const) {
      using db = new DatabaseSync(path.join(folder, file));
      assert.deepEqual(
        { ...db.prepare("SELECT min(n) AS least, count(*) AS n FROM numbers").get() },
        { least, n: 100_000 },
      );
    }
    remove();
  }
}
