import { expect } from "@playwright/test";
import { drop } from "./drop.ts";
import { snapshot, test } from "./fixtures.ts";

test("a dropped file gets a report, a flipped reading, an override and next month's rows", async ({
  cifra,
  window,
}) => {
  const rows = async (sql: string) => (await cifra.json("sql", sql)).rows;
  const january =
    "Ventas de enero\nzip;day;amount\n28001;15/01/2025;1.250\n28002;20/01/2025;2.500\nTotal;;3.750\nFuente: la tienda\n";
  await drop(window, window.getByRole("heading").first(), cifra.files.write("Sales.csv", january));
  await window.getByRole("link", { name: "See how it was read" }).click();
  await expect(window.getByRole("region", { name: "Assumed in “amount”" })).toBeVisible();
  await window.getByText("Import report").click();
  await expect(window.getByText("6: Fuente: la tienda")).toBeVisible();
  await snapshot(window, "import-report");

  await window
    .getByRole("region", { name: "Assumed in “amount”" })
    .getByRole("button", { name: "Read it the other way" })
    .click();
  await expect(window.getByRole("region", { name: "Confirmed for “amount”" })).toBeVisible();
  await window.getByRole("combobox", { name: "zip" }).selectOption("text");
  await window.getByRole("button", { name: "Read it this way" }).click();
  await expect.poll(() => rows("SELECT min(zip), sum(amount) FROM sales")).toEqual([["28001", "3.750"]]);

  const source = window.getByRole("heading", { name: "sales" });
  await drop(window, source, cifra.files.write("late.csv", "zip;day;amount\n28003;18/01/2025;1.000\n"));
  await window.getByRole("button", { name: "Add its rows" }).click();
  await expect(window.getByRole("alert")).toContainText("Sales.csv: 2025-01-15 to 2025-01-20");
  await snapshot(window, "next-file");
  await window.getByRole("button", { name: "Go on anyway" }).click();
  await expect(window.getByText("3 rows, 3 columns")).toBeVisible();

  await drop(
    window,
    window.getByRole("heading", { name: "Data" }),
    cifra.files.write("plan.csv", "item,Jan,Feb\nrent,5,6\n"),
  );
  await window.getByRole("button", { name: "Turn periods into rows" }).click();
  await expect(window.getByText("2 rows, 3 columns")).toBeVisible();
  await drop(window, window.getByRole("heading", { name: "Data" }), cifra.files.write("empty.csv", ""));
  await expect(window.getByRole("alert")).toContainText("empty.csv is empty");
});
