import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { installedCifra, tool } from "../support/installed.ts";
import { password } from "./support/server-process.ts";
import { ownerWith } from "./support/shop.ts";
import { startPostgresql } from "./support/start-postgresql.ts";

let server: Awaited<ReturnType<typeof startPostgresql>>;
beforeAll(async () => {
  server = await startPostgresql();
  await server.admin("CREATE TABLE sales AS SELECT 7 AS amount");
});
afterAll(() => server.stop());

const filesWithPassword = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(path.join(entry.parentPath, entry.name)).includes("canary"))
    .map(({ name }) => name);

it("works without a keychain until Cifra stops, and then from the variable that it named", async () => {
  const cifra = installedCifra({ PGPASSWORD: password });
  cifra.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${path.join(cifra.files.folder, "no-keychain")}`;
  onTestFinished(cifra.close);
  const added = await cifra.run("add", server.url, "--name", "Main DB");
  expect(added).toMatchObject({ code: 0, stdout: expect.stringContaining("set CIFRA_PASSWORD_MAIN_DB") });
  const client = await cifra.connect();
  const cell = await tool(client, "run_sql", { sql: "SELECT sum(amount), current_user FROM sales", source: "main_db" });
  expect(cell.rows).toEqual([[7, "reader"]]);
  const listed = await cifra.json("source", "list");
  await client.close();
  await cifra.run("stop");

  const refused = await cifra.run("sql", "SELECT amount FROM sales");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("set CIFRA_PASSWORD_MAIN_DB") });
  await cifra.run("stop");
  cifra.env.CIFRA_PASSWORD_MAIN_DB = password;
  expect((await cifra.json("sql", "SELECT amount FROM sales", "--source", "main_db")).rows).toEqual([[7]]);
  expect(JSON.stringify([added, cell, listed, refused])).not.toContain("canary");
  expect(filesWithPassword(cifra.home)).toEqual([]);
});

it("keeps the password in the keychain until its source is removed", async () => {
  const owner = await ownerWith(server.url);
  const kept = () => owner.services.keychain.get(`database db postgresql://reader@127.0.0.1:${server.port}/shop`);
  await owner.restart();
  expect(await owner.rows("SELECT amount FROM sales")).toEqual([[7]]);
  expect(await kept()).toBe(password);
  expect(filesWithPassword(owner.home.folder)).toEqual([]);
  await owner.call("remove_source", { name: "db" });
  expect(await kept()).toBeUndefined();
});

it("opens again without asking the server, and finds new tables once its description is an hour old", async () => {
  const owner = await ownerWith(server.url);
  await server.admin("CREATE TABLE refunds AS SELECT 1 AS amount");
  await owner.restart();
  const names = async () =>
    (await owner.call("list_sources", {})).sources.flatMap(({ tables }) => tables.map(({ name }) => name));
  expect((await owner.there("SELECT amount FROM refunds")).rows).toEqual([[1]]);
  expect(await names()).toEqual(["sales"]);
  owner.clock.now = new Date(owner.clock.now.getTime() + 3_700_000);
  await owner.rows("SELECT amount FROM sales");
  await expect.poll(names, { timeout: 20_000 }).toEqual(["refunds", "sales"]);
});

it("profiles a large table from its first rows", async () => {
  // Reading past the first rows of this view is an error.
  await server.admin(
    `CREATE VIEW events AS SELECT 1 / (i < 60000)::int AS one, 'kind ' || chr(97 + i % 3) AS kind FROM generate_series(1, 70000) AS i`,
  );
  onTestFinished(async () => void (await server.admin("DROP VIEW events")));
  const owner = await ownerWith(server.url);
  await owner.services.catalog.learnAll();
  expect((await owner.call("search_data", { query: "kind b" })).values).toContainEqual(
    expect.objectContaining({ table: "events", value: "kind b" }),
  );
  await expect(owner.rows("SELECT sum(one) FROM events")).rejects.toThrow("division by zero");
});
