import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { strFromU8, unzipSync } from "fflate";
import { parse } from "jsonc-parser";
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { knownApps } from "../../src-main/operations/connect/known-apps.ts";
import type { AppId } from "../../src-main/shared/apps.ts";
import { scratchFolder } from "../support/folders.ts";
import { installedCifra, mcpClient, tool } from "../support/installed.ts";
import { testOwner } from "../support/owner.ts";

function scratchHome() {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const env = { HOME: folder, USERPROFILE: folder };
  const fileOf = (id: AppId) => knownApps(env).find((app) => app.id === id)?.file ?? "";
  function write(id: AppId, text: string) {
    mkdirSync(path.dirname(fileOf(id)), { recursive: true });
    writeFileSync(fileOf(id), text, { mode: 0o640 });
  }
  return { env, fileOf, write, read: (id: AppId) => readFileSync(fileOf(id), "utf8") };
}

async function rowsThrough(launch: { command: string; args: string[]; env?: Record<string, string> }) {
  const client = mcpClient("2025");
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...launch, env: { ...launch.env, PATH: "" } }));
  return (await tool(client, "run_sql", { sql: "SELECT 1" })).rows;
}

const commented = `\uFEFF{\r\n\t// Mine.\r\n\t"servers": {\r\n\t\t// For work.\r\n\t\t"other": { "command": "x" }, // Keep.\r\n\t},\r\n\t"big": 12345678901234567890\r\n}\r\n`;

it.each([
  ["claude-desktop", "mcpServers"],
  ["claude-code", "mcpServers"],
  ["cursor", "mcpServers"],
  ["vscode", "servers"],
] as const)("sets %s up with an entry that works, and undoes it", async (app, key) => {
  const home = scratchHome();
  const cifra = await testOwner({ env: home.env });
  const before = '{"theme": "dark"}';
  home.write(app, before);
  const { backup = "" } = await cifra.call("connect_app", { app });
  await cifra.call("connect_app", { app });
  expect([readFileSync(backup, "utf8"), statSync(home.fileOf(app)).mode & 0o777]).toEqual([before, 0o640]);
  const settings = JSON.parse(home.read(app));
  expect(settings.theme).toBe("dark");
  expect(await rowsThrough(settings[key].cifra)).toEqual([[1]]);
  await cifra.call("disconnect_app", { app });
  expect(home.read(app)).toBe(before);
  expect(cifra.services.clients.list()).toMatchObject([{ revoked: true }]);
});

it("keeps comments and later edits, through a link too", async () => {
  const home = scratchHome();
  const cifra = await testOwner({ env: home.env });
  home.write("vscode", "");
  rmSync(home.fileOf("vscode"));
  symlinkSync(cifra.files.write("linked.json", commented), home.fileOf("vscode"));
  await cifra.call("connect_app", { app: "vscode" });
  expect(Object.keys(parse(home.read("vscode").slice(1)).servers)).toEqual(["cifra", "other"]);
  home.write("vscode", home.read("vscode").replace('"x"', '"y"'));
  await cifra.call("disconnect_app", { app: "vscode" });
  const squeezed = (text: string) => text.replace(/[ \t\r\n]/g, "");
  expect(squeezed(home.read("vscode"))).toBe(squeezed(commented.replace('"x"', '"y"')));
  expect(home.read("vscode")).not.toMatch(/[^\r]\n/);
  expect(lstatSync(home.fileOf("vscode")).isSymbolicLink()).toBe(true);
});

it("takes out an entry that is last in its list, and a file that it made", async () => {
  const home = scratchHome();
  const cifra = await testOwner({ env: home.env });
  home.write("cursor", '{"mcpServers": {"a": {}, "cifra": {"command": "cifra"}}}');
  await cifra.call("disconnect_app", { app: "cursor" });
  expect(JSON.parse(home.read("cursor"))).toEqual({ mcpServers: { a: {} } });
  await cifra.call("connect_app", { app: "vscode" });
  await cifra.call("disconnect_app", { app: "vscode" });
  expect(existsSync(home.fileOf("vscode"))).toBe(false);
});

it.each(['{\n"mcpServers": {', '{\n"mcpServers": []}'])("leaves broken settings alone: %j", async (broken) => {
  const home = scratchHome();
  const cifra = await testOwner({ env: home.env });
  home.write("cursor", broken);
  await expect(cifra.call("connect_app", { app: "cursor" })).rejects.toThrow(/mcp\.json is not valid .* line 2/);
  expect(home.read("cursor")).toBe(broken);
});

it("finds each system's settings, and those of Claude Desktop as a Windows package", () => {
  const { env } = scratchHome();
  const LOCALAPPDATA = path.join(env.HOME, "Local");
  const desktop = (platform: NodeJS.Platform) =>
    path.relative(env.HOME, path.dirname(knownApps({ ...env, LOCALAPPDATA }, platform)[0]?.file ?? ""));
  expect([desktop("darwin"), desktop("win32")]).toEqual([
    "Library/Application Support/Claude",
    "AppData/Roaming/Claude",
  ]);
  mkdirSync(path.join(LOCALAPPDATA, "Packages/Claude_abc/LocalCache/Roaming/Claude"), { recursive: true });
  expect(desktop("win32")).toBe("Local/Packages/Claude_abc/LocalCache/Roaming/Claude");
});

it("packs a bundle that reaches Cifra", async () => {
  const cifra = await testOwner();
  const files = unzipSync(Buffer.from((await cifra.call("get_bundle", {})).base64, "base64"));
  const { server } = JSON.parse(strFromU8(files["manifest.json"] ?? new Uint8Array()));
  const launcher = cifra.files.write(server.entry_point, files[server.entry_point] ?? "");
  expect(await rowsThrough({ command: process.execPath, args: [launcher] })).toEqual([[1]]);
});

it("explains a taken port and a stale entry, while stdio keeps working", async () => {
  const home = scratchHome();
  const { port } = new URL((await testOwner()).services.host.url);
  const cifra = installedCifra({ ...home.env, CIFRA_PORT: port });
  onTestFinished(cifra.close);
  home.write("cursor", JSON.stringify({ mcpServers: { cifra: { command: path.join(home.env.HOME, "gone") } } }));
  const sick = await cifra.run("doctor");
  expect(sick).toMatchObject({ code: 1, stdout: expect.stringContaining(`Port ${port} is taken`) });
  expect(sick.stdout).toMatch(/problem Cursor: .*gone, which is not there. Run `cifra connect cursor`/);
  expect((await cifra.run("connect", "cursor", "--schema-only")).stdout).toContain("reads the names and types of all");
  await cifra.run("token", "grant", "Cursor", "--no-schema-only");
  expect(await rowsThrough(JSON.parse(home.read("cursor")).mcpServers.cifra)).toEqual([[1]]);
  expect((await cifra.run("doctor")).stdout).toMatch(/ok +Cursor: It is set up, and last called/);
});
