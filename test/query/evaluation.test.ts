import { describe, expect, it } from "vitest";
import { compareRows } from "../../src-main/operations/evaluation/compare-rows.ts";
import { testOwner } from "../support/owner.ts";

describe("comparing rows", () => {
  it("ignores the order of columns, and of rows unless it matters", () => {
    const expected = [
      ["a", 1],
      ["b", 2],
    ];
    expect(
      compareRows(
        [
          [2, "b"],
          [1, "a"],
        ],
        expected,
        false,
      ),
    ).toBe("same");
    expect(
      compareRows(
        [
          [2, "b"],
          [1, "a"],
        ],
        expected,
        true,
      ),
    ).toBe("different");
    expect(
      compareRows(
        [
          ["a", 2],
          ["b", 1],
        ],
        expected,
        false,
      ),
    ).toBe("different");
    expect(
      compareRows(
        [
          ["a", 1, 9],
          ["b", 2, 9],
        ],
        expected,
        true,
      ),
    ).toBe("wider");
    expect(compareRows([["a"], ["b"]], expected, false)).toBe("different");
  });

  it("reads a value alike however it is typed, and keeps cents and long ids apart", () => {
    expect(compareRows([["7.50", "2024-01-02T00:00:00", 1 / 3]], [[7.5, "2024-01-02", 0.33]], false)).toBe("same");
    expect(compareRows([["1234567.89"]], [[1234567.88]], false)).toBe("different");
    expect(compareRows([["9007199254740993"]], [["9007199254740992"]], false)).toBe("different");
    expect(compareRows([[2.4]], [[2]], false)).toBe("different");
    expect(compareRows([[""]], [[null]], false)).toBe("different");
  });
});

describe("evaluate", () => {
  it("scores a file of questions, with ties apart", async () => {
    const cifra = await testOwner();
    await cifra.addFile("sales.csv", "region,amount\nNorth,10\nSouth,7\nNorth,3\n");
    const questions = [
      { question: "total amount", expected_rows: [[20]], lang: "en" },
      { question: "total amount by region", expected_sql: "SELECT sum(amount), region FROM sales GROUP BY 2" },
      { question: "total amount", expected_rows: [[21]], source: "sales" },
      { question: "will the zebras be happy?", expected_rows: [[1]] },
      { question: "total amount", expected_rows: [[0]], ties: "rows" },
    ];
    const path = cifra.files.write("questions.jsonl", questions.map((each) => JSON.stringify(each)).join("\r\n"));
    const { scores, tallies } = await cifra.call("evaluate", { path });
    expect(scores.map(({ verdict }) => verdict)).toEqual(["right", "right", "wrong", "passed", "wrong"]);
    expect((await cifra.call("list_threads", {})).threads).toEqual([]);
    expect(tallies).toMatchObject([
      { group: "all", questions: 4, right: 2, wrong: 1, passed: 1 },
      { group: "answerer instant", questions: 3 },
      { group: "language en", questions: 1 },
      { group: "ties, apart", wrong: 1 },
    ]);
  });

  it("names the line that is not a question", async () => {
    const cifra = await testOwner();
    const path = cifra.files.write("questions.jsonl", '\n{"question": "total amount"}');
    await expect(cifra.call("evaluate", { path })).rejects.toThrow(/Line 2 .*expected_rows or expected_sql/s);
  });
});
