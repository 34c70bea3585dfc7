import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { version } from "../installation.ts";
import { operations } from "../operations/index.ts";
import { type Operation, perform, textOf } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { reportOf } from "../shared/problem.ts";
import { asClient } from "./client-call.ts";
import { pluginCallFor, pluginTools, withPluginInstructions } from "./plugin-tools.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";
import { builtInTools, toolOperations } from "./tool-list.ts";

const instructions =
  "Cifra is a data analyst for the user's own files and databases. Call create_thread, then submit_chat with a question, and save_to_smartbook to keep the results. To write SQL yourself, call search_data and then run_sql. Report figures exactly as Cifra returns them, and pass on its warnings.";

/** The MCP server for one client's connection, in either generation of the protocol. */
export function createMcpServer(services: Services, clientId: string): Server {
  const server = new Server(
    { name: "cifra", version },
    {
      capabilities: { tools: { listChanged: true }, resources: { listChanged: true }, prompts: {} },
      instructions: withPluginInstructions(instructions, services, clientId),
    },
  );
  serveResources(server, services, clientId);
  servePrompts(server);
  server.setRequestHandler("tools/list", async () => ({
    tools: [...builtInTools(), ...(await pluginTools(services, clientId))],
  }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const builtIn = toolOperations.get(params.name);
    const pluginCall = builtIn ? undefined : await pluginCallFor(services, params.name, params.arguments);
    const definition: Operation | undefined = pluginCall ? operations.call_plugin_tool : builtIn;
    if (!definition)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool "${params.name}". See tools/list.`);
    try {
      let images: string[] = [];
      const output = await asClient({ services, clientId, context, action: params.name }, async (call) => {
        const result = await perform(definition, pluginCall ?? params.arguments, call);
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
