import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect, it, onTestFinished, vi } from "vitest";
import { installedPath } from "../../src-main/installation.ts";
import { bin, installedCifra, mcpClient, tool } from "../support/installed.ts";
import { ownerWithModel } from "../support/owner-with-model.ts";
import { typescriptPlugin, writeFolder } from "./support.ts";

function started(env?: Record<string, string>) {
  const cifra = installedCifra(env);
  onTestFinished(cifra.close);
  return cifra;
}

it.each(["yaml", "typescript", "python"])(
  "makes a %s plugin from its example, whose test passes and can fail",
  async (kind) => {
    const cifra = started();
    const folder = path.join(cifra.files.folder, "My tools");
    expect(await cifra.json("plugin", "new", folder, "--kind", kind)).toMatchObject({ name: "my_tools" });
    expect((await cifra.run("plugin", "new", folder)).stderr).toContain("not empty");
    const file = path.join(folder, "plugin.test.yaml");
    const calls = readFileSync(file, "utf8").match(/^- tool/gm)?.length;
    writeFileSync(path.join(folder, "wrong.test.yaml"), "- tool: missing\n");
    const { code, stdout } = await cifra.run("plugin", "test", folder, "--json");
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { passed: calls, failures: [{ line: 1, message: expect.stringContaining("my_tools_missing") }] },
    ]);
  },
);

it("offers tools, instructions and resources over MCP, and announces a change through every door", async () => {
  const cifra = started();
  const folder = writeFolder(
    path.join(cifra.files.folder, "demo"),
    typescriptPlugin('tool("one", () => textResult("1"));'),
  );
  await cifra.run("plugin", "add", folder);
  await cifra.run("plugin", "add", installedPath("examples/typescript"));
  const clients = [];
  const told = new Set<string>();
  for (const door of ["stdio", "http"] as const) {
    for (const protocol of ["2025", "2026"] as const) {
      const client = await cifra.connect(door, protocol);
      client.setNotificationHandler("notifications/tools/list_changed", () => void told.add(door + protocol));
      if (protocol === "2026") await client.listen({ toolsListChanged: true });
      expect(client.getInstructions()).toMatch(/only to the tools named example_typescript_\*[^]*Works out savings/);
      const { content, structuredContent } = await client.callTool({
        name: "example_typescript_savings",
        arguments: { deposit: 100, rate: 10, years: 2 },
      });
      expect(structuredContent).toMatchObject({
        text: expect.stringContaining("121.00"),
        force: "This leaves out tax and fees.",
        charts: [{ type: "line" }],
      });
      expect(JSON.stringify(content)).toMatch(/121.00.*1 \| 110.00.*tax and fees.*Sources: mcp:/);
      expect((await client.readResource({ uri: "mcp://example_typescript/method" })).contents).toMatchObject([
        { text: expect.stringContaining("deposit") },
      ]);
      clients.push(client);
    }
  }

  writeFolder(folder, typescriptPlugin('tool("two", () => textResult("2"));'));
  await vi.waitFor(() => expect(told.size).toBe(4), 20_000);
  for (const client of clients) expect(await tool(client, "demo_two")).toEqual({ text: "2", sources: [] });

  await cifra.run("stop");
  writeFolder(folder, { "index.ts": "export const = 1" });
  expect((await cifra.json("plugin", "list")).plugins[0]).toMatchObject({
    name: "demo",
    tools: [],
    faults: [{ message: expect.any(String) }],
  });
  await cifra.run("token", "grant", "stdio", "--scopes", "query");
  expect(JSON.stringify(await (await cifra.connect()).listTools())).not.toContain("example_typescript");
});

it("serves a folder without installing it, on stdio and on HTTP behind a temporary token", async () => {
  const cifra = started();
  const launch = { args: [bin, "plugin", "dev"], cwd: installedPath("examples/yaml"), env: cifra.env };
  const [overStdio, overHttp] = [mcpClient("2025"), mcpClient("2026")];
  await overStdio.connect(new StdioClientTransport({ command: process.execPath, ...launch, stderr: "ignore" }));
  const child = spawn(process.execPath, launch.args, {
    ...launch,
    env: { ...cifra.env, MCP_TRANSPORT: "http", MCP_PORT: "0" },
  });
  onTestFinished(async () => {
    await Promise.all([overStdio.close(), overHttp.close()]);
    if (child.kill()) await once(child, "exit");
  });
  let [url, authorization] = ["", ""];
  for await (const line of createInterface({ input: child.stderr })) {
    [, url = "", authorization = ""] = /inspector .*--server-url (\S+) --header "Authorization: (.+)"/.exec(line) ?? [];
    if (url) break;
  }
  expect((await fetch(url, { method: "POST" })).status).toBe(401);
  await overHttp.connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { authorization } } }),
  );
  for (const client of [overStdio, overHttp])
    expect((await tool(client, "example_yaml_total", { town: "Brisa" })).text).toBe("Rain in Brisa: 1,550.5 mm.");
  expect(await cifra.json("plugin", "list")).toEqual({ plugins: [] });
});

it("lets the analyst call a tool, and accepts only the figures that it gave", async () => {
  const reply = {
    text: "It comes to 121.00. The first year gives {{example_typescript_savings[0].Balance}}. Banks pay 987.65.",
  };
  const { cifra, model } = await ownerWithModel([
    { tool: "example_typescript_savings", input: { deposit: 100, rate: 10, years: 2 } },
    reply,
    reply,
  ]);
  await cifra.call("add_plugin", { origin: installedPath("examples/typescript") });
  const request = await cifra.ask("How would my deposit grow?");
  expect(request).toMatchObject({
    answer: expect.stringMatching(/^It comes to 121.00. The first year gives 110.00.(?!.*987)/s),
    sources: ["mcp://example_typescript/method"],
    cells: [{ kind: "tool", force: "This leaves out tax and fees.", row_count: 2 }],
  });
  expect(JSON.stringify(model.requests[0])).toMatch(/Works out savings.*The yearly interest, in percent/);
});
