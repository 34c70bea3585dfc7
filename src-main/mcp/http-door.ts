import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { bearerToken } from "../auth/callers.ts";
import type { Services } from "../operations/services.ts";
import { createMcpServer } from "./server.ts";

interface LegacySession {
  clientId: string;
  transport: WebStandardStreamableHTTPServerTransport;
}

const maxBodyBytes = 4 * 2 ** 20;
const maxSessions = 512;
const idleSessionLifeMs = 24 * 3_600_000;

/** MCP on Streamable HTTP. 2025 clients get sessions, without which they could not cancel; 2026 is stateless. */
export function createHttpDoor(services: Services): Hono {
  const modern = createMcpHandler(({ authInfo }) => createMcpServer(services, authInfo?.clientId ?? ""), {
    legacy: "reject",
  });
  const sessions = new LRUCache<string, LegacySession>({
    max: maxSessions,
    ttl: idleSessionLifeMs,
    updateAgeOnGet: true,
    dispose: ({ transport }) => void transport.close(),
  });

  async function openSession(clientId: string): Promise<LegacySession> {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, { clientId, transport }),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await createMcpServer(services, clientId).connect(transport);
    return { clientId, transport };
  }

  return new Hono().all("/", bodyLimit({ maxSize: maxBodyBytes }), async (context) => {
    const request = context.req.raw;
    const token = bearerToken(request);
    const client = token ? services.clients.byToken(token) : undefined;
    if (!token || !client) {
      const error_description = "A valid bearer token is required. Create one with `cifra token create <name>`.";
      return context.json({ error: "invalid_token", error_description }, 401, {
        "www-authenticate": 'Bearer realm="cifra"',
      });
    }

    const parsedBody: unknown = request.method === "POST" ? await request.json().catch(() => null) : undefined;
    if (parsedBody === null) return rpcError(400, -32_700, "The body is not valid JSON.");
    const options = { parsedBody, authInfo: { token, clientId: client.id, scopes: client.scopes } };
    if (!(await isLegacyRequest(request, parsedBody))) return modern.fetch(request, options);

    const sessionId = request.headers.get("mcp-session-id");
    const session = sessionId ? sessions.get(sessionId) : await openSession(client.id);
    if (session?.clientId !== client.id) return rpcError(404, -32_001, "Unknown session. Initialize again.");
    return session.transport.handleRequest(request, options);
  });
}

function rpcError(status: number, code: number, message: string): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status });
}
