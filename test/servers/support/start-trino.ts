import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "../../support/folders.ts";
import { freePort, startProcess } from "./server-process.ts";

/** Runs the `trino-server` on the PATH, with the catalogs `tpch` and `memory`. */
export async function startTrino() {
  const files = scratchFolder();
  const port = await freePort();
  const base = `http://127.0.0.1:${port}`;
  mkdirSync(path.join(files.folder, "catalog"));
  const settings = {
    "node.properties": [
      "node.environment=test",
      ...["bind-ip", "internal-address", "external-address"].map((name) => `node.${name}=127.0.0.1`),
    ],
    "config.properties": [
      "coordinator=true",
      "node-scheduler.include-coordinator=true",
      `http-server.http.port=${port}`,
      `discovery.uri=${base}`,
    ],
    "jvm.config": ["-Xmx2G", "-XX:TieredStopAtLevel=1", "-Djdk.attach.allowAttachSelf=true"],
    "catalog/tpch.properties": ["connector.name=tpch"],
    "catalog/memory.properties": ["connector.name=memory"],
  };
  for (const [name, lines] of Object.entries(settings)) files.write(name, lines.join("\n"));
  const args = ["run", "--etc-dir", files.folder, "--data-dir", path.join(files.folder, "data")];
  const server = startProcess(
    spawn("trino-server", args, { stdio: ["ignore", "ignore", "pipe"] }),
    "SIGKILL",
    files.remove,
  );

  async function admin(sql: string) {
    const headers = { "X-Trino-User": "admin", "X-Trino-Catalog": "memory", "X-Trino-Schema": "default" };
    const rows: string[][] = [];
    for (let reply = await fetch(`${base}/v1/statement`, { method: "POST", headers, body: sql }); ;) {
      const page = (await reply.json()) as { nextUri?: string; data?: unknown[][]; error?: { message: string } };
      if (page.error) throw new Error(page.error.message);
      for (const row of page.data ?? []) rows.push(row.map(String));
      if (!page.nextUri) return rows;
      reply = await fetch(page.nextUri, { headers });
    }
  }
  await server.whenReady(() => admin("SELECT count(*) FROM tpch.tiny.nation"));
  return {
    port,
    url: `trino://reader@127.0.0.1:${port}/memory/default`,
    admin,
    running: async (text: string) =>
      (
        await admin(
          `SELECT 1 FROM system.runtime.queries WHERE "user" = 'reader' AND state = 'RUNNING' AND query LIKE '%${text}%'`,
        )
      ).length,
    stop: () => server.stop(),
  };
}
