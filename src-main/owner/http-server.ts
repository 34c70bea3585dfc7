import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { createWindowApp } from "../api/app.ts";
import { createDashboardDoor } from "../api/published-dashboards.ts";
import { bearerToken } from "../auth/callers.ts";
import { FailedSignIns } from "../auth/failed-sign-ins.ts";
import { loopbackGuard } from "../auth/loopback-guard.ts";
import { createOAuthRoutes } from "../auth/oauth/routes.ts";
import type { WindowSessions } from "../auth/window-sessions.ts";
import type { Services } from "../operations/services.ts";
import { Problem } from "../shared/problem.ts";
import { Settings } from "../shared/settings.ts";

/** Listens on loopback, and sets the host's address. Returns the function that closes the server. */
export async function openHttpServer(services: Services, sessions: WindowSessions): Promise<() => void> {
  const server = http.createServer();
  const wanted = wantedPort(services);
  const listen = (port: number) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(wanted).catch(() => listen(0));
  const { port } = server.address() as AddressInfo;
  services.host.url = `http://127.0.0.1:${port}`;
  if (wanted !== 0 && port !== wanted) {
    services.host.notices.push(
      `Port ${wanted} is taken by another program, so HTTP clients must use port ${port} for now. Stdio clients are not affected.`,
    );
  }

  const failures = new FailedSignIns(services.now);
  // The MCP SDK is loaded for the first client, so that the window opens without it.
  let mcpDoor: Promise<Hono> | undefined;
  const openMcpDoor = async () =>
    new Hono().route("/mcp", (await import("../mcp/http-door.ts")).createHttpDoor(services, failures));
  const app = new Hono()
    .use(loopbackGuard(() => port))
    .all("/mcp", async ({ req, env }) => (await (mcpDoor ??= openMcpDoor())).fetch(req.raw, env))
    .route("/", createOAuthRoutes(services));
  app.route("/dashboard", createDashboardDoor(services));
  if (services.host.kind === "headless") app.route("/", signedInWindow(services, sessions, failures));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on("request", (request, response) => void listener(request, response));
  return () => server.close().closeAllConnections();
}

function wantedPort({ env, settings }: Services): number {
  if (!env.CIFRA_PORT) return settings().port;
  const port = Settings.shape.port.safeParse(Number(env.CIFRA_PORT));
  if (!port.success)
    throw new Problem("invalid-port", `CIFRA_PORT is "${env.CIFRA_PORT}". Give a number from 0 to 65535.`);
  return port.data;
}

function signedInWindow(services: Services, sessions: WindowSessions, failures: FailedSignIns): Hono {
  const error = { code: "signed-out", message: "This browser is not signed in. Run `cifra open` for a new link." };
  return new Hono()
    .post("/api/sign-in", (context) => {
      const session = sessions.redeem(bearerToken(context.req.raw) ?? "");
      return session ? context.json({ session }) : (failures.note() ?? context.json({ error }, 401));
    })
    .use("/api/*", async (context, next) =>
      sessions.has(bearerToken(context.req.raw) ?? "") ? next() : (failures.note() ?? context.json({ error }, 401)),
    )
    .route("/", createWindowApp(services));
}
