import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { testOwner } from "../support/owner.ts";
import { read, readOnce } from "./support.ts";

const clean = "name,city,amount\nAna,São Paulo,10\nBob,Leeds,25\nCy,Lima,7\n";
const body = clean.slice(clean.indexOf("\n") + 1);

const dressings: Record<string, [content: string | Uint8Array, reported?: string]> = {
  semicolons: [clean.replaceAll(",", ";")],
  tabs: [clean.replaceAll(",", "\t")],
  pipes: [clean.replaceAll(",", "|")],
  "spaces after commas": [clean.replace(/([^,\n]+)/g, '"$1"').replaceAll(",", ", ")],
  "a separator line": [`sep=^\n${clean.replaceAll(",", "^")}`],
  "mixed line ends": [clean.replace("\n", "\r\n").replace("10\n", "10\r").trimEnd()],
  "a byte-order mark": [`\uFEFF${clean}`],
  "Latin-1": [Buffer.from(clean, "latin1"), "encoding"],
  "UTF-16": [Buffer.from(`\uFEFF${clean}`, "utf16le"), "encoding"],
  "decomposed accents": [clean.normalize("NFD")],
  gzip: [gzipSync(clean)],
  padding: [clean.replaceAll(",", " , "), "trimmed"],
  titles: [`Sales report\nAll regions, 2025\n\n${clean}`, "title-rows"],
  "export details": [`Report,Sales\nYear,2024\nCreated,2025-01-02\n\n${clean}`, "title-rows"],
  comments: [`# made by a tool, version 2, today\n${clean}`, "title-rows"],
  "empty rows": [`\n,,\n${clean.replaceAll("\n", "\n\n")},,\n`, "empty-rows"],
  "empty columns": [clean.replace(/^(\w+)(.*)$/gm, ",$1,$2,"), "empty-columns"],
  "a total": [`${clean}Total,,42\n`, "total-rows"],
  "a total on top": [`name,city,amount\nTotal general,,42\n${body}`, "total-rows"],
  "an unlabelled total": [`${clean},,42\n`, "total-rows"],
  notes: [`${clean}\nFigures are provisional\nSource: the shop\n`, "note-rows"],
  "a repeated header": [clean.replace("Cy", "\nname,city,amount\nCy"), "repeated-headers"],
  "ruled lines": [clean.replace("Ana", "----,----,----\nAna"), "repeated-headers"],
  "a title as wide as the table": [`Report,Sales,2025\n\n${clean}`, "title-rows"],
  "a total and an average": [`${clean}Total,,42\nAverage,,14\n`, "total-rows"],
  "a Markdown fence": [`\`\`\`csv\n${clean}\`\`\`\n`, "repeated-headers"],
  "full-width digits": [clean.replace("25", "２５")],
  "a row of units": [`name,city,amount\n,,(EUR)\n${body}`, "units-row"],
  "a row of groups": [`Person,,Money\n${clean}`, "title-rows"],
};

it("gives one table however the file was saved, and reports the difference", async () => {
  const cifra = await testOwner();
  for (const [name, [content, reported]] of Object.entries(dressings)) {
    const { names, rows, codes, notes, source } = await readOnce(cifra, `${name}.csv`, content);
    expect.soft([source.tables.length, names, rows, notes], name).toEqual([
      1,
      ["name", "city", "amount"],
      [
        ["Ana", "São Paulo", 10],
        ["Bob", "Leeds", 25],
        ["Cy", "Lima", 7],
      ],
      [],
    ]);
    if (reported) expect.soft(codes, name).toContain(reported);
  }
});

it("reads a European export, and reports its source note without loading it", async () => {
  const cifra = await testOwner();
  const table = await read(
    cifra,
    "a.csv",
    Buffer.from("Región;Importe\nLeón;1.234,56\nÁvila;7,5\nFuente: INE\n", "latin1"),
  );
  expect(table.rows).toEqual([
    ["León", "1234.56"],
    ["Ávila", "7.50"],
  ]);
  expect(table.entry("note-rows")?.examples).toEqual(["4: Fuente: INE"]);
  expect((await read(cifra, "b.csv", "importe\n1,5\n2,25\n")).rows).toEqual([["1.50"], ["2.25"]]);
});

it("names blank and repeated headers, and numbers the columns when there is no header", async () => {
  const cifra = await testOwner();
  expect((await read(cifra, "a.csv", " x ,,x,X\n1,2,3,4\n")).names).toEqual(["x", "column_2", "x_2", "X_3"]);
  expect(await read(cifra, "b.csv", "a,1\nb,2\n")).toMatchObject({
    names: ["column_1", "column_2"],
    rows: [
      ["a", 1],
      ["b", 2],
    ],
  });
  expect((await read(cifra, "c.csv", "region,2023,2024\nN,5,6\nS,7,8\n")).names).toEqual(["region", "2023", "2024"]);
  expect((await read(cifra, "d.csv", ",value\n0,5\n1,6\n")).names).toEqual(["column_1", "value"]);
  expect(await read(cifra, "e.csv", "a,b\n")).toMatchObject({ names: ["a", "b"], rows: [] });
});

