import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { chmodSync, statSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { toolOperations } from "../../src-main/mcp/tool-list.ts";
import { operations } from "../../src-main/operations/index.ts";
import type { Operation } from "../../src-main/operations/operation.ts";
import { ClientScope, user } from "../../src-main/shared/caller.ts";
import { typescriptPlugin, writeFolder } from "../plugins/support.ts";
import { bin, mcpClient, tool } from "../support/installed.ts";
import { endlessSql, testOwner } from "../support/owner.ts";
import { bearer, callTool, oauthSteps, type Reply, send, type TestOwner } from "../support/raw-http.ts";

const later = (cifra: TestOwner, seconds: number) =>
  (cifra.clock.now = new Date(cifra.clock.now.getTime() + seconds * 1000));
const tokenFor = async (cifra: TestOwner, name: string, more: object = {}) =>
  bearer((await cifra.call("create_token", { name, ...more })).token);

const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
const initialize = (cifra: TestOwner, headers: object) =>
  send(cifra, "POST", "/mcp", headers, JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));

it("refuses every route and tool to all who should not get in", async () => {
  const cifra = await testOwner({ now: new Date().toISOString() });
  const oauth = oauthSteps(cifra);
  const [good, expired, revoked, rotated] = [
    await tokenFor(cifra, "good", { scopes: ClientScope.options }),
    await tokenFor(cifra, "expired", { expires_in_seconds: 60 }),
    await tokenFor(cifra, "revoked"),
    await tokenFor(cifra, "rotated"),
  ];
  const [oauthRevoked, oauthExpired] = [await oauth.signIn(), await oauth.signIn()];
  for (const headers of [
    expired,
    revoked,
    rotated,
    bearer(oauthRevoked.access_token),
    bearer(oauthExpired.access_token),
  ]) {
    expect((await callTool(cifra, headers)).status).toBe(200);
  }
  await cifra.call("revoke_client", { name: "revoked" });
  await cifra.call("revoke_client", { name: "Agent" });
  await cifra.call("rotate_token", { name: "rotated" });
  later(cifra, 7200);

  type Route = [name: string, request: (headers: object) => Promise<Reply>];
  const route = (method: string, at: string): Route => [
    `${method} ${at}`,
    (headers) => send(cifra, method, at, headers),
  ];
  const mcpRoutes: Route[] = [
    ...[...toolOperations.keys()].map((name): Route => [name, (headers) => callTool(cifra, headers, name)]),
    ["initialize", (headers) => initialize(cifra, headers)],
    ...["GET", "DELETE"].map((method) => route(method, "/mcp")),
  ];
  const windowRoutes = [
    ...Object.keys(operations).map((name) => route("POST", `/api/operations/${name}`)),
    route("GET", "/api/events"),
    route("POST", "/api/sign-in"),
  ];
  const openRoutes = [
    ...["/", "/dashboard/x", "/oauth/authorize", "/oauth/consent/x", "/oauth/keys"].map((at) => route("GET", at)),
    ...["oauth-protected-resource/mcp", "oauth-authorization-server"].map((at) => route("GET", `/.well-known/${at}`)),
    ...["view", "rows"].map((at) => route("POST", `/dashboard/x/${at}`)),
    ...["token", "register", "revoke"].map((at) => route("POST", `/oauth/${at}`)),
  ];
  const guarded = [...mcpRoutes, ...windowRoutes];
  const table: [who: string, headers: object, routes: Route[], status: number][] = [
    ["no token", {}, guarded, 401],
    ["a wrong token", bearer("cifra_wrong"), guarded, 401],
    ["an expired token", expired, guarded, 401],
    ["a revoked token", revoked, guarded, 401],
    ["a rotated token", rotated, mcpRoutes, 401],
    ["an expired OAuth token", bearer(oauthExpired.access_token), mcpRoutes, 401],
    ["a revoked OAuth token", bearer(oauthRevoked.access_token), mcpRoutes, 401],
    ["a client's token, in the window", good, windowRoutes, 401],
    ["a foreign Origin", { ...good, origin: "https://foreign.example" }, [...guarded, ...openRoutes], 403],
    ["a null Origin", { ...good, origin: "null" }, mcpRoutes, 403],
    ["a foreign Host", { ...good, host: "foreign.example" }, [...guarded, ...openRoutes], 403],
  ];
  for (const [who, headers, routes, status] of table) {
    for (const [name, request] of routes) expect((await request(headers)).status, `${name} with ${who}`).toBe(status);
    // Past the minute in which failures are counted.
    later(cifra, 60);
  }

  const plugin = typescriptPlugin(`tool("hello", () => textResult("Hello", ["demo"]))`);
  await cifra.call("add_plugin", { origin: writeFolder(`${cifra.files.folder}/demo`, plugin) });
  const tools = new Map<string, Operation>([...toolOperations, ["demo_hello", operations.call_plugin_tool]]);
  const input = { path: cifra.files.write("a.csv", "a\n1\n") };
  for (const scope of ClientScope.options) {
    const without = await tokenFor(cifra, `no ${scope}`, {
      scopes: ClientScope.options.filter((other) => other !== scope),
    });
    for (const [name, definition] of tools) {
      if (definition.scope !== scope) continue;
      const refusal = `lacks the \\"${scope}\\" right`;
      expect((await callTool(cifra, without, name, definition.consent ? input : {})).text, name).toContain(refusal);
      expect((await callTool(cifra, good, name)).text, name).not.toContain(refusal);
    }
  }
  for (const name of Object.keys(operations).filter((name) => !toolOperations.has(name))) {
    expect((await callTool(cifra, good, name)).text, name).toContain("Unknown tool");
  }
}, 60_000);

