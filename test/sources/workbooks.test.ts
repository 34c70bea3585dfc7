import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { testOwner } from "../support/owner.ts";
import { read, sheetOf, workbookOf } from "./support.ts";

const formatted = (v: number, z: string) => ({ t: "n", v, z });

it.each(["xlsx", "xls", "ods", "xlsb"] as const)(
  "reads every sheet of an .%s workbook, with its dates and percentages",
  async (kind) => {
    const cifra = await testOwner();
    const sales = sheetOf([
      ["Sales <&> more"],
      [],
      ["Día", "share", "weight", "who"],
      [formatted(45720, "yyyy-mm-dd"), formatted(0.7913, "0.00%"), 1.234, "Zoë & <co>"],
      [formatted(45721, "yyyy-mm-dd"), formatted(0.07, "0.00%"), 2.5, "销售"],
    ]);
    const table = await read(
      cifra,
      `Book 1.${kind}`,
      workbookOf({ "Sales 2025": sales, Blank: sheetOf([]), Staff: sheetOf([["n"], [4]]) }, kind),
    );
    expect(table.source.tables.map(({ name }) => name)).toEqual(["sales_2025", "staff"]);
    expect(table).toMatchObject({
      names: ["Día", "share", "weight", "who"],
      units: [undefined, "%", undefined, undefined],
      notes: [],
    });
    expect(table.rows).toEqual([
      ["2025-03-04", "79.13", "1.234", "Zoë & <co>"],
      ["2025-03-05", "7.00", "2.500", "销售"],
    ]);
    expect(await cifra.rows("FROM book_1.staff")).toEqual([[4]]);
  },
);

it("reads cells as the sheet shows them", async () => {
  const cifra = await testOwner();
  const sheet = sheetOf([
    ["at", "zip", "price", "sum", "mixed", "ok", "time"],
    [
      formatted(45720.75, "d/m/yy h:mm"),
      formatted(1234, "00000"),
      formatted(5, '#,##0.00 "€"'),
      0.1 + 0.2,
      1.234,
      true,
      formatted(0.5, "h:mm"),
    ],
    [
      formatted(45720 + 1 / 86400, "d/m/yy h:mm"),
      formatted(90210, "00000"),
      formatted(6.5, "[$€-C0A]#,##0.00"),
      1,
      "1.000,5",
      false,
      formatted(1.5, "[h]:mm"),
    ],
  ]);
  const table = await read(cifra, "one.xlsx", workbookOf({ Sheet1: sheet }));
  expect([table.source.tables[0]?.name, table.units?.[2]]).toEqual(["one", "€"]);
  expect(table.rows).toEqual([
    ["2025-03-04T18:00:00", "01234", "5.0", "0.3", "1.234", true, "12:00:00"],
    ["2025-03-04T00:00:01", "90210", "6.5", "1.0", "1000.500", false, "36:00:00"],
  ]);
  const mac = workbookOf({ a: sheetOf([["d"], [formatted(44258, "m/d/yy")]]) }, "xlsx", true);
  expect((await read(cifra, "mac.xlsx", mac)).rows).toEqual([["2025-03-04"]]);
});

it("loses nothing under a blank first cell or beyond an empty column", async () => {
  const cifra = await testOwner();
  const sheet = sheetOf([
    ["code", "n", null, "m"],
    [null, 1, null, 2],
    ["abc1", 3, null, 4],
  ]);
  expect(await read(cifra, "a.xlsx", workbookOf({ sheet }))).toMatchObject({
    names: ["code", "n", "m"],
    rows: [
      [null, 1, 2],
      ["abc1", 3, 4],
    ],
  });
});

it("joins merged headers, and repeats merged labels but not merged amounts", async () => {
  const cifra = await testOwner();
  const sheet = sheetOf(
    [
      ["Region", 2024, null, 2025, null],
      [null, "Q1", "Q2", "Q1", "Q2"],
      ["North", 1, 2, 3, 9],
      [null, 5, 6, 7, null],
    ],
    ["A1:A2", "B1:C1", "D1:E1", "A3:A4", "E3:E4"],
  );
  expect(await read(cifra, "a.xlsx", workbookOf({ sheet }))).toMatchObject({
    names: ["Region", "2024 Q1", "2024 Q2", "2025 Q1", "2025 Q2"],
    rows: [
      ["North", 1, 2, 3, 9],
      ["North", 5, 6, 7, null],
    ],
  });
});

