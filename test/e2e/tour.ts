import { expect, type Page } from "@playwright/test";
import { randomUUID } from "node:crypto";
import path from "node:path";
import type { Settings } from "../../src-main/shared/settings.ts";
import { type installedCifra, tool } from "../support/installed.ts";
import { addCell, mark } from "./smartbook-steps.ts";

type Cifra = ReturnType<typeof installedCifra>;

/** Walks through every screen and main dialog, first empty and then filled. `visit` must leave the window in English. */
export async function tour(cifra: Cifra, window: Page, visit: (name: string) => Promise<void>): Promise<void> {
  const go = (route: string) => window.evaluate((hash) => (location.hash = hash), route);
  const press = (name: string) => window.getByRole("button", { name, exact: true }).first().click();
  const choose = (name: string) => window.getByRole("menuitem", { name }).click();
  const text = (words: string | RegExp) => window.getByText(words).first();
  async function stop(name: string, sign = window.locator("main h1")) {
    await sign.waitFor();
    await expect(window.locator(".skeleton, [aria-busy=true]")).toHaveCount(0);
    await visit(name);
  }
  async function overlay(name: string, sign = window.getByRole("dialog")) {
    await stop(name, sign);
    await window.keyboard.press("Escape");
    await expect(window.locator(".overlay, .popover")).toHaveCount(0);
  }
  async function ask(question: string) {
    await window.getByLabel("Ask a question about your data").fill(question);
    await window.keyboard.press("Enter");
  }

  await stop("first-run");
  await press("Connect a database");
  await overlay("connect-database");
  for (const [page, title] of Object.entries({
    smartbooks: "Smartbooks",
    catalog: "Catalog",
    plugins: "Plugins",
    sources: "Data",
  })) {
    await go(`/${page}`);
    await stop(`empty-${page}`, window.getByRole("heading", { name: title, level: 1 }));
  }
  await window.getByLabel("Full path of a file").fill(cifra.files.write("empty.csv", ""));
  await press("Add");
  await stop("failed-file", window.getByRole("alert"));
  await go(`/thread/${randomUUID()}`);
  await stop("missing-thread", text("no longer here"));

  await cifra.run("sample");
  await go("/new");
  await stop("home", window.locator(".suggestions button").first());
  await ask("revenue by month");
  await mark(window, "").waitFor();
  await ask("revenue by category");
  await stop("thread", mark(window, "Kitchen"));
  await window.getByRole("button", { name: "Edit chart" }).last().click();
  await stop("chart-editor");
  await ask("will it rain on the warehouse tomorrow?");
  await stop("passed-on", text("Choose a model"));
  await window.getByLabel("Ask a question about your data").pressSequentially("reve");
  await overlay("completion", window.getByRole("listbox"));
  await window.keyboard.press("Control+k");
  await overlay("palette");

  await press("Save to Smartbook");
  await window.getByRole("link", { name: "Open Smartbook" }).click();
  await stop("notebook", window.locator(".smartbook .role-mark").first());
  await press("More");
  await stop("menu", window.getByRole("menu"));
  await choose("Schedule");
  await overlay("schedule");
  await press("More");
  await choose("Version history");
  await overlay("history");
  await window.getByRole("link", { name: "Dashboard" }).click();
  await stop("dashboard", window.locator(".tile .role-mark").first());
  await press("Channel: All");
  await overlay("filter");
  await press("Share");
  await window.getByLabel("Format").selectOption("xlsx");
  await overlay("share", window.getByRole("button", { name: "Save file", disabled: false }));
  await window.getByRole("link", { name: "Notebook" }).click();
  await addCell(window, "SQL", "SELECT totl FROM orders;");
  await stop("failed-cell", window.getByRole("alert"));
  await go("/smartbooks");
  await stop("smartbooks", text(/^Edited/));

  await cifra.run("add", cifra.files.write("Ventas.csv", "Enero\nday;amount\n15/01/2025;1.250\n20/01/2025;2.500\n"));
  await go("/sources");
  await text("Import report").click();
  await stop("sources");
  await go("/catalog");
  await window.getByRole("link", { name: "order_lines" }).click();
  await window.getByText("quantity", { exact: true }).click();
  await stop("catalog-columns");
  for (const [name, sign] of Object.entries({
    Rows: "order_line_id",
    Joins: "rows match",
    Definitions: "Add a metric",
  })) {
    await window.getByRole("tab", { name }).click();
    await stop(`catalog-${name.toLowerCase()}`, text(sign));
  }
  await go("/glossary");
  await stop("glossary", window.getByRole("heading", { name: "Glossary", level: 1 }));
  const plugin = cifra.files.write("one.yaml", "engine: sql\ntool: {name: one, description: Gives one, sql: SELECT 1}");
  await cifra.run("plugin", "add", path.dirname(plugin), "--name", "mine");
  await go("/plugins");
  await text("mine_one").click();
  await stop("plugins");
  await go("/settings");
  await window.getByLabel("Provider").selectOption("compatible");
  await stop("settings");

  const agent = await cifra.connect();
  await tool(agent, "run_sql", { sql: "SELECT count(*) FROM orders" });
  await tool(agent, "run_sql", { sql: "FROM missing" });
  await go("/agents");
  await stop("agents", window.getByRole("table"));
  await window.getByRole("table").scrollIntoViewIfNeeded();
  await stop("activity");
  await go(`/thread/${(await tool(agent, "create_thread")).thread_uuid}`);
  await stop("empty-thread", text("Nothing has been asked"));
  const adding = tool(agent, "add_source", { path: cifra.files.write("staff.csv", "a\n1\n") });
  await expect(window.getByRole("button", { name: "Allow" })).toBeEnabled();
  await overlay("consent", window.getByRole("alertdialog"));
  await adding;
}

export async function setLanguage(window: Page, language: Settings["language"]): Promise<void> {
  const body = JSON.stringify({ language });
  await window.evaluate(async (request) => (await fetch("/api/operations/update_settings", request)).text(), {
    method: "POST",
    body,
  });
  await window.locator(`html[lang^=${language}]`).waitFor();
}
