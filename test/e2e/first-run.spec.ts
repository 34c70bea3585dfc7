import { expect } from "@playwright/test";
import { sheetOf, workbookOf } from "../sources/support.ts";
import { drop } from "./drop.ts";
import { test } from "./fixtures.ts";
import { mark } from "./smartbook-steps.ts";
import { setLanguage } from "./tour.ts";

const shops = ["Norte", "Sur", "Centro"];
const sales = Array.from({ length: 24 }, (_, index) => [
  `${2024 + Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}-15`,
  shops[index % 3],
  1000 + index,
]);
const spreadsheet = () => workbookOf({ Ventas: sheetOf([["Fecha", "Tienda", "Importe"], ...sales]) });

test("dropping a spreadsheet and clicking a suggestion gives a chart, and every suggestion works", async ({
  cifra,
  window,
}) => {
  await window.getByRole("heading", { name: "Start with some data" }).waitFor();
  await setLanguage(window, "es");
  await drop(window, window.getByRole("heading"), cifra.files.write("Ventas.xlsx", spreadsheet()));
  const suggestions = window.locator(".suggestions").getByRole("button");
  await suggestions.filter({ hasText: "por mes" }).click();
  await expect(mark(window, "")).toBeVisible();
  await expect(window.getByText("24 filas").first()).toBeVisible();

  await window.keyboard.press("Control+n");
  await suggestions.first().waitFor();
  const questions = await suggestions.allTextContents();
  expect(questions.length).toBeGreaterThan(2);
  for (const question of questions) {
    await window.getByRole("button", { name: question, exact: true }).click();
    await expect(window.getByText("Ver el SQL")).toBeVisible();
    await window.keyboard.press("Control+n");
  }
});

test("a chosen file's first suggestion gives a chart, and a harder question leads to choosing a model", async ({
  cifra,
  window,
}) => {
  const files = [cifra.files.write("Ventas.xlsx", spreadsheet()), cifra.files.write("blank.csv", "")];
  await window.locator("input[type=file]").setInputFiles(files);
  await expect(window.getByRole("alert")).toContainText(/Cifra found no data there.*blank\.csv is empty/);
  await window.locator(".suggestions").getByRole("button").first().click();
  await expect(mark(window, "")).toBeVisible();

  await window.getByLabel("Ask a question about your data").fill("Which shop deserves a prize for friendliness?");
  await window.keyboard.press("Enter");
  await window.getByRole("link", { name: "Choose a model" }).click();
  await expect(window.getByLabel("Provider")).toHaveValue("none");
});

test("a page that fails to draw leaves the rest of the window working", async ({ window }) => {
  await window.getByRole("heading", { name: "Start with some data" }).waitFor();
  // The glossary names the months with this.
  await window.evaluate(() => Object.assign(Intl, { DateTimeFormat: undefined }));
  await window.evaluate(() => (location.hash = "/glossary"));
  await expect(window.getByRole("alert")).toContainText("This part of the window could not be shown");
  await window.getByRole("link", { name: "Plugins" }).click();
  await expect(window.getByRole("heading", { name: "Plugins", level: 1 })).toBeVisible();
});