it("stops a call that is under way when its token is revoked", async () => {
  const cifra = await testOwner();
  const calling = callTool(cifra, await tokenFor(cifra, "app"), "run_sql", { sql: endlessSql });
  await vi.waitUntil(async () => (await cifra.call("list_clients", {})).clients[0]?.connected, 10_000);
  await cifra.call("revoke_client", { name: "app" });
  expect((await calling).text).toContain("access-changed");
});

it("keeps rights through a rotation, and records the last use", async () => {
  const cifra = await testOwner();
  await tokenFor(cifra, "app", { scopes: ["query"], expires_in_seconds: 100 });
  const { token } = await cifra.call("rotate_token", { name: "app" });
  expect((await callTool(cifra, bearer(token))).status).toBe(200);
  await cifra.restart();
  const at = (seconds: number) => new Date(cifra.clock.now.getTime() + seconds * 1000).toISOString();
  expect(cifra.services.clients.list()).toMatchObject([
    { scopes: ["query"], last_used_at: at(0), expires_at: at(100) },
  ]);
});

it("logs each call without its arguments, results or error text", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "note\ncanary\n");
  const headers = await tokenFor(cifra, "app");
  await callTool(cifra, headers, "run_sql", { sql: "FROM sales WHERE note = 'canary'" });
  await callTool(cifra, headers, "run_sql", { sql: "SELECT note::INT FROM sales" });
  await cifra.restart();
  const { entries } = await cifra.call("list_activity", { client: "app" });
  expect(entries).toMatchObject([
    { action: "run_sql", outcome: expect.not.stringMatching(/^ok$/) },
    { action: "run_sql", outcome: "ok", sources: ["sales.csv"], row_count: 1 },
  ]);
  expect(JSON.stringify(entries)).not.toMatch(/canary|cifra_/);
});

it("slows wrong tokens down without locking a good one out", async () => {
  const cifra = await testOwner();
  const good = await tokenFor(cifra, "app");
  for (let tries = 0; tries < 300; tries++) expect((await callTool(cifra, bearer("wrong"))).status).toBe(401);
  expect(await callTool(cifra, bearer("wrong"))).toMatchObject({ status: 429, headers: { "retry-after": "60" } });
  expect([(await callTool(cifra, good)).status, (await callTool(cifra, {})).status]).toEqual([200, 401]);
});

it("refuses a message past the limit by either door, and keeps serving", async () => {
  const cifra = await testOwner();
  const input = { sql: " ".repeat(4 * 2 ** 20) };
  const headers = { ...(await tokenFor(cifra, "app")), "content-length": input.sql.length + 1 };
  expect(await send(cifra, "POST", "/mcp", headers)).toMatchObject({
    status: 413,
    text: expect.stringContaining("too large"),
  });
  const chunked = { ...(await tokenFor(cifra, "streaming")), "transfer-encoding": "chunked" };
  expect((await callTool(cifra, chunked)).status).toBe(200);
  expect((await callTool(cifra, chunked, "run_sql", input)).status).toBe(413);
  const client = mcpClient("2025");
  onTestFinished(() => client.close());
  const env = { CIFRA_HOME: cifra.home.folder };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], env }));
  await expect(tool(client, "run_sql", input)).rejects.toThrow(/too large/);
  expect((await tool(client, "run_sql", { sql: "SELECT 1" })).rows).toEqual([[1]]);
});

it("ties a session to its client, and refuses more than 128 that are in use", async () => {
  const cifra = await testOwner();
  const [headers, other] = [await tokenFor(cifra, "app"), await tokenFor(cifra, "other")];
  const stopper = new AbortController();
  onTestFinished(() => stopper.abort());
  const open = async () => ({ "mcp-session-id": String((await initialize(cifra, headers)).headers["mcp-session-id"]) });
  const idle = await open();
  expect((await send(cifra, "DELETE", "/mcp", { ...other, ...idle })).status).toBe(404);
  const streams: Response[] = [];
  while (streams.length < 128) {
    const listening = { ...headers, ...(await open()), accept: "text/event-stream" };
    streams.push(await fetch(`${cifra.services.host.url}/mcp`, { headers: listening, signal: stopper.signal }));
  }
  expect((await send(cifra, "DELETE", "/mcp", { ...headers, ...idle })).status).toBe(404);
  expect([(await initialize(cifra, headers)).status, (await initialize(cifra, other)).status]).toEqual([429, 200]);
  await cifra.call("revoke_client", { name: "app" });
  await expect(streams[0]?.text()).rejects.toThrow(/terminated/);
});

it("refuses a client's 201st unfinished request", async () => {
  const cifra = await testOwner();
  const thread = await cifra.newThread();
  const submit = (caller = user) => cifra.services.requests.submit(caller, thread, "Why?", () => new Promise(() => {}));
  for (let count = 0; count < 200; count++) submit();
  expect(submit).toThrow(/200 of your requests/);
  expect(() => submit({ ...user, id: "other", name: "other" })).not.toThrow();
});

it("makes the data folder private, even one that was open", async () => {
  const cifra = await testOwner();
  await cifra.restart(() => chmodSync(cifra.home.folder, 0o755));
  expect(statSync(cifra.home.folder).mode & 0o777).toBe(0o700);
});
