import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Socket } from "node:net";
import type { Services } from "../operations/services.ts";
import { createMcpServer } from "./server.ts";

/** Serves one bridge. It speaks only MCP, as the named client. */
export function serveBridge(services: Services, socket: Socket, clientName: string): void {
  const { id } = services.clients.forBridge(clientName);
  const connection = serveStdio(() => createMcpServer(services, id), {
    transport: new StdioServerTransport(socket, socket),
  });
  socket.once("close", () => void connection.close());
  socket.resume();
}
