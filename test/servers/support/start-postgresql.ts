import { globSync } from "node:fs";
import path from "node:path";
import pg from "pg";
import { freePort, password, serverFolder } from "./server-process.ts";

export async function startPostgresql() {
  // Debian keeps these off the PATH.
  const bin = (name: string) => path.join(globSync("/usr/lib/postgresql/*/bin").toSorted().at(-1) ?? "", name);
  const place = serverFolder();
  const port = await freePort();
  const { certificate, key } = place.certify();
  place.run(
    bin("initdb"),
    "-D data -U admin --auth-local=trust --auth-host=scram-sha-256 -E UTF8 --locale=C --no-sync".split(" "),
  );
  const settings = {
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: place.folder,
    fsync: "off",
    ssl: "on",
    ssl_cert_file: certificate,
    ssl_key_file: key,
    // Unlike the defaults, to show that results do not depend on them.
    timezone: "Asia/Tokyo",
    datestyle: "German",
    standard_conforming_strings: "off",
  };
  const options = Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const server = place.start(bin("postgres"), ["-D", "data", ...options], "SIGQUIT");
  async function connect(database: string) {
    const client = new pg.Client({ host: place.folder, port, user: "admin", database }).on("error", () => {});
    await client.connect();
    return client;
  }
  const first = await server.whenReady(() => connect("postgres"));
  await first.query("CREATE DATABASE shop");
  await first.end();
  const client = await connect("shop");
  await client.query(`SET standard_conforming_strings = on; ALTER ROLE admin PASSWORD '${password}';
    CREATE ROLE reader LOGIN PASSWORD '${password}' IN ROLE pg_read_all_data`);
  const admin = async (text: string) =>
    ((await client.query<unknown[]>({ text, rowMode: "array" })).rows ?? []).map((row) => row.map(String));
  return {
    port,
    certificate,
    url: `postgres://reader:${password}@127.0.0.1:${port}/shop`,
    admin,
    running: async (text: string) =>
      (
        await admin(
          `SELECT 1 FROM pg_stat_activity WHERE usename = 'reader' AND state = 'active' AND query LIKE '%${text}%'`,
        )
      ).length,
    stop: () => server.stop(),
  };
}
