import { expect } from "@playwright/test";
import { tool } from "../support/installed.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { launchApp, snapshot, test } from "./fixtures.ts";

test("the window follows an agent's question, table and save", async ({ cifra, window }) => {
  await window.getByRole("button", { name: "Open the sample shop" }).click();
  await expect(window.getByRole("heading", { name: "What would you like to know?" })).toBeVisible();
  const client = await cifra.connect("http");
  const { thread_uuid } = await tool(client, "create_thread", { title: "Best customers" });
  await window.getByRole("link", { name: "Best customers" }).click();
  const request = await tool(client, "submit_chat", {
    thread_uuid,
    message: "Show top 10 customers by revenue in Q4 2024",
  });
  await expect(window.getByText("Run the query")).toBeVisible();
  await expect(window.getByRole("row")).toHaveCount(11);
  await expect(window.getByRole("cell", { name: request.cells[0].rows[9][0] })).toBeVisible();
  await window.getByText("Show the SQL").click();
  await expect(window.getByText("LIMIT 10")).toBeVisible();
  await snapshot(window, "main-job");

  expect((await tool(client, "save_to_smartbook", { thread_uuid })).url).toMatch(/^cifra:\/\/smartbook\//);
  await window.getByRole("link", { name: "Open Smartbook" }).click();
  await expect(window.getByRole("row")).toHaveCount(11);
});

test("a person adds a file, chooses a model, and sees its steps as they happen", async ({ cifra, window }) => {
  const { promise: held, resolve: release } = Promise.withResolvers<{ text: string }>();
  const model = await scriptedModel([
    { tool: "run_sql", input: { sql: "SELECT sum(amount) AS total FROM sales", name: "sum" } },
    () => held,
  ]);
  await window
    .locator("input[type=file]")
    .setInputFiles(cifra.files.write("sales.csv", "amount\n12345678901234567.89\n"));
  await window.getByRole("link", { name: "Settings" }).click();
  await window.getByLabel("Provider").selectOption("compatible");
  await window.getByLabel("Model name").fill("scripted");
  await window.getByLabel("Server address").fill(model.url);
  await window.getByLabel("API key").fill("kept-in-keychain");
  await window.getByRole("button", { name: "Use this model" }).click();
  await expect(window.getByText("Saved.")).toBeVisible();
  await snapshot(window, "settings");

  await window.getByRole("link", { name: "New question" }).click();
  await window.getByLabel("Ask a question about your data").fill("How are we doing?");
  await window.keyboard.press("Enter");
  await expect(window.getByRole("cell", { name: "12,345,678,901,234,567.89" })).toBeVisible();
  await expect(window.getByRole("button", { name: "Stop" })).toBeVisible();
  release({ text: "Sales are {{sum[0].total}}." });
  await expect(window.getByText("Sales are 12,345,678,901,234,567.89.")).toBeVisible();
  expect(model.headers[0]?.authorization).toBe("Bearer kept-in-keychain");
  model.close();
});

test("the grid scrolls to the end of a large result", async ({ cifra, window }) => {
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread", { title: "Large" });
  await tool(client, "run_sql", { thread_uuid, sql: "SELECT 'row ' || i AS label FROM range(100000) t(i)" });
  await window.getByRole("link", { name: "Large" }).click();
  await window.locator(".grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(window.getByRole("cell", { name: "row 99999" })).toBeVisible();
  expect(await window.getByRole("row").count()).toBeLessThan(50);
});

test("a token is shown once", async ({ window }) => {
  await window.getByRole("link", { name: "Agents" }).click();
  await window.getByLabel("Application name").fill("notebook");
  await window.getByRole("button", { name: "Create token" }).click();
  await expect(window.getByText(/cifra_[\w-]{43}/)).toBeVisible();
  await window.reload();
  await expect(window.getByRole("heading", { name: "notebook" })).toBeVisible();
  await expect(window.getByText(/cifra_[\w-]{43}/)).toHaveCount(0);
});

test("the app takes over from a headless owner, shows when it is busy, and serves on with its window closed", async ({
  cifra,
}) => {
  const model = await scriptedModel(["stall"]);
  Object.assign(cifra.env, model.env);
  await cifra.run("sample");
  const client = await cifra.connect();
  const app = await launchApp(cifra);
  await (await app.firstWindow()).close();
  expect(cifra.runtime().pid).toBe(app.process().pid);

  // A tray cannot be read back, so the test notes what it is told to show.
  await app.evaluate(({ Tray }) => void (Tray.prototype.setToolTip = (text) => void process.stdout.write(`${text}\n`)));
  let lastTip = "";
  app.process().stdout?.on("data", (text) => (lastTip = String(text)));
  const trayTip = () => lastTip;
  const { thread_uuid } = await tool(client, "create_thread");
  const { request_uuid } = await tool(client, "submit_chat", {
    thread_uuid,
    message: "Why is that so?",
    wait_seconds: 0,
  });
  await expect.poll(trayTip).toContain("Working");
  await tool(client, "cancel_chat", { request_uuid });
  await expect.poll(trayTip).toContain("Idle");

  const slow = Array.from({ length: 6 }, () =>
    tool(client, "run_sql", { sql: "SELECT sleep_ms(3000)" }).then(() => "slow"),
  );
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(await Promise.race([...slow, tool(client, "run_sql", { sql: "SELECT 1" }).then(() => "quick")])).toBe("quick");
  await Promise.all(slow);
  model.close();
  await app.close();
});
