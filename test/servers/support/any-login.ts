import { expect, it } from "vitest";
import { testOwner } from "../../support/owner.ts";
import { password, type TestServer } from "./server-process.ts";
import { ownerWith } from "./shop.ts";

/** For a server with passwords, TLS, declared keys, and an administrator named `admin`. */
export function itLogsIn(server: () => TestServer & { certificate: string }, cipherSql: string): void {
  it("warns of a privileged login, and reads declared keys", async () => {
    const owner = await ownerWith(server().url);
    expect(owner.source.login_warnings?.filter(({ severity }) => severity === "warning")).toEqual([]);
    expect(owner.source.tables.find(({ name }) => name === "orders")).toMatchObject({
      primary_key: ["order_id"],
      foreign_keys: [{ columns: ["customer_id"], table: "customers", references: ["customer_id"] }],
    });
    const tested = await owner.call("test_server", { url: server().url.replace("reader", "admin") });
    expect(tested.login_warnings).toMatchObject([{ code: "privileged-login", severity: "warning" }]);
    expect((await owner.call("list_sources", {})).sources).toHaveLength(1);
  });

  it("says why it could not connect, and keeps a working password when a wrong one is tried", async () => {
    const { url } = server();
    const owner = await ownerWith(url);
    const add = (changed: string) => owner.call("add_server", { url: changed }).catch((error: Error) => error);
    expect(await add(url.replace(password, "wrong-canary"))).toMatchObject({
      code: "login-refused",
      message: expect.not.stringContaining("canary"),
    });
    expect(await add(url.replace("/shop", "/shpo"))).toMatchObject({ code: "unknown-database" });
    expect(await owner.rows("SELECT count(*) FROM products")).toEqual([[20]]);
    // The kept password serves only its own source.
    await expect(owner.call("add_server", { url: url.replace(`:${password}`, ""), name: "other" })).rejects.toThrow(
      "CIFRA_PASSWORD_OTHER",
    );
    expect((await owner.call("list_sources", {})).sources).toHaveLength(1);
  });

  it("encrypts, and checks the certificate and its name when asked", async () => {
    const { url, certificate } = server();
    const owner = await testOwner();
    const isEncrypted = async (address: string) => {
      const { name } = await owner.call("add_server", { url: address });
      return Boolean((await owner.call("run_sql", { sql: cipherSql, source: name })).rows?.[0]?.[0]);
    };
    const misnamed = `${url.replace("127.0.0.1", "localhost")}?sslrootcert=${certificate}`;
    expect(await isEncrypted(url)).toBe(true);
    expect(await isEncrypted(`${url}?sslmode=disable`)).toBe(false);
    expect(await isEncrypted(`${url}?sslrootcert=${certificate}`)).toBe(true);
    expect(await isEncrypted(`${misnamed}&sslmode=verify-ca`)).toBe(true);
    await expect(isEncrypted(misnamed)).rejects.toMatchObject({ code: "tls-failed" });
    await expect(isEncrypted(`${url}?sslmode=verify-full`)).rejects.toMatchObject({ code: "tls-failed" });
  });
}
