import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { searchText } from "../../src-main/shared/cell-text.ts";
import { rowsOf } from "../support/owner.ts";
import { catalogOwner } from "./support.ts";

const filler = (count: number) =>
  Array.from(
    { length: count },
    (_, n) => `CREATE TABLE ledger_${n} AS SELECT 1 AS entry_id, 'rent' AS memo, 2.5 AS amount`,
  ).join(";");

describe("names", () => {
  it("is blind to case and accents, and tolerant of typos, plurals and glued words", async () => {
    const owner = await catalogOwner();
    await owner.addSqlite(
      "all",
      `${filler(3)}; CREATE TABLE Invoices (total REAL); CREATE TABLE "Región" (x TEXT); CREATE TABLE avaliacao (x TEXT);
       CREATE TABLE fixtures (hometeam TEXT); CREATE TABLE misc (home TEXT); CREATE TABLE staff (team TEXT);
       CREATE TABLE odd ("3pt" INTEGER, "a.b" INTEGER, "Año" INTEGER, "销售额" INTEGER, "order" INTEGER, "say ""hi""" TEXT)`,
    );
    const expected = {
      INVOICE: "Invoices",
      invocies: "Invoices",
      regiones: "Región",
      avaliações: "avaliacao",
      "home teams": "fixtures",
      ...Object.fromEntries(["3pt", "a.b", "ano", "销售额", "order", 'say "hi"'].map((name) => [name, "odd"])),
    };
    for (const [query, name] of Object.entries(expected))
      expect((await owner.search(query)).tables[0]?.name, query).toBe(name);
  });

  it("finds a table by the glossary's words, and gives the definition", async () => {
    const owner = await catalogOwner();
    await owner.addSqlite("erp", `${filler(3)}; CREATE TABLE vbrk (netwr REAL)`);
    const metric = { name: "revenue", expression: "sum(netwr)", filter: "netwr > 0" };
    const entry = { name: "vbrk", description: "Billing documents", metrics: [{ ...metric, synonyms: ["turnover"] }] };
    await owner.call("set_glossary", { tables: [entry], house_rules: ["Credit notes are negative."] });
    expect((await owner.search("billing", 1)).tables).toMatchObject([
      { name: "vbrk", description: "Billing documents" },
    ]);
    const found = await owner.search("turnover", 1);
    expect(found.definitions).toEqual([{ ...metric, table: "vbrk" }]);
    expect(searchText(found)).toContain("revenue = sum(netwr) FROM vbrk WHERE netwr > 0\nHouse rule: Credit notes");
  });

  it("includes the tables on the join path between two matches", async () => {
    const owner = await catalogOwner();
    await owner.addSqlite(
      "library",
      `CREATE TABLE author_notes (x TEXT); CREATE TABLE author_fees (x TEXT); CREATE TABLE genre_notes (x TEXT);
       CREATE TABLE author (a INTEGER PRIMARY KEY); CREATE TABLE genre (g INTEGER PRIMARY KEY);
       CREATE TABLE work (w INTEGER PRIMARY KEY, g INTEGER REFERENCES genre);
       CREATE TABLE wrote (a INTEGER REFERENCES author, w INTEGER REFERENCES work)`,
    );
    const { tables, relationships } = await owner.retrieve("authors by genre", 4);
    expect(tables.map(({ name }) => name).toSorted()).toEqual(["author", "genre", "work", "wrote"]);
    expect(relationships).toHaveLength(3);
  });

  it("finds the last of 500 tables by name or by value, without profiling the rest, in a short reply", async () => {
    const owner = await catalogOwner();
    await owner.addSqlite(
      "warehouse",
      `${filler(499)}; CREATE TABLE zebras (herd TEXT, weight INTEGER); INSERT INTO zebras VALUES ('Okavango', 300), ('Etosha', 350)`,
    );
    expect(rowsOf(await owner.ask("total weight of zebras"))).toEqual([[650]]);
    const { catalog, sources } = owner.services;
    const view = sources.viewFor(user);
    expect(view.tables.filter((table) => catalog.knownProfile(view, table, "memo")).length).toBeLessThan(100);
    const found = await owner.search("ledger memo amount");
    expect(found.tables).toHaveLength(15);
    expect(Buffer.byteLength(JSON.stringify(found) + searchText(found))).toBeLessThan(6000);
    expect((await owner.search("okavango")).tables[0]?.name).toBe("zebras");
  });
});

describe("stored values", () => {
  const people = `SELECT i AS id, CASE i WHEN 41234 THEN 'Zoë O''Brien-Díaz' ELSE 'Person ' || i END AS name FROM range(60000) AS t(i)`;
  const zoe = { table: "people", column: "name", value: "Zoë O'Brien-Díaz" };

  it("finds one name among many, before and after the column is indexed", async () => {
    const owner = await catalogOwner();
    await owner.addQuery("people", people);
    const question = "what did zoe o'brien diaz buy?";
    expect((await owner.search(question)).values).toEqual([{ ...zoe, match: "exact" }]);
    await owner.services.catalog.learnAll();
    expect((await owner.search(question)).values).toEqual([{ ...zoe, match: "exact" }]);
    expect((await owner.retrieve(question)).tables[0]?.columns[1]).toMatchObject({
      values: [zoe.value],
      partial: true,
    });
    expect((await owner.search("zoe o'brian diaz")).values).toEqual([{ ...zoe, match: "near" }]);
    expect((await owner.search("mrs diaz")).values).toEqual([{ ...zoe, match: "part" }]);
  });

  it("matches accents, typos and plurals", async () => {
    const owner = await catalogOwner();
    await owner.call("add_sample", {});
    const first = async (query: string) => (await owner.search(query)).values[0];
    expect(await first("SAO PAULO")).toMatchObject({ column: "city", value: "São Paulo", match: "exact" });
    expect(await first("sales in sao paolo")).toMatchObject({ value: "São Paulo", match: "near" });
    expect(await first("standing desks")).toMatchObject({ value: "Standing Desk", match: "near" });
    expect(await first("how many orders")).toBeUndefined();
  });

  it("shows a caller nothing of the sources that it cannot see", async () => {
    const owner = await catalogOwner();
    const open = await owner.addFile("open.csv", "fruit\npear\n");
    await owner.addFile("closed.csv", "bird\ncanary\n");
    expect((await owner.search("canary")).values).toHaveLength(1);
    const seen = await owner.call(
      "search_data",
      { query: "canary bird" },
      { caller: { ...user, sourceIds: [open.id] } },
    );
    expect(JSON.stringify(seen)).not.toMatch(/canary|closed|bird/);
  });

  it("follows a file that changes, and erases the old values", async () => {
    const owner = await catalogOwner();
    await owner.addFile("birds.csv", "bird\ncanary\n");
    await owner.search("canary");
    await owner.addFile("birds.csv", "bird\nheron\nrobin\n");
    await owner.services.catalog.learnAll();
    expect((await owner.search("canary or heron")).values.map(({ value }) => value)).toEqual(["heron"]);
    await owner.restart();
    const kept = readFileSync(path.join(owner.home.folder, "catalog/values.sqlite"), "latin1");
    expect([kept.includes("heron"), kept.includes("canary")]).toEqual([true, false]);
  });

  it("rebuilds a damaged index", async () => {
    const owner = await catalogOwner();
    await owner.addFile("birds.csv", "bird\ncanary\n");
    await owner.search("canary");
    await owner.restart(() => writeFileSync(path.join(owner.home.folder, "catalog/values.sqlite"), "junk".repeat(999)));
    expect((await owner.search("canary")).values).toHaveLength(1);
  });
});
