import { expect, it } from "vitest";
import { isServerAddress } from "../../src-main/shared/server-address.ts";
import { addressText, parseAddress } from "../../src-main/sources/servers/address.ts";
import { tlsModeFor } from "../../src-main/sources/servers/tls.ts";

it.each([
  ["postgres://ana:p%40ss@DB.example/sales", "postgresql://ana@db.example:5432/sales", "p@ss"],
  [
    " postgresql+psycopg2://ana:a#b/c@d?e%@db.example:6432/sales ",
    "postgresql://ana@db.example:6432/sales",
    "a#b/c@d?e%",
  ],
  [
    "jdbc:mysql://db.example:3307/sales?user=ana@corp&password=a@b&useSSL=false",
    "mysql://ana%40corp@db.example:3307/sales?sslmode=disable",
    "a@b",
  ],
  [
    "mariadb://ana@[::1]/a%C3%B1o?ssl-mode=VERIFY_IDENTITY&token=secret",
    "mysql://ana@[::1]:3306/a%C3%B1o?sslmode=verify-full",
    undefined,
  ],
  ["trino://ana@corp.example@db.example:443/hive/web", "trino://ana%40corp.example@db.example:443/hive/web", undefined],
])("reads %s, and keeps the password apart", (text, saved, password) => {
  const parsed = parseAddress(text);
  expect(isServerAddress(text)).toBe(true);
  expect([addressText(parsed.address), parsed.password]).toEqual([saved, password]);
  expect(parseAddress(saved)).toEqual({ address: parsed.address, password: undefined });
});

it.each([
  ["mssql://ana:canary@db.example/sales", "cannot connect to mssql://"],
  ["postgres://ana:canary@db.example:port/sales", "host or port"],
  ["postgres://ana:canary/sales", "host or port"],
  ["postgres://ana:canary@db.example", "no database"],
  ["postgres://:canary@db.example/sales", "no user"],
  ["postgres://ana:canary@db.example/sales?sslmode=canary", "sslmode must be"],
])("explains %s without repeating it", (text, cause) => {
  expect(() => parseAddress(text)).toThrow(cause);
  expect(() => parseAddress(text)).not.toThrow("canary");
});

it("verifies every server but one on this machine", () => {
  const modeAt = (host: string) => tlsModeFor(parseAddress(`postgres://ana@${host}/sales`).address);
  expect(["db.example", "127.0.0.1.example", "localhost", "[::1]"].map(modeAt)).toEqual([
    "verify-full",
    "verify-full",
    "prefer",
    "prefer",
  ]);
});
