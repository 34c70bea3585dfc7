import { type ElectronApplication, expect } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { tool } from "../support/installed.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { launchApp, test } from "./fixtures.ts";

/** A tray's menu and a notification cannot be read back from the desktop, so this keeps what they are given. */
async function watchShell(app: ElectronApplication) {
  await app.evaluate(({ Tray, Notification }) => {
    const seen = ((globalThis as any).seen = { items: [] as any[], notices: [] as string[] });
    Tray.prototype.setContextMenu = (menu) => void (seen.items = menu?.items ?? []);
    Notification.prototype.show = function () {
      seen.notices.push(this.title);
    };
  });
  const read =
    <T>(work: () => Promise<T>) =>
    () =>
      work().catch(() => undefined);
  return {
    labels: read(() => app.evaluate(() => (globalThis as any).seen.items.map((item: any) => item.label).join("|"))),
    notices: read(() => app.evaluate(() => (globalThis as any).seen.notices)),
    click: (label: string) =>
      app.evaluate(
        (_, start) => (globalThis as any).seen.items.find((item: any) => item.label.startsWith(start)).click(),
        label,
      ),
  };
}

test("the tray cancels a request, pauses the server, starts at login and tells of a save", async ({ cifra }) => {
  const model = await scriptedModel(["stall"]);
  Object.assign(cifra.env, model.env, { XDG_CONFIG_HOME: cifra.files.folder });
  const app = await launchApp(cifra, ["--on-demand"]);
  const shell = await watchShell(app);
  await cifra.run("sample");
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread");
  const { request_uuid } = await tool(client, "submit_chat", {
    thread_uuid,
    message: "Why is that so?",
    wait_seconds: 0,
  });
  await expect.poll(shell.labels).toContain("Working on 1 question|Cancel “Why is that so?”");
  await shell.click("Cancel");
  expect((await tool(client, "get_chat_result", { request_uuid })).status).toBe("cancelled");

  await shell.click("Pause the server");
  expect((await tool(client, "list_threads")).error.code).toBe("paused");
  await expect.poll(shell.labels).toContain("Paused");
  await shell.click("Pause the server");
  await tool(client, "run_sql", { thread_uuid, sql: "FROM products" });
  await tool(client, "save_to_smartbook", { thread_uuid });
  await expect.poll(shell.notices).toEqual(["Saved to a Smartbook"]);

  await shell.click("Start at login");
  expect(existsSync(path.join(cifra.files.folder, "autostart/cifra.desktop"))).toBe(true);
  expect(await app.evaluate(({ globalShortcut }) => globalShortcut.isRegistered("CommandOrControl+Alt+Space"))).toBe(
    true,
  );
  model.close();
  await app.close();
});

test("a second launch hands its link to the first, whose window opens where it last was", async ({
  cifra,
  app,
  window,
}) => {
  const { thread_uuid } = await tool(await cifra.connect(), "create_thread", { title: "Linked" });
  const place = { x: 40, y: 60, width: 900, height: 600 };
  await window.waitForLoadState();
  const closed = window.waitForEvent("close");
  await app.evaluate(({ BrowserWindow }, bounds) => {
    BrowserWindow.getAllWindows()[0]?.setBounds(bounds);
    BrowserWindow.getAllWindows()[0]?.close();
  }, place);
  await closed;

  const opened = app.waitForEvent("window");
  const { command, args } = await app.evaluate(({ app: running }) => ({
    command: process.execPath,
    args: ["--no-sandbox", running.getAppPath()],
  }));
  expect(
    spawnSync(command, [...args, `cifra://thread/${thread_uuid}`], { env: cifra.env, stdio: "ignore" }).status,
  ).toBe(0);
  await expect((await opened).getByRole("heading", { name: "Linked" })).toBeVisible();
  expect(
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.getBounds())),
  ).toEqual([place]);
});
