import type { MiddlewareHandler } from "hono";

/** Refuses what a web page could send: a foreign Host (DNS rebinding) or an Origin other than Cifra's own. */
export function loopbackGuard(port: () => number): MiddlewareHandler {
  return async (context, next) => {
    const hosts = [`127.0.0.1:${port()}`, `localhost:${port()}`];
    const { host, origin } = context.req.header();
    if (!hosts.includes(host?.toLowerCase() ?? ""))
      return context.json({ error: "forbidden", error_description: "Foreign Host header." }, 403);
    if (origin !== undefined && !hosts.some((allowed) => origin === `http://${allowed}`)) {
      return context.json({ error: "forbidden", error_description: "Foreign Origin header." }, 403);
    }
    return next();
  };
}
