import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { version } from "../installation.ts";
import { perform, textOf } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { reportOf } from "../shared/problem.ts";
import { asClient } from "./client-call.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";
import { builtInTools, toolOperations } from "./tool-list.ts";

const instructions =
  "Cifra is a data analyst for the user's own files and databases. Call create_thread, then submit_chat with a question, and save_to_smartbook to keep the results. To write SQL yourself, call search_data and then run_sql. Report figures exactly as Cifra returns them, and pass on its warnings.";

/** The MCP server for one client's connection, in either generation of the protocol. */
export function createMcpServer(services: Services, clientId: string): Server {
  const server = new Server(
    { name: "cifra", version },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions },
  );
  serveResources(server, services, clientId);
  servePrompts(server);
  server.setRequestHandler("tools/list", () => ({ tools: builtInTools() }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const definition = toolOperations.get(params.name);
    if (!definition)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool "${params.name}". See tools/list.`);
    try {
      let images: string[] = [];
      const output = await asClient({ services, clientId, context, action: params.name }, async (call) => {
        const result = await perform(definition, params.arguments, call);
        images = definition.images?.(result, call) ?? [];
        return result;
      });
      const isError = "status" in output && output.status === "failed";
      return {
        content: [
          { type: "text", text: textOf(definition, output) },
          ...images.map((data) => ({ type: "image" as const, data, mimeType: "image/png" })),
        ],
        structuredContent: output,
        ...(isError && { isError }),
      };
    } catch (thrown) {
      const error = reportOf(thrown);
      return {
        content: [{ type: "text", text: `Error (${error.code}): ${error.message}` }],
        structuredContent: { error },
        isError: true,
      };
    }
  });
  return server;
}
