import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { streamSSE } from "hono/streaming";
import { limitBody } from "../auth/body-limit.ts";
import { createDownloads } from "./downloads.ts";
import { installedPath } from "../installation.ts";
import { operationNamed } from "../operations/index.ts";
import { perform } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { user } from "../shared/caller.ts";
import { maxMessageBytes } from "../shared/limits.ts";
import { reportOf } from "../shared/problem.ts";
import type { OperationMessage } from "../shared/operation-message.ts";

const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:", "blob:"],
  fontSrc: ["'self'", "data:"],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

/** The window's pages and routes. It acts as the user, so whoever mounts it must keep others out of /api. */
export function createWindowApp(services: Services): Hono {
  // Chromium crashes on Origin-Agent-Cluster from a custom scheme.
  const headers = secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false, originAgentCluster: false });
  return new Hono()
    .use(headers)
    .post("/api/operations/:name", limitBody(maxMessageBytes), async (context) => {
      const input: unknown = await context.req.json().catch(() => null);
      // A stream, so that progress can come before the result and closing it cancels the work.
      return streamSSE(context, async (stream) => {
        const stopper = new AbortController();
        stream.onAbort(() => stopper.abort());
        const send = (message: OperationMessage) => stream.writeSSE({ data: JSON.stringify(message) });
        try {
          const result = await perform(operationNamed(context.req.param("name")), input, {
            services,
            caller: user,
            signal: stopper.signal,
            progress: (progress) => void send({ progress }),
          });
          await send({ result });
        } catch (error) {
          await send({ error: reportOf(error) });
        }
      });
    })
    .route("/api/downloads", createDownloads(services))
    .get("/api/events", (context) =>
      streamSSE(context, async (stream) => {
        const unsubscribe = services.events.subscribe((event) => void stream.writeSSE({ data: JSON.stringify(event) }));
        const closed = new Promise<void>((resolve) => stream.onAbort(resolve));
        services.consents.windows++;
        await stream.write(": open\n\n");
        await closed;
        services.consents.windows--;
        unsubscribe();
      }),
    )
    .get("*", serveStatic({ root: installedPath("dist", "window") }));
}
