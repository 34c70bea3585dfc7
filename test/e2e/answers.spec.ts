import { expect } from "@playwright/test";
import { snapshot, test } from "./fixtures.ts";

test("a figure leads to its place in the result, and an answer can be confirmed or corrected", async ({
  cifra,
  window,
}) => {
  await cifra.run("add", cifra.files.write("sales.csv", "region,amount\nNorth,1200.50\nSouth,7\nNorth,300\n"));
  const ask = async (question: string) => {
    await window.getByLabel("Ask a question about your data").fill(question);
    await window.keyboard.press("Enter");
  };
  await ask("Which region has the highest amount?");
  await window.getByRole("button", { name: "1,500.50" }).click();
  await expect(window.locator("[aria-current=true]")).toHaveText("1,500.50");

  await window.getByRole("button", { name: "Correct it" }).click();
  await window.locator("textarea.correction").fill("SELECT region, amount FROM sales ORDER BY amount DESC LIMIT 1");
  await snapshot(window, "correction");
  await window.getByRole("button", { name: "Run and remember" }).click();
  await expect(window.getByText("Confirmed", { exact: true })).toBeVisible();
  await ask("Which region has the highest amount?");
  await expect(window.getByText(/1,200.50.*the query that you confirmed/)).toBeVisible();
});
