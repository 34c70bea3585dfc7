// Saves a data folder of the current format as a fixture that every later version must open. Build first.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../src-main/installation.ts";
import { migrations } from "../src-main/store/migrations.ts";
import { installedCifra, tool } from "../test/support/installed.ts";

const target = installedPath("test", "fixtures", "formats", String(migrations.length));
const cifra = installedCifra();
await cifra.run("sample");
const client = await cifra.connect();
const { thread_uuid } = await tool(client, "create_thread");
const { request_uuid, answer } = await tool(client, "submit_chat", { thread_uuid, message: "total revenue" });
const { uuid: cell_uuid } = await tool(client, "run_sql", { thread_uuid, sql: "FROM range(2500)" });
const { smartbook_uuid } = await tool(client, "save_to_smartbook", { thread_uuid });
await tool(client, "publish_smartbook", { smartbook_uuid });
await client.close();
await cifra.run("stop");

rmSync(target, { recursive: true, force: true });
for (const name of ["cifra.sqlite", "dataframes"])
  cpSync(path.join(cifra.home, name), path.join(target, name), { recursive: true });
const expected = { thread_uuid, request_uuid, answer, cell_uuid, smartbook_uuid };
writeFileSync(path.join(target, "expected.json"), `${JSON.stringify(expected, undefined, 2)}\n`);
await cifra.close();
