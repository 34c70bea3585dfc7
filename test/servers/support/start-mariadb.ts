import { existsSync } from "node:fs";
import path from "node:path";
import mysql from "mysql2/promise";
import { freePort, password, serverFolder } from "./server-process.ts";

export async function startMariadb() {
  const place = serverFolder();
  const port = await freePort();
  const { certificate, key } = place.certify();
  const socketPath = path.join(place.folder, "socket");
  const common = [
    "--no-defaults",
    `--datadir=${path.join(place.folder, "data")}`,
    "--innodb-log-file-size=8M",
    "--innodb-flush-log-at-trx-commit=0",
  ];
  place.run("mariadb-install-db", [
    ...common,
    "--auth-root-authentication-method=normal",
    "--skip-test-db",
    "--skip-name-resolve",
  ]);
  const options = [
    "--bind-address=127.0.0.1",
    "--skip-name-resolve",
    `--port=${port}`,
    `--socket=${socketPath}`,
    `--ssl-cert=${certificate}`,
    `--ssl-key=${key}`,
    // Unlike the defaults, to show that results do not depend on them.
    "--default-time-zone=+09:00",
    "--sql-mode=ANSI_QUOTES,NO_BACKSLASH_ESCAPES",
  ];
  // Debian keeps it off an ordinary user's PATH.
  const server = place.start(
    existsSync("/usr/sbin/mariadbd") ? "/usr/sbin/mariadbd" : "mariadbd",
    [...common, ...options],
    "SIGKILL",
  );
  const client = await server.whenReady(() =>
    mysql.createConnection({ socketPath, user: "root", multipleStatements: true, rowsAsArray: true }),
  );
  client.on("error", () => {});
  await client.query(`CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop;
    CREATE USER reader IDENTIFIED BY '${password}', admin IDENTIFIED BY '${password}';
    GRANT SELECT ON shop.* TO reader; GRANT ALL ON *.* TO admin`);
  async function admin(sql: string) {
    const [rows] = await client.query(sql);
    return Array.isArray(rows) ? (rows as unknown[]).filter(Array.isArray).map((row) => row.map(String)) : [];
  }
  return {
    port,
    certificate,
    url: `mysql://reader:${password}@127.0.0.1:${port}/shop`,
    admin,
    running: async (text: string) =>
      (await admin(`SELECT 1 FROM information_schema.processlist WHERE user = 'reader' AND info LIKE '%${text}%'`))
        .length,
    stop: () => server.stop(),
  };
}
