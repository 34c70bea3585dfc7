import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { itLogsIn } from "./support/any-login.ts";
import { itChecksSql } from "./support/any-check.ts";
import { itAnswersQuestions } from "./support/any-plan.ts";
import { itRunsQueries } from "./support/any-server.ts";
import { loadShop, ownerWith } from "./support/shop.ts";
import { startMariadb } from "./support/start-mariadb.ts";

let server: Awaited<ReturnType<typeof startMariadb>>;
beforeAll(async () => {
  server = await startMariadb();
  await loadShop(server);
});
afterAll(() => server.stop());

itRunsQueries(() => server);
itChecksSql(() => server, {
  quoted: (name) => `\`${name}\``,
  unparsed: "SELECT list_price DIV 2 FROM products LIMIT 1, 2",
});
itAnswersQuestions(() => server, { hasMedian: false });
itLogsIn(
  () => server,
  "SELECT variable_value FROM information_schema.session_status WHERE variable_name = 'SSL_CIPHER'",
);

it("refuses files, locks, hidden statements and writing functions, even for an administrator", async () => {
  const owner = await ownerWith(server.url.replace("reader", "admin"));
  const refused = [
    "SELECT load_file('canary')",
    "SELECT `LOAD_FILE` /* */ ('canary')",
    "SELECT '\\'', load_file('canary') -- '",
    "SELECT 1--load_file('canary')",
    "SELECT 1 INTO OUTFILE 'canary'",
    "SELECT 1e0into dumpfile 'canary'",
    "SELECT 1 /*! INTO OUTFILE 'canary' */",
    "SELECT 1 /*M! INTO OUTFILE 'canary' */",
    "SELECT @kept := 1",
    "SELECT get_lock('a', 1)",
    "SELECT * FROM mysql.global_priv",
    "SHOW GRANTS",
  ];
  for (const sql of refused) await expect(owner.there(sql), sql).rejects.toThrow(/^Refused: Cifra/);
  await server.admin("CREATE FUNCTION wipe() RETURNS INT BEGIN DELETE FROM order_lines; RETURN 1; END");
  await expect(owner.there("SELECT wipe()")).rejects.toThrow(/^Refused by MySQL.*READ ONLY transaction/);
});

it("does not take a quoted column for text", async () => {
  const owner = await ownerWith(server.url);
  await expect(owner.rows('SELECT sum("revenue") FROM order_lines')).rejects.toThrow("Write `revenue` for the column");
  await expect(owner.rows('SELECT name AS "n" FROM products ORDER BY "n"')).rejects.toThrow("Write `n` for the column");
  expect(await owner.rows('SELECT `list_price` FROM `products` WHERE name = "Kettle" # note')).toEqual([["44.90"]]);
});

it("keeps types and values exact", async () => {
  const cases: [declared: string, sql: string, type: string, value: unknown][] = [
    ["BIGINT UNSIGNED", "18446744073709551615", "UBIGINT", "18446744073709551615"],
    ["BIGINT", "-9007199254740993", "BIGINT", "-9007199254740993"],
    ["INT UNSIGNED", "4294967295", "BIGINT", 4_294_967_295],
    ["INT(5) ZEROFILL", "42", "BIGINT", 42],
    ["DECIMAL(19,2)", "12345678901234567.89", "DECIMAL(19,2)", "12345678901234567.89"],
    ["DECIMAL(65,2)", "-0.5", "DECIMAL(38,2)", "-0.50"],
    ["DOUBLE", "0.1e0 + 0.2e0", "DOUBLE", 0.1 + 0.2],
    ["BIT(9)", "257", "UBIGINT", 257],
    ["TEXT", "'São 😀'", "VARCHAR", "São 😀"],
    ["VARCHAR(9) CHARACTER SET latin1", "'Año'", "VARCHAR", "Año"],
    ["ENUM('a', 'b')", "'b'", "VARCHAR", "b"],
    ["VARBINARY(4)", "x'00ff'", "BLOB", "\\x00\\xFF"],
    ["DATETIME(6)", "'2024-03-10 02:30:00.123456'", "TIMESTAMP", "2024-03-10T02:30:00.123456"],
    ["TIMESTAMP", "'2024-03-10 09:00:00'", "TIMESTAMP", "2024-03-10T00:00:00"],
    ["TIME", "'12:30:00'", "TIME", "12:30:00"],
    ["TIME", "'838:59:59'", "VARCHAR", "838:59:59"],
    ["TIME", "'-01:00:00'", "VARCHAR", "-01:00:00"],
    ["DATE", "'0000-00-00'", "VARCHAR", "0000-00-00"],
  ];
  await server.admin(`CREATE TABLE kinds (${cases.map(([declared], index) => `c${index} ${declared}`).join(", ")});
    INSERT INTO kinds VALUES (${cases.map(([, sql]) => sql).join(", ")})`);
  onTestFinished(async () => void (await server.admin("DROP TABLE kinds")));
  const owner = await ownerWith(server.url);
  const cell = await owner.there("SELECT * FROM kinds");
  expect(cell.columns?.map(({ type }) => type)).toEqual(cases.map(([, , type]) => type));
  expect(cell.rows).toEqual([cases.map(([, , , value]) => value)]);
  for (const [index, [declared, , type, value]] of cases.entries()) {
    expect(await owner.there(`SELECT c${index} FROM kinds`), declared).toMatchObject({
      columns: [{ type }],
      rows: [[value]],
    });
  }
});
