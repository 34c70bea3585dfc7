import { read } from "@e965/xlsx";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import type { InputOf } from "../../src-main/operations/index.ts";
import { stateKey } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { ExportFormat } from "../../src-main/shared/smartbooks/schedule.ts";
import { runInJupyter } from "../support/jupyter.ts";
import { testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";
import { type CellSource, salesCsv, smartbookWith } from "../support/smartbooks.ts";

const formula = "=cmd|' /C calc'!A0";
const awkward = `SELECT 9007199254740993 AS id, 12345678901234567.89 AS big, 1.50 AS small, [1.5] AS list, {a: 1.5} AS struct,
  '${formula.replaceAll("'", "''")}' AS "=formula", '<img onerror=x>|' AS "say ""hi""", '01234' AS "销售额", DATE '2025-01-31' AS day, NULL::INT AS nothing`;

async function exporting(cells: Record<string, CellSource>) {
  const cifra = await testOwner({ env: sharedPython });
  await cifra.addFile("sales.csv", salesCsv);
  const book = await smartbookWith(cifra, cells);
  const fileOf = (format: ExportFormat) => path.join(cifra.files.folder, `out.${format}`);
  const write = async (format: ExportFormat, options: Partial<InputOf<"export_smartbook">> = {}) => {
    await cifra.call("export_smartbook", { ...book.id, format, path: fileOf(format), ...options });
    return readFileSync(fileOf(format));
  };
  return { cifra, book, write, fileOf };
}

function dataIn(page: Buffer): OfflineDashboard {
  return JSON.parse(gunzipSync(Buffer.from(/id="data">([^<]*)/.exec(page.toString())?.[1] ?? "", "base64")).toString());
}

it("keeps values exact and text as text in CSV, a workbook and Markdown", async () => {
  const { write } = await exporting({ awkward, summed: "SELECT sum(id) AS ids, count(*) AS n FROM awkward, range(2)" });
  expect((await write("csv", { cell: "awkward" })).toString()).toBe(
    `\uFEFFid,big,small,list,struct,'=formula,"say ""hi""",销售额,day,nothing\n` +
      `9007199254740993,12345678901234567.89,1.50,[1.5],"{""a"":1.5}",'${formula},<img onerror=x>|,01234,2025-01-31,\n`,
  );
  expect((await write("csv")).toString()).toContain("18014398509481986,2");

  const { awkward: sheet = {}, summed } = read(await write("xlsx"), { dense: true }).Sheets;
  expect(sheet["!data"]?.[1]?.map(({ t, v, f }) => [t, v, f].join(" ").trim())).toEqual([
    "s 9007199254740993",
    "s 12345678901234567.89",
    "n 1.5",
    expect.stringMatching(/^s \["?1.5"?\]$/),
    expect.stringMatching(/^s \{"a":"?1.5"?\}$/),
    `s ${formula}`,
    "s <img onerror=x>|",
    "s 01234",
    "n 45688",
  ]);
  expect(summed?.["!data"]?.[1]?.map(({ v }) => v)).toEqual(["18014398509481986", 2]);

  const markdown = (await write("md")).toString();
  expect(markdown).toContain("| 9007199254740993 | 12345678901234567.89 | 1.50 |");
  expect(markdown).toContain("| &lt;img onerror=x>\\| |");
});

it("puts figures in a page up to its cap, and single rows only on request", async () => {
  const { book, write } = await exporting({
    by_region: "SELECT region, sum(amount) AS amount FROM sales GROUP BY 1 ORDER BY 1",
    listed: ["sql", "SELECT *, 'canary' AS private FROM sales", { tile: { show: "table" } }],
  });
  await book.filterBy(["sales", "product"], ["sales", "day"]);
  const plain = dataIn(await write("html"));
  expect(JSON.stringify(plain)).not.toContain("canary");
  expect(plain.holdings).toMatchObject({ detail_row_count: 0, left_out: ["Listed"], sources: [{ name: "sales.csv" }] });
  const selections = [
    { key: "sales day", start: "2025-01-01", end: "2025-01-31" },
    { key: "sales product", values: ["Tea"] },
  ];
  const tile = plain.tiles[plain.states[stateKey({ inputs: {}, selections })]?.tiles.by_region ?? -1];
  expect(tile?.chart?.rows).toEqual([
    ["North", 10],
    ["South", 20],
  ]);

  const detailed = dataIn(await write("html", { detail: true, max_states: 3 }));
  expect(Object.keys(detailed.states)).toHaveLength(3);
  expect(JSON.stringify(detailed)).toContain("canary");
  expect(detailed.details.by_region?.rows).toHaveLength(5);
});

it("refuses a Smartbook with a failed cell, and leaves the earlier file as it was", async () => {
  const { cifra, book, write, fileOf } = await exporting({ total: "SELECT sum(amount) FROM sales" });
  const before = await write("md");
  await expect(
    cifra.call("export_smartbook", { ...book.id, format: "md", path: path.join(fileOf("csv"), "x.md") }),
  ).rejects.toMatchObject({ code: "cannot-write" });
  await book.update("total", { code: "FROM missing" });
  await expect(write("md")).rejects.toThrow('"total" failed');
  expect(readFileSync(fileOf("md"))).toEqual(before);
});

const withPython: Record<string, CellSource> = {
  factor: ["input", { control: "number", value: 2 }],
  by_region: ["sql", "SELECT region, sum(amount) AS amount\nFROM sales GROUP BY 1 ORDER BY 1", { title: "By region" }],
  scaled: ["python", "by_region.assign(amount=by_region.amount * factor)"],
  note: ["markdown", "North: {{scaled.amount}}"],
};

it("reads its own text file back, and runs imported Python only once it is allowed", async () => {
  const { cifra, book, write } = await exporting(withPython);
  const text = (await write("yaml")).toString();
  expect(text).toContain("      SELECT region, sum(amount) AS amount\n      FROM sales");
  const { smartbook_uuid } = await cifra.call("import_smartbook", { text });
  const run = async () => (await cifra.call("run_smartbook", { smartbook_uuid })).cells;
  const waiting = await run();
  expect(waiting.map((cell) => cell.run.status)).toEqual(["done", "done", "unapproved", "blocked"]);
  await cifra.call("edit_smartbook", { smartbook_uuid, edit: { type: "approve", cell_uuid: waiting[2]?.uuid ?? "" } });
  const essentials = (cells: typeof waiting) =>
    cells.map(({ name, title, code, rows, live_text }) => ({ name, title, code, rows, live_text }));
  expect(essentials(await run())).toEqual(essentials(await book.all()));

  await expect(cifra.call("import_smartbook", { text: "a: [" })).rejects.toThrow("not valid YAML");
  await expect(cifra.call("import_smartbook", { text: text.replace("name: scaled", "name: factor") })).rejects.toThrow(
    "two cells have one name",
  );
}, 60_000);

it("writes a notebook that runs in Jupyter, with exact values", async () => {
  const { write, fileOf } = await exporting({
    check: ["python", "print(int(scaled.amount.sum()), awkward.id[0], awkward.big[0], len(sales))"],
    ...withPython,
    awkward,
  });
  await write("ipynb");
  const outputs = await runInJupyter(fileOf("ipynb"));
  expect(outputs.flatMap(({ text }) => text ?? [])).toEqual(["620 9007199254740993 12345678901234567.89 5\n"]);
  expect(outputs.some(({ data }) => data?.["application/vnd.vegalite.v5+json"])).toBe(true);
}, 180_000);