it("takes a formula's stored result, and reports errors and formulas that have none", async () => {
  const cifra = await testOwner();
  const sheet = sheetOf([
    ["k", "n"],
    ["a", { t: "n", v: 6, f: "2*3" }],
    ["b", { t: "e", v: 42 }],
    ["c", { t: "z", f: "B2*2" }],
    ["d", "(1,234.0)"],
    ["Total", { t: "z", f: "SUM(B2:B5)" }],
  ]);
  const table = await read(cifra, "a.xlsx", workbookOf({ sheet }));
  expect(table.rows).toEqual([
    ["a", "6.0"],
    ["b", null],
    ["c", null],
    ["d", "-1234.0"],
  ]);
  expect(table.entry("error-cells")).toMatchObject({ count: 1, examples: ["#N/A"] });
  expect(table.notes.toSorted()).toEqual(["error-cells", "uncalculated"]);
});

it("reads the XML that other programs write: prefixes, inline and rich text, and cells with no address", async () => {
  const cifra = await testOwner();
  const relation = (kind: string, target: string) =>
    `<Relationships><Relationship Id="a" Type="x/${kind}" Target="${target}"/></Relationships>`;
  const text = (xml: string) => `<x:c t="inlineStr"><x:is>${xml}</x:is></x:c>`;
  const parts = {
    "_rels/.rels": relation("officeDocument", "/xl/book.xml"),
    "xl/_rels/book.xml.rels": relation("worksheet", "s.xml"),
    "xl/book.xml":
      '<x:workbook><x:sheet name="A &gt; B" state="hidden" r:id="a"/><x:calcPr fullCalcOnLoad="1"/></x:workbook>',
    "xl/s.xml": `<x:worksheet><x:sheetData><x:row>${text("<x:t>k</x:t>")}${text("<x:t>n</x:t>")}</x:row><x:row/>
      <x:row>${text('<x:r><x:t xml:space="preserve">a &#233; </x:t></x:r><x:r><x:t>b_x000A_c</x:t></x:r><x:rPh><x:t>no</x:t></x:rPh>')}<x:c><x:v>1E-3</x:v></x:c></x:row>
      <x:row r="9"><x:c r="A9" t="str"><x:f>"d"</x:f><x:v>d</x:v></x:c><x:c r="B9"><x:f>B3*2</x:f><x:v>0</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
  };
  const table = await read(
    cifra,
    "a.xlsx",
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))),
  );
  expect(table.rows).toEqual([
    ["a é b\nc", "0.001"],
    ["d", null],
  ]);
  expect([table.notes, table.codes.includes("hidden-sheet")]).toEqual([["uncalculated"], true]);
});

it("reads the HTML and the text that some systems export as .xls, and refuses a damaged workbook", async () => {
  const cifra = await testOwner();
  const html = "<html><table><tr><th>zip</th><th>n</th></tr><tr><td>01234</td><td>1,5</td></tr></table></html>";
  expect((await read(cifra, "a.xls", html)).rows).toEqual([["01234", "1.5"]]);
  expect((await read(cifra, "b.xls", "k\tn\nx\t1\n")).rows).toEqual([["x", 1]]);
  const cut = workbookOf({ sheet: sheetOf([["n"], [1]]) }).subarray(0, 2000);
  await expect(cifra.addFile("c.xlsx", cut)).rejects.toMatchObject({
    code: "unreadable-source",
    message: expect.stringContaining("c.xlsx"),
  });
  await expect(cifra.addFile("d.xlsx", workbookOf({ sheet: sheetOf([]) }))).rejects.toMatchObject({
    code: "empty-file",
  });
});

it("has the new data after another program saves the workbook, under the same table name", async () => {
  const cifra = await testOwner();
  await cifra.addFile("book.xlsx", workbookOf({ Jan: sheetOf([["n"], [1]]) }));
  cifra.files.write(
    "book.xlsx",
    workbookOf({ Notes: sheetOf([["text"], ["hello"]]), Jan: sheetOf([["n"], [1], [20]]) }),
  );
  expect(await cifra.rows("SELECT sum(n) FROM book")).toEqual([[21]]);
});
