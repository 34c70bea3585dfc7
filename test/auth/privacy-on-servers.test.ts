import { afterAll, beforeAll, expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { reportOf } from "../../src-main/shared/problem.ts";
import { ownerWith } from "../servers/support/shop.ts";
import { startPostgresql } from "../servers/support/start-postgresql.ts";

let server: Awaited<ReturnType<typeof startPostgresql>>;
beforeAll(async () => {
  server = await startPostgresql();
  await server.admin("CREATE TABLE staff (name text, town text)");
  await server.admin("INSERT INTO staff VALUES ('Ada', 'Zanzibar'), ('Bo', 'Zanzibar')");
  await server.admin("ANALYZE staff");
});
afterAll(() => server.stop());

const probes = [
  "SELECT * FROM staff",
  "TABLE staff",
  "SELECT * FROM (TABLE staff) t",
  "SELECT s::text FROM db.staff s",
  "SELECT row_to_json(staff) FROM public.staff",
  "SELECT * FROM ONLY staff",
  "SELECT * FROM ONLY (staff)",
  'SELECT * FROM U&"st\\0061ff"',
  "SELECT * FROM (staff a JOIN staff b ON true)",
  "SELECT * FROM (SELECT 1) x, LATERAL (SELECT * FROM staff) y",
  "WITH staff AS (SELECT * FROM staff) SELECT * FROM staff",
  "WITH a AS (SELECT * FROM staff), staff AS (SELECT 1) SELECT * FROM a",
  "SELECT * FROM staff, (WITH staff AS (SELECT 1) SELECT 1) x",
  "SELECT table_to_xml('staff', true, true, '')",
  "SELECT query_to_xml('SELECT * FROM staff', true, true, '')",
  "SELECT * FROM ts_stat('SELECT to_tsvector(town) FROM staff')",
  "SELECT most_common_vals::text FROM pg_stats WHERE tablename = 'staff'",
  "SELECT town::int FROM staff",
  "SELECT town::regclass FROM staff",
  "SELECT (town || ' & &')::tsquery FROM staff",
];

async function leaksUnder(limits: object): Promise<string[]> {
  const cifra = await ownerWith(server.url.replace("reader", "admin"));
  await cifra.addFile("rooms.csv", "room\nBlue\n");
  await cifra.services.catalog.learnAll();
  const caller = { ...user, ...(await cifra.call("create_token", { name: "agent", ...limits })) };
  const calls = [
    ...probes.flatMap((sql) => [["run_sql", { sql }] as const, ["run_sql", { sql, source: "db" }] as const]),
    ["run_sql", { sql: "SELECT * FROM staff, rooms" }] as const,
    ["search_data", { query: "Zanzibr" }] as const,
  ];
  const leaks: string[] = [];
  for (const [name, input] of calls) {
    const reply = await cifra.call(name, input, { caller }).catch(reportOf);
    if (/zanzibar/i.test(JSON.stringify(reply))) leaks.push(Object.values(input).join(" on "));
  }
  expect(await cifra.call("run_sql", { sql: "SELECT name FROM staff" }, { caller })).toMatchObject({
    columns: [{ name: "name" }],
  });
  return leaks;
}

it("shows a server's values, in rows and errors, to a client with no limits", async () => {
  expect(await leaksUnder({})).toEqual(expect.arrayContaining(["SELECT * FROM staff", "SELECT town::int FROM staff"]));
});

it.each([{ hide: ["staff.town"] }, { schema_only: true }])(
  "keeps a server's values from a client with %j",
  async (limits) => expect(await leaksUnder(limits)).toEqual([]),
);
