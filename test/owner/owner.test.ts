import { existsSync, writeFileSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { installedCifra, tool } from "../support/installed.ts";
import { testOwner } from "../support/owner.ts";
import { scriptedModel } from "../support/scripted-model.ts";

function installed(env?: Record<string, string>) {
  const cifra = installedCifra(env);
  onTestFinished(cifra.close);
  return cifra;
}

it("gives stdio clients that start at the same instant one owner", async () => {
  const cifra = installed();
  const clients = await Promise.all([cifra.connect(), cifra.connect(), cifra.connect()]);
  await Promise.all(clients.map((client) => tool(client, "create_thread")));
  for (const client of clients) expect((await tool(client, "list_threads")).threads).toHaveLength(3);
  expect(await cifra.run("serve")).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
});

it("says that a request was cut off by a crash, to a bridge that has reconnected", async () => {
  const model = await scriptedModel(["stall"]);
  onTestFinished(model.close);
  const cifra = installed(model.env);
  await cifra.run("sample");
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread");
  const done = await tool(client, "submit_chat", { thread_uuid, message: "total revenue" });
  const { request_uuid } = await tool(client, "submit_chat", {
    thread_uuid,
    message: "Why is that so?",
    wait_seconds: 0,
  });
  const inFlight = tool(client, "get_chat_result", { request_uuid });
  await vi.waitUntil(() => model.requests.length > 0, 20_000);
  process.kill(cifra.runtime().pid, "SIGKILL");
  await expect(inFlight).rejects.toThrow(/stopped before it answered/);
  expect(await tool(client, "get_chat_result", { request_uuid })).toMatchObject({
    status: "failed",
    error: { code: "interrupted" },
  });
  expect(await tool(client, "get_chat_result", { request_uuid: done.uuid })).toEqual(done);
});

it("prints dates the same in every time zone", async () => {
  const sql =
    "SELECT DATE '2024-03-10', TIMESTAMP '2024-03-10 02:30', TIMESTAMPTZ '2024-03-10 02:30+00', (TIMESTAMPTZ '2024-03-10 02:30+00')::DATE";
  for (const TZ of ["America/New_York", "Asia/Tokyo"]) {
    expect((await installed({ TZ }).json("sql", sql)).rows).toEqual([
      ["2024-03-10", "2024-03-10T02:30:00", "2024-03-10T02:30:00Z", "2024-03-10"],
    ]);
  }
});

it("runs the commands, with their exit codes", async () => {
  const cifra = installed();
  expect((await cifra.run("add", cifra.files.write("Sales 2024.csv", "amount\n3\n4\n"))).stdout).toContain(
    "sales_2024",
  );
  expect(await cifra.json("ask", "total amount")).toMatchObject({ status: "completed" });
  expect((await cifra.run("ask", "what next?")).code).toBe(2);
  expect(await cifra.run("sql", "DROP TABLE sales_2024")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("Refused"),
  });
  expect((await cifra.run("token", "create", "app")).stdout).toMatch(/^cifra_[\w-]{43}\n$/);
  await cifra.run("source", "remove", "sales_2024");
  expect(await cifra.json("source", "list")).toEqual({ sources: [] });
  expect((await cifra.run("stop")).code).toBe(0);
  expect(existsSync(path.join(cifra.home, "runtime.json"))).toBe(false);
});

it("cuts off a revoked stdio client at once, also when it connects again", async () => {
  const cifra = installed();
  const client = await cifra.connect();
  await cifra.run("token", "revoke", "stdio");
  for (const each of [client, await cifra.connect()])
    expect((await tool(each, "list_threads")).error.code).toBe("revoked");
});

it("lets HTTP in only with a live token, its own Host and no foreign Origin", async () => {
  const cifra = await testOwner();
  const { token } = await cifra.call("create_token", { name: "app" });
  expect(await cifra.services.keychain.get("token app")).toBe(token);
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const statusWith = (extra: object, route = "/mcp") =>
    new Promise((resolve) => {
      const headers = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        authorization: `Bearer ${token}`,
        ...extra,
      };
      http
        .request(cifra.services.host.url + route, { method: "POST", headers }, (response) =>
          resolve(response.resume().statusCode),
        )
        .end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
    });
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ authorization: "" })).toBe(401);
  expect(await statusWith({ authorization: "Bearer wrong" })).toBe(401);
  expect(await statusWith({ host: "foreign.example" })).toBe(403);
  expect(await statusWith({ origin: "http://foreign.example" })).toBe(403);
  expect(await statusWith({}, "/api/operations/list_clients")).toBe(401);
  await cifra.call("revoke_client", { name: "app" });
  expect(await statusWith({})).toBe(401);
  expect(await cifra.services.keychain.get("token app")).toBeUndefined();
});

it("signs a browser in once for each link", async () => {
  const cifra = await testOwner();
  const link = new URL((await cifra.call("open_window", {})).url ?? "");
  const post = (route: string, secret: unknown) =>
    fetch(link.origin + route, { method: "POST", headers: { authorization: `Bearer ${String(secret)}` } });
  expect(await (await fetch(link)).text()).toContain("<title>Cifra</title>");
  const { session } = await (await post("/api/sign-in", link.searchParams.get("code"))).json();
  expect((await post("/api/sign-in", link.searchParams.get("code"))).status).toBe(401);
  expect(await (await post("/api/operations/list_sources", session)).text()).toContain('{"result":{"sources":[]}}');
});

it("starts with default settings when the file is damaged, and says so", async () => {
  const cifra = await testOwner();
  await cifra.restart(() => writeFileSync(path.join(cifra.home.folder, "config.json"), "{ broken"));
  expect((await cifra.call("get_status", {})).notices).toEqual([expect.stringContaining("damaged")]);
});
