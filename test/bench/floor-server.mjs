// The floor: the MCP SDK with one DuckDB tool and nothing else. Plain JavaScript, so that it pays nothing for types.
import { DuckDBInstance } from "@duckdb/node-api";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const connection = await (await DuckDBInstance.create(process.argv[2] ?? ":memory:")).connect();

serveStdio(() => {
  const server = new McpServer({ name: "floor", version: "1" });
  server.registerTool("run_sql", { inputSchema: z.object({ sql: z.string() }) }, async ({ sql }) => ({
    content: [{ type: "text", text: JSON.stringify((await connection.runAndReadAll(sql)).getRowsJson()) }],
  }));
  return server;
});
