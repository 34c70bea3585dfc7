import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";

export function limitBody(maxSize: number): MiddlewareHandler {
  const message = `The request is too large: the limit is ${maxSize.toLocaleString("en")} bytes.`;
  return bodyLimit({
    maxSize,
    onError: (context) => context.json({ jsonrpc: "2.0", id: null, error: { code: -32_600, message } }, 413),
  });
}
