import { expect, it, onTestFinished } from "vitest";
import { ownerWithPlugin, typescriptPlugin } from "../plugins/support.ts";
import { loadShop, ownerWith } from "../servers/support/shop.ts";
import { startPostgresql } from "../servers/support/start-postgresql.ts";
import { figuresOf, smartbookWith } from "../support/smartbooks.ts";

it("calls a plugin again once its result is old, and on request", async () => {
  const counter = `let calls = 0; tool("count", () => ({ text: "Call " + ++calls, sources: ["counter"] }));`;
  const { cifra, callTool } = await ownerWithPlugin(typescriptPlugin(counter));
  const thread_uuid = await cifra.newThread();
  await callTool("count", {}, thread_uuid);
  const { smartbook_uuid } = await cifra.call("save_to_smartbook", { thread_uuid });
  const shown = async () =>
    Object.values((await cifra.call("view_dashboard", { smartbook_uuid, state: {} })).tiles)[0]?.text?.figures[0]
      ?.value;
  expect([await shown(), await shown()]).toEqual(["Call 2", "Call 2"]);
  cifra.clock.now = new Date(cifra.clock.now.getTime() + 6 * 60_000);
  expect(await shown()).toBe("Call 3");
  expect((await cifra.call("run_smartbook", { smartbook_uuid })).cells[0]?.text).toBe("Call 4");
}, 60_000);

it("binds inputs on a server, and filters a server's cell by its result", async () => {
  const server = await startPostgresql();
  onTestFinished(() => server.stop());
  await loadShop(server);
  const cifra = await ownerWith(server.url);
  const book = await smartbookWith(cifra, {
    least: ["input", { control: "number", value: 0 }],
    counts: "SELECT category, count(*) AS n FROM products WHERE list_price >= {{least}} GROUP BY 1 ORDER BY 1",
    total: ["figure", { of: "counts", column: "n" }],
  });
  const direct = (where: string) => cifra.rows(`SELECT count(*) FROM products WHERE ${where}`);
  expect(figuresOf(await book.view([], { least: 100 })).total).toEqual(await direct("list_price >= 100"));
  expect(figuresOf(await book.view([{ key: "counts", values: ["Kitchen"] }])).total).toEqual(
    await direct("category = 'Kitchen'"),
  );
  expect(await direct("category = 'Kitchen'")).not.toEqual([[0]]);
}, 60_000);
