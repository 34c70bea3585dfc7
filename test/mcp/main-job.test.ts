import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { bin, cpuMs, installedCifra, tool } from "../support/installed.ts";
import { expectMainJob, mainQuestion as message } from "../support/main-job.ts";
import { endlessSql } from "../support/owner.ts";

const cifra = installedCifra();
beforeAll(() => cifra.run("sample"));
afterAll(cifra.close);

async function busyShare() {
  const before = cpuMs(cifra.runtime().pid);
  await sleep(300);
  return (cpuMs(cifra.runtime().pid) - before) / 300;
}

describe.each([
  ["stdio", "2025"],
  ["stdio", "2026"],
  ["http", "2025"],
  ["http", "2026"],
] as const)("over %s, protocol %s", (door, protocol) => {
  it("does the main job", async () => {
    expect((await expectMainJob(await cifra.connect(door, protocol))).url).toContain(cifra.runtime().url);
  });

  it("reports progress", async () => {
    const client = await cifra.connect(door, protocol);
    const { thread_uuid } = await tool(client, "create_thread");
    const messages: unknown[] = [];
    await client.callTool(
      { name: "submit_chat", arguments: { thread_uuid, message } },
      { onprogress: (update) => messages.push(update.message) },
    );
    expect(messages).toContain("run");
  });

  it.runIf(process.platform === "linux").each(["cancel", "disconnect"])(
    "stops an endless query on %s; others never wait",
    async (how) => {
      const client = await cifra.connect(door, protocol);
      const stopper = new AbortController();
      const endless = Array.from({ length: 5 }, () =>
        client
          .callTool({ name: "run_sql", arguments: { sql: endlessSql } }, { signal: stopper.signal })
          .catch(() => "stopped"),
      );
      await expect.poll(busyShare, { timeout: 20_000 }).toBeGreaterThan(0.2);
      expect((await tool(client, "run_sql", { sql: "SELECT 1" })).rows).toEqual([[1]]);
      if (how === "cancel") stopper.abort("no longer needed");
      else await client.close();
      expect(new Set(await Promise.all(endless))).toEqual(new Set(["stopped"]));
      await expect.poll(busyShare, { timeout: 5000 }).toBeLessThan(0.05);
    },
  );
});

it("does the main job for the 1.x SDK's client", async () => {
  const client = new OlderClient({ name: "older", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], env: cifra.env }));
  onTestFinished(() => client.close());
  await expectMainJob(client);
});

it("gives a client that reads only text the answer, the ids and any fault", async () => {
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread");
  const { content, structuredContent: request }: any = await client.callTool({
    name: "submit_chat",
    arguments: { thread_uuid, message },
  });
  for (const part of [
    request.answer,
    request.uuid,
    thread_uuid,
    request.cells[0].uuid,
    ...request.cells[0].rows.flat(),
    "save_to_smartbook",
  ]) {
    expect(content[0].text).toContain(part);
  }
  expect(await client.callTool({ name: "run_sql", arguments: {} })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("sql") }],
  });
});

it("lists its tools in under 12 KB, and keeps the user's operations out of reach", async () => {
  const client = await cifra.connect();
  expect(JSON.stringify(await client.listTools()).length).toBeLessThan(12_000);
  await expect(client.callTool({ name: "create_token", arguments: { name: "x" } })).rejects.toThrow(/Unknown tool/);
  expect((await tool(client, "add_source", { path: cifra.files.write("x.csv", "n\n1\n") })).error).toBeDefined();
  expect((await tool(client, "run_sql", { sql: "FROM x" })).error.code).toBe("unknown-table");
});
