import type { HttpBindings } from "@hono/node-server";
import { type AuthInfo, createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { authenticate } from "../auth/authenticate.ts";
import { limitBody } from "../auth/body-limit.ts";
import type { FailedSignIns } from "../auth/failed-sign-ins.ts";
import type { Services } from "../operations/services.ts";
import { maxMessageBytes } from "../shared/limits.ts";
import { createMcpServer } from "./server.ts";
import { maxSessionsEach, Sessions } from "./sessions.ts";

type Env = { Bindings: HttpBindings; Variables: { authInfo: AuthInfo } };

/** MCP on Streamable HTTP, in both generations: 2025 has sessions, and 2026 is stateless. */
export function createHttpDoor(services: Services, failures: FailedSignIns): Hono<Env> {
  const modern = createMcpHandler(({ authInfo }) => createMcpServer(services, authInfo?.clientId ?? ""), {
    legacy: "reject",
  });
  services.events.subscribe(({ topic }) => {
    if (topic !== "plugins") return;
    modern.notify.toolsChanged();
    modern.notify.resourcesChanged();
  });
  const sessions = new Sessions(services);

  return new Hono<Env>()
    .use("/", async (context, next) => {
      const authInfo = authenticate(services, failures, context.req.raw);
      if (authInfo instanceof Response) return authInfo;
      context.set("authInfo", authInfo);
      return next();
    })
    .all("/", limitBody(maxMessageBytes), async (context) => {
      const request = context.req.raw;
      const { outgoing } = context.env;
      const authInfo = context.get("authInfo");
      const { clientId } = authInfo;
      if (request.method === "GET" || request.headers.get("mcp-method") === "subscriptions/listen") {
        const end = () => void outgoing.destroy();
        outgoing.once("close", services.clients.connections.add({ clientId, isLasting: true, end }));
      }

      const parsedBody: unknown = request.method === "POST" ? await request.json().catch(() => null) : undefined;
      if (parsedBody === null) return rpcError(400, -32_700, "The body is not valid JSON.");
      const options = { parsedBody, authInfo };
      if (!(await isLegacyRequest(request, parsedBody))) return modern.fetch(request, options);

      const sessionId = request.headers.get("mcp-session-id");
      const session = sessionId ? sessions.find(clientId, sessionId) : await sessions.open(clientId);
      if (!session) {
        return sessionId
          ? rpcError(404, -32_001, "Unknown session. Initialize again.")
          : rpcError(429, -32_000, `This client already uses ${maxSessionsEach} sessions. Close one first.`);
      }
      session.openRequests++;
      outgoing.once("close", () => session.openRequests--);
      return session.transport.handleRequest(request, options);
    });
}

function rpcError(status: number, code: number, message: string): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status });
}
