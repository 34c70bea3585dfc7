import { expect } from "@playwright/test";
import { snapshot, test } from "./fixtures.ts";

test("browses profiles, edits the glossary, and moves it through a file", async ({ cifra, window }) => {
  await cifra.run("sample");
  await window.getByRole("link", { name: "Catalog" }).click();
  await window.getByLabel("Search the data").fill("sao paolo");
  await window.getByRole("link", { name: /customers.*São Paulo/ }).click();
  await window.getByText("segment", { exact: true }).click();
  await expect(window.getByRole("row", { name: /^Small business \d+/ })).toBeVisible();
  await window.getByRole("button", { name: "Describe the column" }).click();
  await window.keyboard.type("Size of the company");
  await window.keyboard.press("Enter");
  await expect(window.locator("summary", { hasText: "Size of the company" })).toBeVisible();

  await window.getByLabel("Search the data").fill("");
  await window.getByRole("link", { name: "order_lines" }).click();
  await window.getByText("quantity", { exact: true }).click();
  await snapshot(window, "catalog-columns");
  await window.getByRole("tab", { name: "Rows" }).click();
  await expect(window.getByRole("columnheader", { name: "order_line_id" })).toBeVisible();
  await window.getByRole("tab", { name: "Joins" }).click();
  await expect(window.getByText("Found from the names · 100% of rows match")).toHaveCount(2);
  await window.getByRole("button", { name: "Do not use" }).first().click();
  await expect(window.getByText("many to one")).toHaveCount(1);
  await window.getByRole("button", { name: "Add a join" }).click();
  await window.getByLabel("This table's column").selectOption("order_id");
  await window.getByLabel("Points to the table").selectOption("orders");
  await expect(window.getByLabel("By its column")).toHaveValue("order_id");
  await snapshot(window, "catalog-joins");
  await window.getByRole("button", { name: "Save" }).click();
  await expect(window.getByText("Added by you · 100% of rows match")).toBeVisible();

  await window.getByRole("tab", { name: "Definitions" }).click();
  await window.getByRole("button", { name: "Add a metric" }).click();
  await window.getByLabel("Name", { exact: true }).fill("units");
  await window.getByLabel("Formula").fill("sum(quantty)");
  await window.keyboard.press("Enter");
  await expect(window.getByRole("alert")).toContainText('"quantty" not found');
  await snapshot(window, "catalog-definitions");
  await window.getByLabel("Formula").fill("sum(quantity)");
  await window.keyboard.press("Enter");
  await expect(window.getByText("= sum(quantity)")).toBeVisible();

  await window.getByRole("link", { name: "Glossary" }).click();
  await window.getByLabel("The fiscal year starts in").selectOption("April");
  await window.getByRole("button", { name: "Save" }).click();
  await expect(window.getByText("Saved", { exact: true })).toBeVisible();
  const { stdout: yaml } = await cifra.run("glossary", "export");
  expect(yaml).toContain("fiscal_year_start_month: 4");
  const buffer = Buffer.from(yaml.replace("sum(quantity)", "max(quantity)"));
  await window
    .locator("input[type=file]")
    .setInputFiles({ name: "glossary.yaml", mimeType: "application/yaml", buffer });
  await expect(window.getByText("= max(quantity)")).toBeVisible();
  await window.emulateMedia({ colorScheme: "dark" });
  await snapshot(window, "glossary");
});
