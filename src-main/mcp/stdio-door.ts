import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Socket } from "node:net";
import type { Services } from "../operations/services.ts";
import { announcingChanges } from "./plugin-tools.ts";
import { createMcpServer } from "./server.ts";

/** Serves one bridge. It speaks only MCP, as the named client. */
export function serveBridge(services: Services, socket: Socket, clientName: string): void {
  const { id } = services.clients.forBridge(clientName);
  const connection = serveStdio(() => announcingChanges(createMcpServer(services, id), services), {
    transport: new StdioServerTransport(socket, socket),
  });
  // The bridge would only connect again, so it stays open and each of its calls is refused.
  const release = services.clients.connections.add({ clientId: id, isLasting: true, end() {} });
  socket.once("close", release).once("close", () => void connection.close());
  socket.resume();
}
