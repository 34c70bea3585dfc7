import { expect, it } from "vitest";
import { type Caller, defaultScopes } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";
import { smartbookWith } from "../support/smartbooks.ts";

it("turns a Smartbook into a tool that follows its inputs and leaves it unchanged", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "region,item,amount\nNorth,a,10\nNorth,b,20\nSouth,a,7\n");
  const book = await smartbookWith(cifra, {
    region: ["input", { control: "pick", of: "sales", column: "region" }],
    items: "SELECT item, amount FROM sales WHERE region = {{region}} ORDER BY item",
    total: ["figure", { of: "items", column: "amount" }],
  });
  const origin = `smartbook:${book.id.smartbook_uuid}`;
  const plugin = await cifra.call("add_plugin", { origin, name: "report", description: "Sales of a region" });
  expect(plugin.tools).toMatchObject([
    { name: "report_run", input_schema: { properties: { region: { type: "string" } } } },
  ]);
  expect(JSON.stringify(plugin)).not.toContain("North");

  const run = (input: Record<string, unknown>, caller?: Caller) =>
    cifra.call("call_plugin_tool", { name: "report_run", arguments: input }, caller && { caller });
  expect(await run({ region: "South" })).toMatchObject({
    text: expect.stringMatching(/"South"[^]*total[^]*\n7$/),
    table: [
      ["item", "amount"],
      ["a", 7],
    ],
    sources: ["sales.csv"],
  });
  expect(await book.rows("total")).toEqual([[30]]);
  await expect(run({ region: "East" })).rejects.toThrow("one of North, South");
  await expect(run({}, { id: "client", name: "client", scopes: defaultScopes, sourceIds: [] })).rejects.toThrow(
    "Unknown Smartbook",
  );

  const listed = async () => (await cifra.call("list_plugins", {})).plugins[0];
  await book.update("region", { name: "area" });
  expect(Object.keys((await listed())?.tools[0]?.input_schema.properties ?? {})).toEqual(["area"]);
  await cifra.call("trash_smartbook", book.id);
  expect(await listed()).toMatchObject({ tools: [], faults: [{ message: expect.stringContaining("trash") }] });
});
