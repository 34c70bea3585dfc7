import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { callerFor } from "../auth/callers.ts";
import { version } from "../installation.ts";
import { perform, textOf, withdrawn } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import type { Job } from "../shared/events.ts";
import { reportOf } from "../shared/problem.ts";
import { builtInTools, toolOperations } from "./tool-list.ts";

const instructions =
  "Cifra is a data analyst for the user's own files and databases. Call create_thread, then submit_chat with a question, and save_to_smartbook to keep the results. To write SQL yourself, call search_data and then run_sql. Report figures exactly as Cifra returns them, and pass on its warnings.";

/** The MCP server for one client's connection, in either generation of the protocol. */
export function createMcpServer(services: Services, clientId: string): Server {
  const server = new Server({ name: "cifra", version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler("tools/list", () => ({ tools: builtInTools() }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const definition = toolOperations.get(params.name);
    if (!definition)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool "${params.name}". See tools/list.`);
    try {
      const caller = callerFor(services.clients, clientId);
      const output = await perform(definition, params.arguments, { services, caller, ...jobFor(context) });
      const isError = "status" in output && output.status === "failed";
      return {
        content: [{ type: "text", text: textOf(definition, output) }],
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

function jobFor({ mcpReq, http }: ServerContext): Job {
  const stopper = new AbortController();
  // A cancellation gives its reason as text; a lost connection gives an Error. A client's time-out is no wish to stop.
  const stop = (reason: unknown) =>
    stopper.abort(typeof reason === "string" && !/time(d )?out/i.test(reason) ? withdrawn : undefined);
  if (mcpReq.signal.aborted) stop(mcpReq.signal.reason);
  mcpReq.signal.addEventListener("abort", () => stop(mcpReq.signal.reason));
  http?.req?.signal.addEventListener("abort", () => stopper.abort());

  const progressToken = mcpReq._meta?.progressToken;
  let sent = 0;
  return {
    signal: stopper.signal,
    progress({ message, fraction }) {
      if (progressToken === undefined) return;
      const text = fraction === undefined ? message : `${message} (${Math.floor(fraction * 100)}%)`;
      // Progress is a courtesy: a client that has gone must not fail the work.
      mcpReq
        .notify({ method: "notifications/progress", params: { progressToken, progress: ++sent, message: text } })
        .catch(() => {});
    },
  };
}
