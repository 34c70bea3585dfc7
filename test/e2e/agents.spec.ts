import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "@playwright/test";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { installedCifra, mcpClient, tool } from "../support/installed.ts";
import { browser, oauthState } from "../support/oauth.ts";
import { snapshot, test as base } from "./fixtures.ts";

// Other applications' settings are looked for, and written, only in the scratch folder.
const test = base.extend({
  cifra: async ({ cifra }, provide) => {
    cifra.env.HOME = cifra.env.USERPROFILE = cifra.files.folder;
    mkdirSync(path.join(cifra.files.folder, ".cursor"));
    await provide(cifra);
  },
});

test("the user connects an app, consents to a sign-in and a file, and sees the calls", async ({ cifra, window }) => {
  await cifra.run("add", cifra.files.write("staff.csv", "name,wage\nAda,10\n"));
  await window.getByRole("link", { name: "Agents" }).click();
  await window.getByRole("button", { name: "Connect: Cursor" }).click();
  await expect(window.getByRole("button", { name: "Undo: Cursor" })).toBeVisible();
  expect(readFileSync(path.join(cifra.files.folder, ".cursor/mcp.json"), "utf8")).toContain("ELECTRON_RUN_AS_NODE");

  const authProvider = oauthState();
  const transport = () => new StreamableHTTPClientTransport(new URL(`${cifra.runtime().url}/mcp`), { authProvider });
  const first = transport();
  await expect(mcpClient("2025").connect(first)).rejects.toThrow(/unauthorized/i);
  const visit = browser();
  const waiting = await visit(authProvider.saved.address);
  const dialog = window.getByRole("alertdialog");
  await expect(dialog).toContainText("“Test agent” asks to connect");
  await dialog.getByLabel("Run Python").uncheck();
  await dialog.getByText("Hidden columns").click();
  await dialog.getByLabel("staff.wage").check();
  await snapshot(window, "consent-sign-in");
  await dialog.getByRole("button", { name: "Allow" }).click();
  await expect(dialog).toBeHidden();
  await first.finishAuth((await visit(waiting.url)).url.searchParams);
  const client = mcpClient("2025");
  await client.connect(transport());
  const row = window.getByRole("listitem", { name: "Test agent" });
  await expect(row).toContainText(/Connected.*1 column is hidden/);
  expect((await tool(client, "run_sql", { sql: "SELECT name FROM staff" })).rows).toEqual([["Ada"]]);

  const adding = tool(client, "add_source", { path: cifra.files.write("sales.csv", "a\n1\n") });
  await expect(dialog).toContainText("sales.csv");
  await dialog.getByRole("button", { name: "Allow" }).click();
  expect(await adding).toMatchObject({ name: "sales" });
  await expect(window.getByRole("row", { name: /Test agent run_sql staff.csv 1 row/ })).toBeVisible();
  await snapshot(window, "agents");
  await row.getByRole("button", { name: "Revoke" }).click();
  await expect(row).toBeHidden();
  await expect(tool(client, "list_threads")).rejects.toThrow();
  await client.close();

  await window.getByRole("link", { name: "Settings" }).click();
  await window.getByLabel("Provider").selectOption("anthropic");
  await expect(window.getByText(/sends Anthropic your question.*sample values/)).toBeVisible();
  await window.getByLabel("Share only names and types").check();
  await expect(window.getByText("It sends no values")).toBeVisible();
  await snapshot(window, "model-privacy");
  expect(await cifra.json("privacy")).toMatchObject({ schemaOnly: true });
});

test("a real browser signs in to a headless owner with the one-time code", async ({ app, window }) => {
  const headless = installedCifra();
  const callback = http.createServer((_, response) => response.end("Back in the application"));
  await once(callback.listen(0, "127.0.0.1"), "listening");
  try {
    await headless.run("consent");
    const authProvider = oauthState();
    const transport = new StreamableHTTPClientTransport(new URL(`${headless.runtime().url}/mcp`), { authProvider });
    await expect(mcpClient("2025").connect(transport)).rejects.toThrow(/unauthorized/i);
    const { address } = authProvider.saved;
    address.searchParams.set("redirect_uri", `http://127.0.0.1:${(callback.address() as AddressInfo).port}/callback`);

    // A window with a session of its own stands in for the user's browser.
    await window.getByRole("link", { name: "Agents" }).waitFor();
    const opened = app.waitForEvent("window");
    await app.evaluate(({ BrowserWindow }, url) => {
      const { webContents } = new BrowserWindow({ webPreferences: { partition: "browser" } });
      void webContents.removeAllListeners("will-navigate").loadURL(url);
    }, String(address));
    const page = await opened;
    await page.getByLabel("One-time code").fill("wrong");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toBeVisible();
    await snapshot(page, "sign-in-code");
    await page
      .getByLabel("One-time code")
      .fill(/browser: (\w+)/.exec((await headless.run("consent")).stdout)?.[1] ?? "");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Back in the application")).toBeVisible();
    expect(new URL(page.url()).searchParams.has("code")).toBe(true);
  } finally {
    callback.close();
    await headless.close();
  }
});

test("nothing in a page can fetch an address, navigate or reach Node", async ({ app, window }) => {
  const asked: unknown[] = [];
  const server = http.createServer((request, response) => void (asked.push(request.url), response.end()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await window.getByRole("link", { name: "Agents" }).waitFor();
  const outcomes = await window.evaluate(async (at) => {
    const image = Object.assign(new Image(), { src: `${at}/image` });
    const loads = await Promise.allSettled([image.decode(), fetch(`${at}/fetch`, { mode: "no-cors" })]);
    const popup = open(`${at}/popup`);
    location.href = `${at}/page`;
    return [...loads.map(({ status }) => status), popup, "require" in globalThis, "process" in globalThis];
  }, url);
  expect(outcomes).toEqual(["rejected", "rejected", null, false, false]);
  // Below the content policy, the session itself refuses.
  await expect(app.evaluate(({ net }, at) => net.fetch(at), url)).rejects.toThrow(/BLOCKED/);
  expect(await window.evaluate(() => location.protocol)).toBe("app:");
  await fetch(`${url}/control`);
  expect(asked).toEqual(["/control"]);
  server.close();
});
