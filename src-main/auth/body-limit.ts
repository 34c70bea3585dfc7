import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { tooLarge } from "../shared/limits.ts";

export function limitBody(maxSize: number): MiddlewareHandler {
  const refusal = { jsonrpc: "2.0", id: null, error: tooLarge(maxSize) };
  const limit = bodyLimit({ maxSize, onError: (context) => context.json(refusal, 413) });
  return (context, next) => {
    const { raw } = context.req;
    if (raw.method !== "POST") return next();
    // A body of unknown length is counted on a copy of the request, and Node's stand-in for one cannot be copied.
    if (!raw.headers.has("content-length")) {
      const { url, method, headers, body, signal } = raw;
      context.req.raw = new Request(url, { method, headers, body, signal, duplex: "half" } as RequestInit);
    }
    return limit(context, next);
  };
}
