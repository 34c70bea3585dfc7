import { expect } from "@playwright/test";
import { password } from "../servers/support/server-process.ts";
import { startPostgresql } from "../servers/support/start-postgresql.ts";
import { snapshot, test } from "./fixtures.ts";

test("a person tests a connection, adds the database, and it works after a restart", async ({ cifra, app, window }) => {
  const server = await startPostgresql();
  try {
    await server.admin("CREATE TABLE sales AS SELECT 'North' AS region, 12.5 AS amount");
    await window.getByRole("button", { name: "Connect a database" }).click();
    const dialog = window.getByRole("dialog");
    await window.keyboard.type("127.0.0.1");
    await expect(dialog.getByLabel("Host, or a whole URL")).toHaveValue("127.0.0.1");
    await dialog.getByLabel("Port").fill(String(server.port));
    await dialog.getByLabel("Database or catalog").fill("shop");
    await dialog.getByLabel("User").fill("admin");
    await dialog.getByLabel("Password").fill("wrong");
    await dialog.getByRole("button", { name: "Test" }).click();
    await expect(dialog.getByRole("alert")).toContainText("It refused the login");

    await dialog.getByLabel("Password").fill(password);
    await expect(dialog.getByRole("alert")).toBeHidden();
    await dialog.getByRole("button", { name: "Test" }).click();
    await expect(dialog.getByRole("status")).toContainText("This login can read 1 table.");
    await expect(dialog.getByRole("status")).toContainText("is a superuser");
    await snapshot(window, "connect-database");
    expect((await cifra.json("source", "list")).sources).toEqual([]);

    await dialog.getByLabel("User").fill("reader");
    await window.keyboard.press("Enter");
    await expect(dialog).toBeHidden();
    await window.getByRole("link", { name: "Data" }).click();
    await expect(window.getByText("shop (PostgreSQL at 127.0.0.1)")).toBeVisible();

    await app.close();
    expect((await cifra.json("sql", "SELECT sum(amount) FROM sales")).rows).toEqual([["12.5"]]);
  } finally {
    await server.stop();
  }
});
