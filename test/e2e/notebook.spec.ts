import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { tool } from "../support/installed.ts";
import { salesCsv } from "../support/smartbooks.ts";
import { snapshot, test } from "./fixtures.ts";
import { addCell, mark, savedFile, tile } from "./smartbook-steps.ts";

test("the editor completes, autosaves, follows an input, undoes, and takes a question", async ({
  cifra,
  app,
  window,
}) => {
  test.slow();
  await cifra.run("add", cifra.files.write("sales.csv", salesCsv));
  await window.evaluate(() => (location.hash = "/smartbooks"));
  await window.getByRole("button", { name: "New Smartbook" }).click();
  await addCell(window, "Input");
  await tile(window, "input").getByRole("combobox", { name: "Column" }).selectOption("region");
  await addCell(
    window,
    "SQL",
    "SELECT product, sum(amount) AS sold FROM sales WHERE region = {{input}} GROUP BY 1 ORDER BY 1",
  );
  await expect(mark(window, "Coffee; Sold: 40")).toBeVisible();
  await window.keyboard.type(", prod");
  await window
    .getByRole("listbox")
    .getByRole("option", { name: /^product/ })
    .click();
  await expect(window.getByText("Out of date")).toBeVisible();
  await snapshot(window, "editor");
  await tile(window, "input").getByRole("combobox", { name: "Input" }).selectOption("South");
  await mark(window, "Coffee; Sold: 80").click();
  await window.getByLabel("Chart type").selectOption("waterfall");
  await expect(mark(window, "Total")).toHaveAttribute("aria-label", /100$/);
  const save = (format: string) =>
    savedFile(app, cifra.files.folder, () => window.getByRole("button", { name: format }).click());
  expect(readFileSync(await save("SVG"), "utf8")).toContain("Coffee");
  expect(readFileSync(await save("PNG"), "latin1")).toMatch(/^\x89PNG/);

  await window.getByRole("button", { name: "Options for query" }).click();
  await window.getByRole("menuitem", { name: "Delete" }).click();
  await expect(tile(window, "query")).toBeHidden();
  await window.getByRole("button", { name: "Undo" }).click();
  await expect(window.getByText("ORDER BY 1, product")).toBeVisible();

  await window.getByLabel("Ask a question about your data").fill("total amount");
  await window.keyboard.press("Enter");
  await window.getByRole("button", { name: "Add to the Smartbook" }).click();
  await expect(window.locator(".notebook-cell").getByRole("definition")).toHaveText("310");

  await window.getByRole("button", { name: "More", exact: true }).click();
  await window.getByRole("menuitem", { name: "Schedule" }).click();
  await window.getByLabel("Alert me when").selectOption({ index: 1 });
  await window.getByLabel("Threshold").fill("100");
  await window.getByRole("button", { name: "Save schedule" }).click();
  await expect(window.getByText(/Next refresh: .* 8:00/)).toBeVisible();
  await snapshot(window, "schedule");
});

test("the grid reaches every row of a result taller than any element, and sorts, searches, copies and saves", async ({
  cifra,
  app,
  window,
}) => {
  test.slow();
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread", { title: "Tall" });
  const sql = `SELECT 'row ' || i AS label, [NULL, '', '  ', '=1+1'][i + 1] AS odd, if(i = 0, 'nan'::DOUBLE, 1) AS n,
    9007199254740993 + i AS id FROM range(1500000) t(i)`;
  await tool(client, "run_sql", { thread_uuid, sql });
  await window.evaluate((uuid) => (location.hash = `/thread/${uuid}`), thread_uuid);
  const cell = (name: string) => window.getByRole("cell", { name, exact: true }).first();
  for (const look of ["null", "“”", "··", "NaN", "9007199254740993"]) await expect(cell(look)).toBeVisible();
  await snapshot(window, "grid");

  await cell("=1+1").click();
  await window.keyboard.press("Control+Shift+ArrowRight");
  await window.keyboard.press("Control+c");
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe("'=1+1\t1\t9007199254740996");

  await window.locator(".grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(cell("row 1499999")).toBeInViewport();
  await cell("row 1499995").hover();
  await window.mouse.wheel(0, -28 * 20);
  await expect(cell("row 1499975")).toBeInViewport();

  await window.getByRole("button", { name: "id", exact: true }).dblclick();
  await expect(window.getByRole("row").nth(1)).toContainText("row 1499999");
  await window.getByLabel("Search rows").fill("ROW 123456");
  await expect(window.getByText("11 of 1,500,000 rows")).toBeVisible();
  const csv = await savedFile(app, cifra.files.folder, () => window.getByRole("button", { name: "CSV" }).click());
  expect(readFileSync(csv, "utf8").split("\n").slice(0, 2)).toEqual([
    "\uFEFFlabel,odd,n,id",
    "row 1234569,,1.0,9007199255975562",
  ]);
});
