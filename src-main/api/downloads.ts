import { Hono } from "hono";
import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import type { Services } from "../operations/services.ts";

/** Hands the window a file that an export has made. */
export function createDownloads({ exports }: Services): Hono {
  return new Hono().get("/:id", (context) => {
    const file = exports.fileOf(context.req.param("id"));
    if (!file)
      return context.json({ error: { code: "export-expired", message: "That file has expired. Make it again." } }, 404);
    return context.body(Readable.toWeb(createReadStream(file)) as ReadableStream, 200, {
      "Content-Type": "application/octet-stream",
    });
  });
}
