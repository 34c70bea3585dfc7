import { expect } from "@playwright/test";
import { installedPath } from "../../src-main/installation.ts";
import { snapshot, test } from "./fixtures.ts";

test("a person is warned, adds a plugin, tries a tool, sees a fault and removes it", async ({ cifra, window }) => {
  await window.getByRole("link", { name: "Plugins" }).click();
  await window.getByLabel("Folder, package or git URL").fill(installedPath("examples/typescript"));
  await window.getByRole("button", { name: "Add plugin" }).click();
  await expect(window.getByRole("alert")).toContainText("code that runs with your rights");
  expect(await cifra.json("plugin", "list")).toEqual({ plugins: [] });
  await window.getByRole("button", { name: "I trust it" }).click();

  const plugin = window.getByRole("region", { name: "example_typescript", exact: true });
  await plugin.getByText("example_typescript_savings").click();
  for (const [name, value] of Object.entries({ deposit: "1000", rate: "10", years: "5" }))
    await plugin.getByLabel(name).fill(value);
  await window.keyboard.press("Enter");
  await expect(plugin.getByText("the balance is 1610.51")).toBeVisible();
  await expect(plugin.getByText("This leaves out tax and fees.")).toBeVisible();
  await expect(plugin.locator(".chart :is(svg, canvas)")).toBeVisible();
  await snapshot(window, "plugins");

  cifra.files.write("good.yaml", "engine: sql\ntool: {name: one, description: One, sql: SELECT 1}");
  cifra.files.write("bad.yaml", "engine: total");
  await cifra.run("plugin", "add", cifra.files.folder, "--name", "mine");
  await expect(window.getByText(/bad.yaml:1: There is no engine/)).toBeVisible();
  await plugin.getByRole("button", { name: "Remove" }).click();
  await expect(plugin).toBeHidden();
});
