import { expect, it } from "vitest";
import { joinText } from "../../src-main/shared/cell-text.ts";
import { catalogOwner } from "./support.ts";

async function joinsOf(owner: Awaited<ReturnType<typeof catalogOwner>>) {
  const { relationships, otherJoins = [] } = await owner.retrieve("");
  return { followed: relationships.map(joinText), others: otherJoins.map(joinText) };
}

it.each([
  ["customers", "id", "customer_id"],
  ["customers", "CustomerID", "Customer ID"],
  ["customers", "id", "billing_customer_id"],
  ["dim_customer", "customer_key", "customer_key"],
  ["clientes", "id", "id_cliente"],
  ["clientes", "cod_cliente", "cod_cliente"],
  ["catalogue", "sku", "sku"],
  ["countries", "name", "country"],
])("infers that %s.%s is what %s points to", async (table, key, reference) => {
  const owner = await catalogOwner();
  await owner.addFile(`${table}.csv`, `${key},size\nA1,5\nB2,5\nC3,6\n`);
  await owner.addFile("sales.csv", `amount,${reference}\n1,A1\n2,A1\n3,B2\n`);
  expect(await joinsOf(owner)).toEqual({
    followed: [`sales.${reference} = ${table}.${key} (many to one)`],
    others: [],
  });
});

it.each([
  ["the key repeats", "1\n1\n2"],
  ["the values do not match", "7\n8\n9"],
])("infers nothing when %s", async (_, ids) => {
  const owner = await catalogOwner();
  await owner.addFile("customers.csv", `id\n${ids}\n`);
  await owner.addFile("sales.csv", "id,customer_id\n1,1\n2,1\n3,2\n");
  expect(await joinsOf(owner)).toEqual({ followed: [], others: [] });
});

it("finds the one repeated key of a table too large to profile whole", async () => {
  const owner = await catalogOwner();
  await owner.addFile("visits.csv", "user_id,device_id\n1,1\n1,1\n");
  await owner.addQuery("users", "SELECT i::INTEGER AS id FROM range(1200000) AS t(i)");
  await owner.addQuery("devices", "SELECT (i % 1199999)::INTEGER AS id FROM range(1200000) AS t(i)");
  expect((await joinsOf(owner)).followed).toEqual(["visits.user_id = users.id (many to one)"]);
});

it("gives declared keys the cardinality that their values have", async () => {
  const owner = await catalogOwner();
  await owner.addSqlite(
    "school",
    `CREATE TABLE pupil (n INTEGER PRIMARY KEY, town TEXT); INSERT INTO pupil VALUES (1, 'a'), (2, 'a');
     CREATE TABLE locker (holder INTEGER REFERENCES pupil (n)); INSERT INTO locker VALUES (1), (2), (NULL);
     CREATE TABLE bus (stop TEXT REFERENCES pupil (town)); INSERT INTO bus VALUES ('a'), ('a');
     CREATE TABLE term (y INTEGER, t INTEGER, PRIMARY KEY (y, t)); INSERT INTO term VALUES (1, 1), (1, 2);
     CREATE TABLE exam (y INTEGER, t INTEGER, FOREIGN KEY (y, t) REFERENCES term (y, t)); INSERT INTO exam VALUES (1, 1), (1, 1)`,
  );
  const { followed, others } = await joinsOf(owner);
  expect(followed).toEqual(["locker.holder = pupil.n (one to one)"]);
  expect(others.toSorted()).toEqual([
    "bus.stop = pupil.town (many to many)",
    "exam.y = term.y AND exam.t = term.t (many to one)",
  ]);
});

it("lets the glossary add a join and rule one out", async () => {
  const owner = await catalogOwner();
  await owner.addFile("customers.csv", "id\n1\n2\n");
  await owner.addFile("sales.csv", "customer_id,payer\n1,2\n1,2\n");
  const to = { table: "customers", references: "id" };
  const joins = [
    { column: "payer", ...to },
    { column: "customer_id", ...to, ignore: true },
  ];
  await owner.call("set_glossary", { tables: [{ name: "sales", joins }] });
  expect((await joinsOf(owner)).followed).toEqual(["sales.payer = customers.id (many to one)"]);
});
