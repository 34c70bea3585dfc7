import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import path from "node:path";
import { mcpClient } from "../support/installed.ts";

/** Starts the floor server, on a DuckDB file if one is given. */
export async function connectFloor(...database: string[]) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [path.join(import.meta.dirname, "floor-server.mjs"), ...database],
  });
  const client = mcpClient("2025");
  await client.connect(transport);
  return { client, pid: transport.pid ?? 0 };
}
