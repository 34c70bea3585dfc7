import { expect, it } from "vitest";
import { calculate } from "../../src-main/query/calculate.ts";

it.each([
  ["0.1 + 0.2", "0.3"],
  ["9007199254740993 * 10 + 12345678901234567.89", "102417671448644497.89"],
  ["-2 ^ 2 + 2 ** 3 ^ 2", "508"],
  ["(120 - 80) / 80 * 100", "50"],
  ["15% * 200", "30"],
  ["round(2.675, 2) + avg(1, 2) + max(1, 5) + sqrt(16)", "13.18"],
  ["1e21 + 1", "1000000000000000000001"],
])("computes %s exactly", (expression, value) => expect(calculate(expression)).toEqual({ value, exact: true }));

it("says when a result was rounded", () => {
  expect(calculate("2 / 3")).toEqual({ value: "0.6666666666666666666666666666666667", exact: false });
});

it.each([
  ["1 / 0", "division-by-zero"],
  ["9 ^ 9 ^ 9", "no-result"],
  ["1,234 + 1", "invalid-expression"],
  ["constructor(1)", "invalid-expression"],
  ["(1 + 2", "invalid-expression"],
  ["", "invalid-expression"],
])("refuses %s", (expression, code) => expect(() => calculate(expression)).toThrow(expect.objectContaining({ code })));
