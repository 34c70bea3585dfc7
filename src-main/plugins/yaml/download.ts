import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Job } from "../../shared/events.ts";
import { messageOf, Problem } from "../../shared/problem.ts";

const maxBytes = 2 ** 30;

/** Brings `file` up to date with the URL, and leaves it untouched if nothing has changed. */
export async function download(url: string, file: string, { signal }: Job): Promise<string> {
  const [record, draft] = [`${file}.version`, `${file}.draft`];
  const known = JSON.parse(await readFile(record, "utf8").catch(() => "{}")) as {
    headers?: Record<string, string>;
    digest?: string;
  };
  try {
    const response = await fetch(url, { headers: known.headers, signal });
    if (response.status === 304) return file;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const hash = createHash("sha256");
    let bytes = 0;
    async function* body() {
      for await (const chunk of response.body ?? []) {
        bytes += chunk.length;
        if (bytes > maxBytes) throw new Error("it is larger than 1 GB");
        hash.update(chunk);
        yield chunk;
      }
    }
    await pipeline(body, createWriteStream(draft), { signal });
    const digest = hash.digest("hex");
    if (digest !== known.digest) await rename(draft, file);
    const [etag, date] = [response.headers.get("etag"), response.headers.get("last-modified")];
    // A date counts whole seconds, so it cannot vouch for a file that was changed just now.
    const isSettled = date && Date.parse(response.headers.get("date") ?? "") - Date.parse(date) > 2000;
    const headers = etag ? { "if-none-match": etag } : isSettled ? { "if-modified-since": date } : {};
    await writeFile(record, JSON.stringify({ headers, digest }));
    return file;
  } catch (cause) {
    signal.throwIfAborted();
    throw new Problem(
      "unreadable-source",
      `${url} could not be downloaded: ${messageOf((cause as Error).cause ?? cause)}.`,
      { cause },
    );
  } finally {
    await rm(draft, { force: true });
  }
}