it("leaves out totals and subtotals that add up, and keeps data that is merely called Total", async () => {
  const cifra = await testOwner();
  const simple = await read(cifra, "a.csv", "item,amount\nx,10\ny,20\nTotal,30\n");
  expect(await cifra.rows("SELECT sum(amount) FROM a")).toEqual([[30]]);
  expect(simple.entry("total-rows")?.examples).toEqual(["4: Total | 30"]);
  const nested =
    "line,amount\nSales,\nx,10\ny,20\nTotal sales,30\nGross profit,30\nCosts,\nz,(4)\nw,(5)\nTotal costs,(9)\n";
  expect((await read(cifra, "b.csv", nested)).entry("total-rows")?.count).toBe(2);
  await cifra.addFile("c.csv", "r,p,n\nN,a,1\nN,b,2\nN Total,,3\nS,a,4\nS Total,,4\nGrand Total,,7\n");
  expect(await cifra.rows("SELECT sum(n), count(*) FROM c")).toEqual([[7, 3]]);
  expect(await read(cifra, "d.csv", "shop,n\nAldi,5\nTotal Wine,5\nLidl,9\n")).toMatchObject({
    rows: { length: 3 },
    notes: [],
  });
  expect(await read(cifra, "e.csv", "firm,n\nShell,10\nBP,20\nTotal,15\n")).toMatchObject({
    rows: { length: 3 },
    notes: ["assumed-reading"],
  });
  await cifra.call("flip_reading", { name: "e" });
  expect(await cifra.rows("SELECT sum(n) FROM e")).toEqual([[30]]);
});

it("keeps a list of measures whose names say Total", async () => {
  const cifra = await testOwner();
  const { rows } = await read(
    cifra,
    "a.csv",
    "measure,value\nTotal assets,100\nDebt,40\nEquity,60\nTotal visits,n/a\nCash,7\n",
  );
  expect(rows).toHaveLength(5);
});

it("keeps a last row that only lacks its amounts", async () => {
  const cifra = await testOwner();
  expect((await read(cifra, "a.csv", `${clean}Dee Smith,,\n`)).rows?.at(-1)).toEqual(["Dee Smith", null, null]);
});

it("finds several tables, one under or beside another", async () => {
  const cifra = await testOwner();
  const stacked = await cifra.addFile(
    "a.csv",
    "Budget\nk,n\nx,1\ny,2\n\nActual\nk,n\nx,3\ny,4\n\nStaff\n\nwho,born,pay\nAna,1990-01-02,5\n",
  );
  expect(stacked.tables.map(({ name, row_count }) => [name, row_count])).toEqual([
    ["a", 2],
    ["a_2", 2],
    ["a_3", 1],
  ]);
  await cifra.addFile("b.csv", "k,n,,city,people\nx,1,,Lima,9\ny,2,,Leeds,1\nz,3,,,\n");
  expect(await cifra.rows("SELECT sum(n), (SELECT list(city) FROM b_2) FROM b")).toEqual([[6, ["Lima", "Leeds"]]]);
});

it("keeps quoted separators and line breaks, and names the row of a broken quote or a long row", async () => {
  const cifra = await testOwner();
  expect((await read(cifra, "a.csv", 'a,b\n"x, ""y""\r\nz",1\n5" pipe,2\n')).rows).toEqual([
    ['x, "y"\nz', 1],
    ['5" pipe', 2],
  ]);
  expect((await read(cifra, "b.tsv", 'a\tb\n"Big" deal\t1\nc\t2\n')).rows).toEqual([
    ['"Big" deal', 1],
    ["c", 2],
  ]);
  await expect(cifra.addFile("c.csv", 'a,b\nx,1\n"y,2\nz,3\n')).rejects.toThrow(/c\.csv.*Row 3 has a quotation mark/);
  const long = await read(cifra, "d.csv", "a,b\nx,1\ny,1,234\nz,3\nw,4\n");
  expect([long.rows?.[1], long.notes, long.entry("long-rows")?.examples]).toEqual([
    ["y", 1, 234],
    ["long-rows"],
    ["3: y | 1 | 234"],
  ]);
});

it("reads a large file as it reads a small one", async () => {
  const cifra = await testOwner();
  const rows = (text: string) => `${text},25/12/2024,"1,000.5"\n`.repeat(120_000);
  const files = {
    titled: `Report\nname,day,amount\n${rows(" São Paulo ")}Total,,"120,060,000.0"\nSource: the shop\n`,
    broken: `name,day,amount\n${rows('"São Paulo\n"')}`,
    irregular: `name,day,amount\r\n${rows("São Paulo")}Source: the shop\r\n`,
  };
  for (const [name, content] of Object.entries(files)) {
    await cifra.addFile(`${name}.csv`, content);
    expect(await cifra.rows(`SELECT name, day, count(*), sum(amount) FROM ${name} GROUP BY ALL`), name).toEqual([
      ["São Paulo", "2024-12-25", 120_000, "120060000.0"],
    ]);
  }
  await cifra.addFile("late.csv", `name,day,amount\n${rows("Leeds")}x,25/12/2024,1,extra\n`);
  expect(await cifra.rows("SELECT count(*), max(column_4) FROM late")).toEqual([[120_001, "extra"]]);
});
