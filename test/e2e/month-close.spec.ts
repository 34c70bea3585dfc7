import { expect } from "@playwright/test";
import { sheetOf, workbookOf } from "../sources/support.ts";
import { drop } from "./drop.ts";
import { snapshot, test } from "./fixtures.ts";
import { addCell, mark, tile } from "./smartbook-steps.ts";

const month = (number: number) => ({ t: "n", v: [45658, 45689][number - 1], z: "yyyy-mm-dd" });
const budget = [
  ["Budget 2025"],
  [],
  ["Month", "Department", "Budget"],
  [month(1), "Sales", 1000],
  [month(1), "Operations", 2000],
  [month(2), "Sales", 1100],
  [month(2), "Operations", 2100],
  [month(2), "Legal", 300],
];
const january =
  "Date,Department,Amount\n2025-01-10,Sales,400.50\n2025-01-31,Sales,700.00\n2025-01-15,Operations,1800.25\n";
const february = "Date,Department,Amount\n2025-02-03,Sales,900.00\n2025-02-28,Operations,2450.75\n";

// The month being closed is the last one that has actuals.
const variance = `WITH closing AS (SELECT date_trunc('month', max(Date)) AS month FROM actuals),
spent AS (SELECT Department, sum(Amount) AS actual FROM actuals WHERE Date >= (FROM closing) GROUP BY 1),
planned AS (SELECT Department, sum(Budget) AS budget FROM budget WHERE Month = (FROM closing) GROUP BY 1)
SELECT Department, coalesce(actual, 0) - budget AS variance FROM planned FULL JOIN spent USING (Department) ORDER BY 1`;

test("a budget and actuals become a variance dashboard, which follows next month's file", async ({ cifra, window }) => {
  test.slow();
  await cifra.run("add", cifra.files.write("budget.xlsx", workbookOf({ Budget: sheetOf(budget) })));
  await cifra.run("add", cifra.files.write("january.csv", january), "--name", "actuals");
  await window.evaluate(() => (location.hash = "/smartbooks"));
  await window.getByRole("button", { name: "New Smartbook" }).click();

  await addCell(window, "SQL", variance);
  await expect(window.getByRole("cell", { name: "-199.75" })).toBeVisible();
  await window.getByLabel("Name of query").fill("variance");
  await window.keyboard.press("Enter");
  await expect(tile(window, "variance")).toBeVisible();
  await addCell(window, "Headline figure");
  await expect(tile(window, "figure").getByRole("definition")).toHaveText("-99.25");
  await addCell(window, "Pivot");
  const pivot = tile(window, "pivot");
  await pivot.getByRole("combobox", { name: "From" }).selectOption("actuals");
  await pivot.getByRole("combobox", { name: "Columns" }).selectOption("Department");
  await expect(pivot.getByRole("cell", { name: "2,900.75" })).toBeVisible();
  await addCell(window, "Text", "The month closed **{{figure}}** from budget.");
  await expect(window.getByText("The month closed -99.25 from budget.")).toBeVisible();
  await snapshot(window, "close-notebook");

  const board = window.getByRole("link", { name: "Dashboard" });
  await board.click();
  await expect(mark(tile(window, "Variance"), "Sales; Variance: 100.50")).toBeVisible();
  const address = await window.evaluate(() => location.hash);
  await window.getByRole("link", { name: "Data", exact: true }).click();
  await drop(window, window.getByRole("heading", { name: "actuals" }), cifra.files.write("february.csv", february));
  await window.getByRole("button", { name: "Add its rows" }).click();
  await expect(window.getByText("5 rows, 3 columns").first()).toBeVisible();
  await expect.poll(async () => (await cifra.json("sql", "SELECT count(*) FROM actuals")).rows).toEqual([[5]]);

  await window.evaluate((hash) => (location.hash = hash), address);
  await expect(tile(window, "Figure").getByRole("definition")).toHaveText("-149.25");
  await expect(window.getByText("The month closed -149.25 from budget.")).toBeVisible();
  await expect(tile(window, "Pivot").getByRole("cell", { name: "3,350.75" })).toBeVisible();
  for (const step of ["Legal; Variance: -300.00", "Operations; Variance: 350.75", "Sales; Variance: -200.00"]) {
    await expect(mark(tile(window, "Variance"), step)).toBeVisible();
  }
  await snapshot(window, "close-dashboard");
  await mark(tile(window, "Variance"), "Legal").click();
  await expect(tile(window, "Figure").getByRole("definition")).toHaveText("-300.00");
});
