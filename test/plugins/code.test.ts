import { strToU8, zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { toolName } from "../../src-main/plugins/stored-plugin.ts";
import { type Caller, defaultScopes } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";
import { ownerWithPlugin, typescriptPlugin, writeFolder } from "./support.ts";

const client: Caller = { id: "client", name: "client", scopes: defaultScopes, sourceIds: "all" };

it("runs TypeScript with no build, holds it to the contract, and survives its faults", async () => {
  process.env.CIFRA_TEST_KEY = "canary";
  const { cifra, plugin, callTool } = await ownerWithPlugin(
    typescriptPlugin(`
      enum Kind { Big = "big" }
      tool("noisy", ({ n }) => (console.log("{not json"), textResult(Kind.Big + n, { source: "https://example.org" })), z.object({ n: z.int() }));
      tool("env", () => textResult(JSON.stringify(process.env)));
      tool("bare", () => ({ text: "no sources" }));
      tool("throws", () => { throw new Error("it broke"); });
      tool("exits", () => process.exit(3));
      tool("hangs", () => { for (;;); });
      tool("sql", async ({ sql }, { query }) => tableResult("Rows", await query(sql, { low: 5 })), z.object({ sql: z.string() }));
      registry.tool({ name: "undeclared", description: "d", run: () => textResult("") } as any);`),
    2,
  );
  expect(plugin.faults).toMatchObject([
    { message: expect.stringMatching(/"undeclared" was skipped.*output: DataToolOutput/) },
  ]);
  expect(plugin.tools[0]).toMatchObject({ name: "demo_noisy", input_schema: { required: ["n"] } });
  const noisy = { text: "big1", sources: ["https://example.org"] };
  expect(await callTool("noisy", { n: 1 })).toEqual(noisy);
  expect((await callTool("env")).text).not.toMatch(/canary|CIFRA|DBUS/);
  await expect(callTool("noisy", { n: "x" })).rejects.toMatchObject({ code: "invalid-input" });
  await expect(callTool("bare")).rejects.toThrow(/breaks the contract.*sources/);
  await expect(callTool("throws")).rejects.toThrow(/it broke \(at .*index.ts:\d+/);
  await expect(callTool("exits")).rejects.toThrow("exit code 3");
  await expect(callTool("hangs")).rejects.toThrow("time limit of 2 seconds");
  expect((await cifra.call("list_plugins", {})).plugins[0]?.faults.at(-1)?.message).toContain("time limit");
  expect(await callTool("noisy", { n: 1 })).toEqual(noisy);

  await cifra.addFile("sales.csv", "id,n\n9007199254740993,7\n1,2\n");
  const sql = "SELECT n::BIGINT AS n, id::BIGINT AS id FROM sales WHERE n > $low";
  expect(await callTool("sql", { sql })).toMatchObject({
    table: [
      ["n", "id"],
      [7, "9007199254740993"],
    ],
    sources: ["sales.csv"],
  });
  await expect(callTool("sql", { sql: "DELETE FROM sales" })).rejects.toThrow("Refused");
  const as = (limits: Partial<Caller>) =>
    cifra.call("call_plugin_tool", { name: "demo_sql", arguments: { sql } }, { caller: { ...client, ...limits } });
  await expect(as({ sourceIds: [] })).rejects.toThrow(/sales/);
  await expect(as({ scopes: ["plugins"] })).rejects.toThrow('"query" right');
  await expect(as({ scopes: ["query"] })).rejects.toThrow('"plugins" right');
});

it("keeps a tool's table in a thread as a dataframe, typed only where that has one reading", async () => {
  const table = [
    ["Year", "Total", "Dotted", "Zip"],
    ["2023", "1,200.50", "1.234", "01234"],
    ["2024", "7", "2.500", "90210"],
  ];
  const charts = [{ type: "pie", title: "Parts", labels: ["a", "b"], values: [1, 2] }];
  const { cifra, callTool } = await ownerWithPlugin(
    typescriptPlugin(
      `tool("t", () => textResult("Done", ${JSON.stringify({ table, charts, force: "**Draft**", source: "s" })}));`,
    ),
  );
  const thread_uuid = await cifra.newThread();
  const { cell_name } = await callTool("t", {}, thread_uuid);
  expect(
    await cifra.rows(`SELECT sum(Total), max(Year), min(Dotted), min(Zip) FROM ${cell_name}`, thread_uuid),
  ).toEqual([["1207.50", 2024, "1.234", "01234"]]);
  expect((await cifra.call("get_thread", { thread_uuid })).cells[0]).toMatchObject({
    kind: "tool",
    force: "**Draft**",
    sources: ["s"],
    charts: [
      {
        chart: { type: "bar", title: "Parts" },
        rows: [
          ["a", 1],
          ["b", 2],
        ],
      },
    ],
  });
});

const okfnModule = `from __future__ import annotations
import os, time
from mcp.types import CallToolResult, TextContent
from mcp_server import DataToolOutput
from mcp_server.responses import text_result

def register_tools(registry):
    print("loading")
    registry.set_plugin_info(description="About", instructions="Be brief", sample_questions=["Why?"])

    def add(a: int, b: float | None = None, note=None) -> DataToolOutput:
        print("{not json"); os.system("echo more")
        return text_result(f"{a!r} {b!r} {note!r}", source_url=["u1", "u2"], table=[["n"], [2**60]])
    add.__doc__ = "Set later"
    registry.tool()(add)

    @registry.tool()
    async def by_hand(kind: str = "ok") -> DataToolOutput:
        """Built by hand."""
        if kind == "exit": os._exit(2)
        if kind == "hang": time.sleep(60)
        if kind == "raise": raise ValueError("it broke")
        parts = {"sources": [], "extra": os.environ.get("CIFRA_TEST_KEY")} if kind == "ok" else None
        return CallToolResult(content=[TextContent(type="text", text="hi")], structuredContent=parts)

    @registry.tool()
    def undeclared() -> str:
        return ""

def register_resources(registry):
    registry.resource("/notes", mime_type="text/plain")(lambda: "Notes")
`;

it("runs a Python plugin written for okfn's server, with its YAML", async () => {
  process.env.CIFRA_TEST_KEY = "canary";
  process.env.UV_PYTHON_DOWNLOADS = "never";
  const { plugin, callTool } = await ownerWithPlugin(
    {
      "pyproject.toml": `[project]\nname = "mcp-ckan-demo"\nversion = "1"\nrequires-python = ">=3.40"
        dependencies = ["mcp-server @ git+https://example.invalid/mcp-server", "six"]
        [project.entry-points."mcp_ckan"]\ndemo = "mcp_ckan_demo:register_tools"
        [build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"
        [tool.uv.sources]\nmcp-server = { path = "../mcp-ckan" }`,
      "src/mcp_ckan_demo/__init__.py": `${okfnModule}\nimport six\n`,
      "src/mcp_ckan_demo/data/n.yaml":
        "engine: aggregate\ndataset: {source: {csv: src/mcp_ckan_demo/n.csv}}\ntool: {name: n, description: d, column: n}",
      "src/mcp_ckan_demo/n.csv": "n\n1\n2\n",
    },
    2,
  );
  expect(plugin).toMatchObject({
    name: "mcp_ckan_demo",
    instructions: "Be brief",
    resources: [{ uri: "mcp://mcp_ckan_demo/notes" }],
    faults: [
      { message: expect.stringContaining("asks for Python >=3.40") },
      { line: 26, message: expect.stringContaining("-> DataToolOutput") },
    ],
    tools: [
      {
        description: "Set later",
        input_schema: {
          required: ["a"],
          properties: { a: { type: "integer" }, b: { type: "number" }, note: { type: "string" } },
        },
      },
      { name: "mcp_ckan_demo_by_hand" },
      { name: "mcp_ckan_demo_n" },
    ],
  });
  expect(await callTool("add", { a: "7", b: 2, note: 5, other: 1 })).toEqual({
    text: "7 2.0 5",
    sources: ["u1", "u2"],
    table: [["n"], ["1152921504606846976"]],
  });
  await expect(callTool("add", { a: 1.5 })).rejects.toThrow("a: expected int, and got 1.5");
  await expect(callTool("by_hand", { kind: "bare" })).rejects.toThrow("breaks the contract");
  await expect(callTool("by_hand", { kind: "raise" })).rejects.toThrow(/ValueError: it broke \(at .*__init__.py:22/);
  await expect(callTool("by_hand", { kind: "exit" })).rejects.toThrow("exit code 2");
  await expect(callTool("by_hand", { kind: "hang" })).rejects.toThrow("time limit");
  expect(await callTool("by_hand")).toEqual({ text: "hi", sources: [] });
  expect((await callTool("n")).text).toBe("Result: 3");
});

it("installs from a wheel, a tarball and git, and leaves nothing of what fails or is removed", async () => {
  const cifra = await testOwner({ env: sharedPython });
  const add = (origin: string, name?: string) => cifra.call("add_plugin", { origin, name });
  const wheel = Object.entries({
    "wheeled/__init__.py": okfnModule,
    "wheeled-1.dist-info/METADATA":
      "Metadata-Version: 2.1\nName: wheeled\nVersion: 1\nRequires-Dist: mcp-server @ git+https://example.invalid/x\n",
    "wheeled-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "wheeled-1.dist-info/entry_points.txt": "[mcp_server]\nw = wheeled:register_tools\n",
    "wheeled-1.dist-info/RECORD": "",
  });
  await add(
    cifra.files.write(
      "wheeled-1-py3-none-any.whl",
      zipSync(Object.fromEntries(wheel.map(([name, text]) => [name, strToU8(text)]))),
    ),
  );
  expect((await cifra.call("call_plugin_tool", { name: "wheeled_by_hand" })).text).toBe("hi");

  const cwd = writeFolder(
    path.join(cifra.files.folder, "package"),
    typescriptPlugin('tool("hi", () => textResult("hello"));'),
  );
  execFileSync("tar", ["czf", "demo.tgz", "package"], { cwd: cifra.files.folder });
  await add(path.join(cifra.files.folder, "demo.tgz"), "packed");
  for (const args of ["init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm first", "tag v1"])
    execFileSync("git", args.split(" "), { cwd });
  await add(`git+file://${cwd}@v1`);
  await cifra.restart();
  for (const name of ["packed_hi", "demo_hi"])
    expect((await cifra.call("call_plugin_tool", { name })).text).toBe("hello");

  await expect(add(cwd)).rejects.toMatchObject({ code: "name-taken" });
  await expect(add("requests")).rejects.toThrow("pypi:<name>");
  await expect(add(writeFolder(cwd, { "index.ts": "export const = 1" }), "broken")).rejects.toThrow("was not added");
  for (const name of ["wheeled", "packed", "demo"]) await cifra.call("remove_plugin", { name });
  expect(readdirSync(path.join(cifra.home.folder, "plugins"))).toEqual([]);
});

it("shortens long names to 64 characters, stably and apart", () => {
  const names = ["a", "b"].map((middle) => toolName("p".repeat(30), `${middle}_${"t".repeat(40)}_no_tool_disponible`));
  expect(names).toEqual([
    expect.stringMatching(/^p{22}_\w{6}_t+_no_tool_disponible$/),
    expect.stringMatching(/^\w{64}$/),
  ]);
  expect(names[0]).not.toBe(names[1]);
  expect(toolName("demo", "demo_año total")).toBe("demo_ano_total");
});
