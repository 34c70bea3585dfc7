import { expect } from "@playwright/test";
import { tool } from "../support/installed.ts";
import { snapshot, test } from "./fixtures.ts";

test("a question is completed, asked, found again and reached by keyboard alone", async ({ cifra, window }) => {
  await cifra.run("sample");
  const box = window.getByLabel("Ask a question about your data");
  await expect(box).toBeFocused();
  await window.keyboard.type("total reve");
  await expect(window.getByRole("option", { name: /revenue/ })).toBeVisible();
  await snapshot(window, "completion");
  await window.keyboard.press("Tab");
  await expect(box).toHaveValue("total revenue ");
  await expect(window.getByRole("button", { name: /revenue/i }).first()).toBeVisible();
  await window.keyboard.type("in sao p");
  await expect(window.getByRole("option", { name: /São Paulo/ })).toBeVisible();
  await window.keyboard.press("Tab");
  await window.keyboard.press("Enter");
  await expect(window.getByText("Show the SQL")).toBeVisible();

  await window.keyboard.press("Control+,");
  await expect(window.getByRole("heading", { name: "Settings" })).toBeVisible();
  await window.keyboard.press("Control+k");
  await window.keyboard.type("paulo");
  await expect(window.getByRole("menuitem")).toHaveCount(1);
  await snapshot(window, "palette");
  await window.keyboard.press("Enter");
  await expect(window.getByText("Show the SQL")).toBeVisible();
});

test("a thread is renamed, pinned, deleted and brought back", async ({ cifra, window }) => {
  await tool(await cifra.connect(), "create_thread", { title: "Draft" });
  const choose = async (title: string, action: string) => {
    await window.getByRole("button", { name: `More for ${title}` }).click();
    await window.getByRole("menuitem", { name: action }).click();
  };
  await choose("Draft", "Rename");
  await window.getByRole("textbox", { name: "Rename" }).fill("Budget");
  await window.keyboard.press("Enter");
  await choose("Budget", "Pin");
  await expect(window.getByText("Pinned")).toBeVisible();
  await choose("Budget", "Delete");
  await expect(window.getByRole("link", { name: "Budget" })).toHaveCount(0);
  await window.getByRole("button", { name: "Undo" }).click();
  await expect(window.getByRole("link", { name: "Budget" })).toBeVisible();
});
