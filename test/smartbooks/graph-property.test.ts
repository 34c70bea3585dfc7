import * as fc from "fast-check";
import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";
import { type CellSource, smartbookWith } from "../support/smartbooks.ts";

const name = fc.constantFrom("a", "b", "c", "d", "e");
const small = fc.integer({ min: 0, max: 9 });
const source: fc.Arbitrary<CellSource> = fc.oneof(
  small.map((n) => `SELECT ${n} AS n`),
  small.map((n) => `SELECT (sum(n) + ${n})::INT AS n FROM numbers`),
  {
    weight: 3,
    arbitrary: fc
      .tuple(name, name)
      .map(([x, y]) => `SELECT (SELECT max(n) FROM ${x}) * 3 + (SELECT max(n) FROM ${y}) AS n`),
  },
  { weight: 2, arbitrary: name.map((x) => `SELECT n + 1 AS n FROM ${x}`) },
  name.map((x) => `SELECT {{${x}}} AS n`),
  small.map((value): CellSource => ["input", { control: "number", value }]),
  name.map((of): CellSource => ["figure", { of, column: "n" }]),
  name.map((x): CellSource => ["markdown", `{{${x}}}`]),
);
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ type: fc.constant("write" as const), name, source }) },
  fc.record({ type: fc.constant("remove" as const), name }),
  fc.record({ type: fc.constant("rename" as const), name, to: name }),
  fc.record({ type: fc.constant("undo" as const) }),
  fc.record({ type: fc.constant("data" as const), n: small }),
  { weight: 4, arbitrary: fc.record({ type: fc.constant("run" as const) }) },
);

it("gives the same as running everything after any edits, and then has nothing left to run", async () => {
  const cifra = await testOwner();
  await cifra.addFile("numbers.csv", "n\n1\n");
  let doneCells = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
      const book = await smartbookWith(cifra, {
        a: "SELECT 1 AS n",
        b: "FROM numbers",
        c: "SELECT a.n + b.n AS n FROM a, b",
      });
      for (const next of steps) {
        const cells = await book.all();
        const existing = cells.find((cell) => "name" in next && cell.name === next.name);
        if (next.type === "run") await book.refresh();
        if (next.type === "undo") await cifra.call("undo_smartbook", book.id);
        if (next.type === "remove" && existing) await book.remove(next.name);
        if (next.type === "rename" && existing && !cells.some((cell) => cell.name === next.to))
          await book.update(next.name, { name: next.to });
        if (next.type === "data")
          cifra.files.write("numbers.csv", `n\n${"1".repeat(next.n + 1).slice(0, 5)}\n`.padEnd(12 + next.n, "\n"));
        if (next.type !== "write") continue;
        if (existing?.kind === "sql" && typeof next.source === "string")
          await book.update(next.name, { code: next.source });
        else {
          if (existing) await book.remove(next.name);
          await book.add(next.name, next.source);
        }
      }

      const { smartbooks } = cifra.services;
      const job = { signal: new AbortController().signal, progress() {} };
      const outcomeOf = ({ graph, runs, results }: Awaited<ReturnType<typeof smartbooks.refresh>>) =>
        graph.cells.map((cell) => {
          const { frame, liveText, input } = (runs.get(cell)?.status === "done" && results.get(cell.uuid)) || {};
          return { name: cell.name, run: runs.get(cell), rows: frame?.head, liveText, input };
        });
      const incremental = outcomeOf(await smartbooks.refresh(user, book.id.smartbook_uuid, job));
      expect(incremental).toEqual(outcomeOf(await smartbooks.runAside(user, book.id.smartbook_uuid, {}, job)));
      doneCells += incremental.filter(({ run }) => run?.status === "done").length;

      const ran: unknown[] = [];
      await cifra.call("refresh_smartbook", book.id, { progress: (update) => ran.push(update) });
      expect(ran).toEqual([]);
    }),
    { seed: 5, numRuns: 25 },
  );
  expect(doneCells).toBeGreaterThan(25);
}, 60_000);
