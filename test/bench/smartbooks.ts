// The Smartbook targets, through the window in Chromium: `npm run bench -- smartbooks [filters|grid|notebook|export]`.
import { DuckDBInstance } from "@duckdb/node-api";
import type { Page } from "@playwright/test";
import { statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../support/chromium.ts";
import { cpuMs, installedCifra, tool } from "../support/installed.ts";
import { writeParquet } from "../support/parquet.ts";
import { median, reportLimit, reportRatio, timed } from "./measure.ts";

const rowCount = Number(process.env.ROWS ?? 10_000_000);
const wanted = process.argv.slice(2).filter((name) => name !== "smartbooks");
const cifra = installedCifra();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1400, height: 1200 } });

const pick = (column: string, count: number, salt: number) =>
  `'${column} ' || (10 + hash(i * 8 + ${salt}) % ${count}) AS ${column}`;
const sales = `SELECT DATE '2022-01-01' + (hash(i * 8) % 1096)::INT AS day, ${pick("region", 8, 1)}, ${pick("channel", 5, 2)},
  ${pick("category", 12, 3)}, ${pick("segment", 6, 4)}, ${pick("store", 20, 5)}, (hash(i * 8 + 6) % 50000 / 100)::DECIMAL(9, 2) AS amount FROM range(${rowCount}) t(i)`;
const charts: Record<string, [key: string, measure: string]> = {
  month: ["date_trunc('month', day)::DATE", "sum(amount)"],
  region: ["region", "sum(amount)"],
  channel: ["channel", "count(*)"],
  category: ["category", "avg(amount)"],
  segment: ["segment", "sum(amount)"],
  store: ["store", "sum(amount)"],
};
const chartSql = (name: string, where = "") =>
  `SELECT ${charts[name]?.[0]} AS ${name}, ${charts[name]?.[1]} AS figure FROM sales ${where} GROUP BY 1 ORDER BY 1`;

async function open(route: string): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), route);
}

async function imported(cells: object[]): Promise<string> {
  const file = cifra.files.write("book.yaml", JSON.stringify({ cifra_smartbook: 1, title: "Bench", cells }));
  return (await cifra.json("smartbook", "import", file)).smartbook_uuid;
}

/** A person looks at the figures before the next click. Returns how long the owner went on working meanwhile. */
async function untilIdle(): Promise<number> {
  const { pid } = cifra.runtime();
  let pauses = -1;
  for (let before = -100; cpuMs(pid) - before > 20; pauses++) {
    before = cpuMs(pid);
    await sleep(150);
  }
  return pauses * 150;
}

/** From a click on one chart's mark until the frame in which all the others have changed. */
function clickToRepaint(tile: string, place: number): Promise<number> {
  return page.evaluate(
    async ([name, index]) => {
      const own = document.querySelector(`.tile[aria-label="${name}"]`);
      const changes = [...document.querySelectorAll(".tile")]
        .filter((other) => other !== own)
        .map(
          (other) =>
            new Promise((resolve) =>
              new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(other, {
                subtree: true,
                attributeFilter: ["d"],
              }),
            ),
        );
      const startedAt = performance.now();
      own
        ?.querySelectorAll(".role-mark [role=graphics-symbol]")
        [index]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      await Promise.all(changes);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - startedAt;
    },
    [tile, place] as const,
  );
}

async function filters(): Promise<void> {
  const file = await writeParquet(cifra.files.folder, "sales", sales);
  await cifra.run("add", file);
  const bare = await (await DuckDBInstance.create(path.join(cifra.files.folder, "bare.duckdb"))).connect();
  await bare.run(`CREATE TABLE sales AS FROM '${file}'; CHECKPOINT`);
  const names = Object.keys(charts);
  await open(
    `/smartbook/${await imported(names.map((name) => ({ name: `by_${name}`, title: name, kind: "sql", code: chartSql(name) })))}/dashboard`,
  );
  await page.locator(".plot[aria-busy=false]").nth(5).waitFor({ timeout: 120_000 });

  const samples = { first: [] as number[], bare: [] as number[], further: [] as number[], preparing: [] as number[] };
  for (const name of names) {
    const where =
      name === "month" ? "WHERE day >= '2022-01-01' AND day < '2022-02-01'" : `WHERE ${name} = '${name} 10'`;
    const runBare = async () => {
      for (const other of names) if (other !== name) await bare.runAndReadAll(chartSql(other, where));
    };
    await untilIdle();
    await runBare();
    samples.bare.push(await timed(runBare));
    samples.first.push(await clickToRepaint(name, 0));
    samples.preparing.push(await untilIdle());
    for (const place of [1, 2, 3, 4]) samples.further.push(await clickToRepaint(name, place));
    await page.getByRole("button", { name: "Clear filters" }).click();
  }
  reportRatio(
    "First filter to repaint, against its queries run bare",
    [median(samples.first), median(samples.bare)],
    1.5,
  );
  reportRatio("Further cross-filtering, against the first", [median(samples.further), median(samples.first)], 0.2);
  console.log(`Between the two, the owner prepared partial figures for about ${median(samples.preparing)} ms`);
  bare.closeSync();
}

