import { expect } from "@playwright/test";
import { snapshot, test } from "./fixtures.ts";

test("a person runs Python in a thread, and sees its traceback, print, figure and rows", async ({ cifra, window }) => {
  await cifra.run("add", cifra.files.write("sales.csv", "region,amount\nNorth,1200.50\nSouth,700\n"));
  await cifra.run("python", "print('hello')");
  await window.getByRole("link", { name: "Python" }).click();
  await expect(window.getByText("hello", { exact: true })).toBeVisible();

  await window.getByText("Write Python").click();
  const editor = window.getByLabel("Python code");
  await editor.fill("1 / 0");
  await editor.press("Control+Enter");
  await expect(window.getByRole("alert")).toContainText("ZeroDivisionError");
  await editor.fill("sales.plot.bar(x='region', figsize=(5, 2))\nsales.amount.sum()");
  await editor.press("Control+Enter");
  await expect(window.getByRole("img", { name: "Figure 1" })).toHaveJSProperty("complete", true, { timeout: 30_000 });
  await expect(window.getByText("1,900.50").first()).toBeVisible();
  await snapshot(window, "python");
});
