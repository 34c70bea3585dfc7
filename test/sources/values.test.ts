import { expect, it } from "vitest";
import { testOwner } from "../support/owner.ts";
import { read, readOnce } from "./support.ts";

const column = (values: string[]) => `k,v\n${values.map((value, index) => `r${index},"${value}"`).join("\n")}\n`;

const conversions: [written: string[], type: string, expected: unknown[], unit?: string][] = [
  [["1,234.50", "(2.25)", "−3", "4-"], "DECIMAL", ["1234.50", "-2.25", "-3.00", "-4.00"]],
  [["1.234,5", "-0,25", "1 000"], "DECIMAL", ["1234.50", "-0.25", "1000.00"]],
  [["1'234'567", "12,34,567"], "BIGINT", [1234567, 1234567]],
  [["$1,200.10", "-$5", "($7.50)", "$ -"], "DECIMAL", ["1200.10", "-5.00", "-7.50", null], "$"],
  [["R$ 1.200,10", "R$ -5,00"], "DECIMAL", ["1200.10", "-5.00"], "R$"],
  [["12,5 €", "3 €"], "DECIMAL", ["12.5", "3.0"], "€"],
  [["USD 10", "USD 2.5"], "DECIMAL", ["10.0", "2.5"], "USD"],
  [["79.13%", "5 %"], "DECIMAL", ["79.13", "5.00"], "%"],
  [["12 kg", "3.5 kg"], "DECIMAL", ["12.0", "3.5"], "kg"],
  [["1.5e3", "2E-2", "4"], "DOUBLE", [1500, 0.02, 4]],
  [["0.30000000000000004", "12.5"], "DOUBLE", [0.30000000000000004, 12.5]],
  [["12345678901234567.89", "1"], "DECIMAL", ["12345678901234567.89", "1.00"]],
  [["1", "n/a", "-", "NULL", "#N/A", "2"], "BIGINT", [1, null, null, null, null, 2]],
  [["TRUE", "false", "NA"], "BOOLEAN", [true, false, null]],
  [["25/12/2024", "3/4/2025"], "DATE", ["2024-12-25", "2025-04-03"]],
  [["12/25/24", "3/4/99"], "DATE", ["2024-12-25", "1999-03-04"]],
  [
    ["2025/3/4", "2025-03-05", "06.03.2025", "31.03.2025"],
    "DATE",
    ["2025-03-04", "2025-03-05", "2025-03-06", "2025-03-31"],
  ],
  [
    ["March 4th, 2025", "Tue, 4 Mar 2025", "04-MAR-25", "Sept. 1 2025"],
    "DATE",
    ["2025-03-04", "2025-03-04", "2025-03-04", "2025-09-01"],
  ],
  [
    ["4 de marzo de 2025", "1 ene 2025", "1º de março de 2025", "2/dez/2025"],
    "DATE",
    ["2025-03-04", "2025-01-01", "2025-03-01", "2025-12-02"],
  ],
  [
    ["12/25/2024 1:05 PM", "12/26/2024 12:00:30 am", "12/27/2024"],
    "TIMESTAMP",
    ["2024-12-25T13:05:00", "2024-12-26T00:00:30", "2024-12-27T00:00:00"],
  ],
  [
    ["2025-03-04T10:00:00+05:30", "2025-03-04 10:00:00Z", "2025-03-04T10:00:00-0300"],
    "TIMESTAMP WITH TIME ZONE",
    ["2025-03-04T04:30:00Z", "2025-03-04T10:00:00Z", "2025-03-04T13:00:00Z"],
  ],
];

it("reads numbers and dates as people write them", async () => {
  const cifra = await testOwner();
  for (const [index, [written, type, expected, unit]] of conversions.entries()) {
    const { types, rows, units, notes } = await readOnce(cifra, `c${index}.csv`, column(written));
    const doubts = notes.filter((code) => code === "assumed-reading");
    expect
      .soft([types?.[1], rows?.map((row) => row[1]), units?.[1], doubts], written.join(" "))
      .toEqual([type, expected, unit, []]);
  }
});

it("keeps as written what a number or a date would spoil", async () => {
  const cifra = await testOwner();
  const cases = [
    ["01234", "90210"],
    ["1234567890123456789", "9999999999999999999"],
    ["NA", "ZA", "NULL"],
    ["+34600123456", "+34600123457"],
    ["12E3", "14E5"],
    ["INV 204", "INV 205"],
    ["1.2.10", "1.2.11"],
    ["10", "11", "12", "12A"],
    ["$10", "€12"],
    ["50%", "0.5"],
    ["1.234,56", "1,234.56"],
    ["25/12/2024", "12/25/2024"],
    ["2010-11", "2011-12"],
  ];
  for (const [index, written] of cases.entries())
    expect.soft((await readOnce(cifra, `t${index}.csv`, column(written))).rows?.map((row) => row[1])).toEqual(written);
});

it("decides types on all rows", async () => {
  const cifra = await testOwner();
  await cifra.addFile("late.csv", `n\n${"1\n".repeat(50_000)}1.5\n`);
  expect(await cifra.rows("SELECT sum(n) FROM late")).toEqual([["50001.5"]]);
  await cifra.addFile("mixed.csv", `zip,day,gap\n${"90210,01/02/2025,n/a\n".repeat(3000)}01234,01/13/2025,4\n`);
  expect(await cifra.rows("SELECT min(zip), max(day), sum(gap) FROM mixed")).toEqual([["01234", "2025-01-13", 4]]);
});

it("keeps the odd word of a typed column beside it, and says so on answers", async () => {
  const cifra = await testOwner();
  const table = await read(cifra, "a.csv", "k,amount\na,10\nb,pending\nc,20\nd,n/a\n");
  expect(table.names).toEqual(["k", "amount", "amount_text"]);
  expect(table.rows).toEqual([
    ["a", 10, null],
    ["b", null, "pending"],
    ["c", 20, null],
    ["d", null, null],
  ]);
  expect(table.entry("text-set-aside")).toMatchObject({ count: 1, examples: ["pending"] });
  expect(table.entry("missing-marks")).toMatchObject({ count: 1, examples: ["n/a"] });
  expect(table.notes).toContain("text-set-aside");
});

it("reads numbers as dates only under a header that says so", async () => {
  const cifra = await testOwner();
  const { rows } = await read(cifra, "a.csv", "order date,fecha,sales to date,n\n45720,20250304,45720,20250304\n");
  expect(rows).toEqual([["2025-03-04", "2025-03-04", 45720, 20250304]]);
});