/** The longest task on the page's main thread during `work`, and how much its heap grew between the work's two halves. */
async function watch(name: string, work: (half: number) => Promise<void>): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const heapMib = async () => {
    await sleep(3100);
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  };
  const tasks: { dur: number; tdur: number }[] = [];
  const heaps = [];
  for (const half of [0, 1]) {
    await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
    await work(half);
    const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: any[] };
    const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
    tasks.push(...traceEvents.filter((event) => main.has(event.tid) && event.name.endsWith("RunTask") && event.dur));
    heaps.push((await heapMib()).toFixed(1));
  }
  const longest = (field: "dur" | "tdur") => tasks.reduce((most, task) => Math.max(most, task[field] || 0), 0) / 1000;
  reportLimit(`${name}: longest of ${tasks.length} main-thread tasks`, longest("dur"), 50, "ms");
  console.log(
    `  The most processor time in one task was ${longest("tdur").toFixed(1)} ms. Heap after each half: ${heaps.join(" and ")} MiB`,
  );
}

function scrollThrough(target: Page, selector: string, steps: number): Promise<void> {
  return target.locator(selector).evaluate(async (element, count) => {
    for (let step = 0; step <= count; step++) {
      element.scrollTo(0, (element.scrollHeight * step) / count);
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }, steps);
}

async function grid(): Promise<void> {
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread", {});
  await tool(client, "run_sql", {
    thread_uuid,
    sql: `SELECT i AS id, hash(i) % 100000 / 100 AS amount, 'item ' || i % 977 AS item FROM range(${rowCount}) t(i)`,
  });
  await open(`/thread/${thread_uuid}`);
  const loaded = () => page.locator(".grid[aria-busy=false] td").first().waitFor({ timeout: 120_000 });
  await loaded();
  await page.locator(".plot[aria-busy=false]").waitFor({ timeout: 120_000 });
  await watch(`Scrolling and sorting ${rowCount.toLocaleString("en")} rows`, async (half) => {
    await scrollThrough(page, ".grid", 40);
    await loaded();
    if (half === 1) return;
    const sortMs = await timed(() => page.getByRole("button", { name: "amount", exact: true }).click().then(loaded));
    console.log(`The first rows of a sort took ${sortMs.toFixed(0)} ms`);
  });
}

async function notebook(): Promise<void> {
  const cells = Array.from({ length: 200 }, (_, index) => {
    const [name, base] = [`cell_${index}`, `cell_${index - (index % 4)}`];
    return [
      {
        name,
        kind: "sql",
        code: `SELECT 'group ' || i AS label, hash(i + ${index}) % 1000 AS amount FROM range(8) t(i)`,
      },
      {
        name,
        kind: "sql",
        code: `SELECT DATE '2024-01-01' + INTERVAL (i) MONTH AS month, i * (SELECT max(amount) FROM ${base}) AS amount FROM range(36) t(i)`,
      },
      { name, kind: "figure", settings: { of: base, column: "amount" } },
      { name, kind: "markdown", code: `The first is **{{${base}.amount}}**.` },
    ][index % 4] as object;
  });
  const smartbook_uuid = await imported(cells);
  const client = await cifra.connect();
  console.log(
    `Running all 200 cells took ${(await timed(() => tool(client, "run_smartbook", { smartbook_uuid }))).toFixed(0)} ms`,
  );
  await open(`/smartbook/${smartbook_uuid}`);
  await page.locator(".notebook .plot[aria-busy=false]").first().waitFor({ timeout: 120_000 });
  await watch("Scrolling a Smartbook of 200 cells", () => scrollThrough(page, ".notebook", 100));
}

async function sampleExport(): Promise<void> {
  await cifra.run("sample");
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread", {});
  const questions = ["month", "category", "region", "channel"].map((by) => `revenue by ${by}`);
  for (const message of [...questions, "top 10 customers by revenue", "total revenue"])
    await tool(client, "submit_chat", { thread_uuid, message });
  const { smartbook_uuid } = await tool(client, "save_to_smartbook", { thread_uuid });
  const file = path.join(cifra.files.folder, "sample.html");
  const elapsedMs = await timed(async () =>
    console.log((await cifra.run("export", smartbook_uuid, file)).stdout.split("\n")[1]),
  );
  reportLimit(
    `The sample dashboard as HTML, made in ${(elapsedMs / 1000).toFixed(1)} s`,
    statSync(file).size / 1000,
    2000,
    "kB",
  );
}

try {
  await page.goto((await cifra.json("open")).url);
  await page.getByRole("navigation").first().waitFor();
  for (const [name, measure] of Object.entries({ filters, grid, notebook, export: sampleExport })) {
    if (wanted.length === 0 || wanted.includes(name)) await measure();
  }
} finally {
  await browser.close();
  await cifra.close();
}
