import { expect, it, onTestFinished } from "vitest";
import { installedCifra, tool } from "../support/installed.ts";

it("carries text with Unicode's line and paragraph separators through stdio and the command line", async () => {
  const cifra = installedCifra();
  onTestFinished(cifra.close);
  const text = "one\u2028two\u2029three";
  const sql = `SELECT '${text}'`;
  expect((await cifra.json("sql", sql)).rows).toEqual([[text]]);
  expect((await tool(await cifra.connect(), "run_sql", { sql })).rows).toEqual([[text]]);
});
