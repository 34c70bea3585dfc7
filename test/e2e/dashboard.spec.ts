import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../support/chromium.ts";
import { tool } from "../support/installed.ts";
import { snapshot, test } from "./fixtures.ts";
import { mark, savedFile, tile } from "./smartbook-steps.ts";

const money = (value: string) => Number(value).toLocaleString("en", { minimumFractionDigits: 2 });
const revenueWhere = (condition: string) =>
  `SELECT sum(revenue) FROM order_lines JOIN orders USING (order_id) JOIN customers USING (customer_id) JOIN products USING (product_id) WHERE ${condition}`;

async function withChromium(work: (page: Page, requests: string[]) => Promise<void>): Promise<void> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
    const [errors, requests]: [unknown[], string[]] = [[], []];
    page.on("pageerror", (error) => errors.push(error)).on("request", (request) => requests.push(request.url()));
    await work(page, requests);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
}

test("a person with no SQL builds, filters, publishes and exports a dashboard", async ({ cifra, app, window }) => {
  test.slow();
  await cifra.run("sample");
  const client = await cifra.connect();
  const revenue = async (condition: string) =>
    money((await tool(client, "run_sql", { sql: revenueWhere(condition) })).rows[0][0]);
  const questions = [
    "revenue by month",
    "revenue by category",
    "revenue by region",
    "revenue by channel",
    "top 10 customers by revenue",
    "total revenue",
  ];
  for (const [index, question] of questions.entries()) {
    await window.getByLabel("Ask a question about your data").fill(question);
    await window.keyboard.press("Enter");
    await expect(window.getByRole("button", { name: "Edit chart" })).toHaveCount(index + 1);
  }
  await snapshot(window, "thread-charts");
  await window.getByRole("button", { name: "Save to Smartbook" }).click();
  await window.getByRole("link", { name: "Open Smartbook" }).click();
  await window.getByLabel("Smartbook title").fill("Shop revenue");
  await window.keyboard.press("Enter");
  await expect(mark(window, "")).toBeVisible();
  await snapshot(window, "notebook");
  await window.getByRole("link", { name: "Dashboard" }).click();

  const total = (page: Page): Locator => tile(page, "Total revenue").getByRole("definition");
  await expect(total(window)).toHaveText(await revenue("true"));
  await expect(mark(tile(window, "Revenue by category"), "Kitchen")).toBeVisible();
  await snapshot(window, "dashboard");
  await window.getByRole("button", { name: "Region: All" }).click();
  await window.getByRole("checkbox", { name: "Europe" }).check();
  await window.keyboard.press("Escape");
  await mark(tile(window, "Revenue by category"), "Kitchen").click();
  await expect(total(window)).toHaveText(await revenue("region = 'Europe' AND category = 'Kitchen'"));
  await snapshot(window, "dashboard-filtered");
  await window.getByRole("button", { name: "See the rows" }).click();
  await expect(
    window
      .getByRole("dialog")
      .getByRole("cell", { name: "Kitchen" })
      .or(window.getByRole("dialog").getByRole("columnheader", { name: "quantity" }))
      .first(),
  ).toBeVisible();
  await snapshot(window, "drill-down");
  await window.keyboard.press("Escape");

  await window.getByRole("button", { name: "Options for Revenue by channel" }).click();
  await window.getByRole("menuitem", { name: "Show as a table" }).click();
  await expect(tile(window, "Revenue by channel").getByRole("row")).toHaveCount(4);
  await tile(window, "Revenue by region").getByRole("heading").dragTo(tile(window, "Revenue by month"));
  await expect(window.locator(".tile h2").nth(1)).toHaveText("Revenue by region");

  await window.getByRole("button", { name: "Share" }).click();
  await window.getByLabel("Filter combinations").selectOption("50");
  await expect(window.getByText(/It holds the figures for 50 of/)).toBeVisible({ timeout: 60_000 });
  await expect(window.getByText("It holds no detail rows.")).toBeVisible();
  await window.getByRole("button", { name: "Publish", exact: true }).click();
  const address = await window.getByLabel("Dashboard address").inputValue();
  await snapshot(window, "share");
  const page = await savedFile(app, cifra.files.folder, () =>
    window.getByRole("button", { name: "Save file" }).click(),
  );
  expect(statSync(page).size).toBeLessThan(2_000_000);

  await window.getByLabel("Format").selectOption("pdf");
  await expect(window.getByText(/shop_revenue\.pdf/)).toBeVisible({ timeout: 60_000 });
  const pdf = await savedFile(app, cifra.files.folder, () => window.getByRole("button", { name: "Save file" }).click());
  expect(readFileSync(pdf, "latin1")).toMatch(/^%PDF-[^]*\/Title \(Shop revenue\)/);

  await withChromium(async (browser, requests) => {
    await browser.goto(address);
    await mark(tile(browser, "Revenue by region"), "Europe").click();
    await expect(total(browser)).toHaveText(await revenue("region = 'Europe'"));

    const [store, furniture] = [await revenue("channel = 'Store'"), await revenue("category = 'Furniture'")];
    await cifra.run("source", "remove", "shop");
    requests.length = 0;
    await browser.context().setOffline(true);
    await browser.goto(pathToFileURL(page).href);
    await expect(browser.getByText(/Sample shop, as of/)).toBeVisible();
    await browser.getByRole("combobox", { name: "Channel" }).selectOption("Store");
    await expect(total(browser)).toHaveText(store);
    await browser.getByRole("button", { name: "Clear filters" }).click();
    await mark(tile(browser, "Revenue by category"), "Furniture").click();
    await expect(total(browser)).toHaveText(furniture);
    await snapshot(browser, "exported");
    expect(requests).toEqual([pathToFileURL(page).href]);
  });
});

test("text from the data stays text in the window and in an export", async ({ cifra, window }) => {
  const hostile = "<img src=x onerror=document.title=1></script>";
  const client = await cifra.connect();
  await cifra.run("add", cifra.files.write("notes.csv", `label,n\n${hostile},1\n=cmd|' /C calc'!A0,2\n`));
  const cells = [
    { name: "drawn", kind: "sql", code: "SELECT label, sum(n) AS n FROM notes GROUP BY 1 ORDER BY 2" },
    { name: "listed", kind: "sql", code: "FROM drawn", tile: { show: "table" } },
    { name: "note", kind: "markdown", code: `First: {{drawn.label}} ![logo](picture.png) ${hostile}` },
  ];
  const file = cifra.files.write("book.yaml", JSON.stringify({ cifra_smartbook: 1, title: hostile, cells }));
  const { smartbook_uuid } = await cifra.json("smartbook", "import", file);
  expect((await tool(client, "run_smartbook", { smartbook_uuid })).status).toBe("completed");

  async function check(page: Page): Promise<void> {
    await expect(page.getByRole("cell", { name: hostile })).toBeVisible();
    await expect(page.getByText(`First: ${hostile} logo ${hostile}`)).toBeVisible();
    await mark(page, "onerror").hover();
    await expect(page.locator(".plot-tip")).toContainText(hostile);
    await expect(page.locator(".dashboard img")).toHaveCount(0);
  }
  await window.evaluate((uuid) => (location.hash = `/smartbook/${uuid}/dashboard`), smartbook_uuid);
  await check(window);
  const page = `${cifra.files.folder}/page.html`;
  expect((await cifra.run("export", smartbook_uuid, page)).stdout).toContain("0 detail rows");
  await withChromium(async (browser) => {
    await browser.goto(pathToFileURL(page).href);
    await check(browser);
    await expect(browser).toHaveTitle(hostile);
  });
});
