import { expect, it } from "vitest";
import { ownerWithModel } from "../support/owner-with-model.ts";
import { rowsOf, testOwner } from "../support/owner.ts";

const answering = (sql: string) => (request: any) =>
  request.messages.at(-1).role === "tool" ? { text: "Done." } : { tool: "run_sql", input: { sql } };

it("reuses a confirmed query on today's data, shows it for similar questions, and drops it when the schema changes", async () => {
  const { cifra, model } = await ownerWithModel([answering("SELECT sum(amount) AS takings FROM sales")]);
  const first = await cifra.ask("What did the tills ring up?");
  await cifra.call("verify_answer", { request_uuid: first.uuid });
  cifra.files.write("sales.csv", "region,amount\nNorth,1\nSouth,2\n");
  await cifra.restart();
  const again = await cifra.ask("what did the tills ring up");
  expect(again).toMatchObject({ answered_by: "memory", figures: [{ text: "3" }] });
  expect(model.requests).toHaveLength(2);

  await cifra.ask("What did the northern tills ring up?");
  expect(JSON.stringify(model.requests[2].messages)).toContain("AS takings");

  cifra.files.write("sales.csv", "region,value\nNorth,1\n");
  await cifra.call("refresh_source", { name: "sales" });
  expect((await cifra.call("list_verified", {})).queries).toEqual([]);
});

it("answers with the user's correction, even where it could answer by itself", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "kind,amount\nsale,10\ntest,90\n");
  const { uuid } = await cifra.ask("total amount");
  await cifra.call("verify_answer", { request_uuid: uuid, sql: "SELECT sum(amount) FROM sales WHERE kind <> 'test'" });
  expect(rowsOf(await cifra.ask("Total amount?"))).toEqual([[10]]);
  await cifra.call("forget_verified", { question: "total amount" });
  expect(rowsOf(await cifra.ask("total amount"))).toEqual([[100]]);
});

it("gives January's revenue in February for a question about last month that was confirmed in January", async () => {
  const cifra = await testOwner({ now: "2025-01-20T12:00:00" });
  await cifra.addFile("sales.csv", "day,revenue\n2024-12-05,10\n2025-01-05,20\n");
  const { uuid } = await cifra.ask("Revenue last month");
  await cifra.call("verify_answer", { request_uuid: uuid });
  cifra.clock.now = new Date("2025-02-10T12:00:00");
  const again = await cifra.ask("Revenue last month");
  expect(again).toMatchObject({ answered_by: "memory" });
  expect(rowsOf(again)).toEqual([[20]]);
});

it("never replays literal SQL for a question that depends on the date or on earlier turns", async () => {
  const { cifra } = await ownerWithModel([answering("SELECT sum(amount) FROM sales WHERE region = 'North'")]);
  const dated = await cifra.ask("What did the tills ring up last week?");
  const followUp = await cifra.ask("What did the tills ring up overall?", { thread_uuid: dated.thread_uuid });
  expect(await cifra.call("verify_answer", { request_uuid: dated.uuid })).toMatchObject({
    exampleOnly: "depends-on-date",
  });
  expect(await cifra.call("verify_answer", { request_uuid: followUp.uuid })).toMatchObject({
    exampleOnly: "depends-on-thread",
  });
  for (const { message } of [dated, followUp]) expect(await cifra.ask(message)).toMatchObject({ answered_by: "model" });
});

it("keeps a confirmed query while another source makes its table's name ambiguous", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", "amount\n5\n");
  const question = "how are we doing?";
  await cifra.call("verify_answer", { request_uuid: (await cifra.ask(question)).uuid, sql: "FROM sales" });
  const path = cifra.files.write("other.json", '{"sales": [{"x": 1}], "costs": [{"x": 2}]}');
  await cifra.call("add_source", { path });
  expect((await cifra.ask(question)).status).toBe("needs_input");
  await cifra.call("remove_source", { name: "other" });
  expect(await cifra.ask(question)).toMatchObject({ answered_by: "memory" });
});
