import { createHash } from "node:crypto";
import { createWriteStream, existsSync, readFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import type { Job } from "../../shared/events.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { KeyedQueue } from "../../shared/promises.ts";
import { slug } from "../../shared/words.ts";
import { formatOf, stemOf } from "./formats.ts";
import { withinSizeLimit } from "./size-limit.ts";

interface Copy {
  name: string;
  digest: string;
  etag: string | null;
  modified: string | null;
}

const recheckMs = 5 * 60_000;
const silenceMs = 20_000;
const extensionsByType: [RegExp, string][] = [
  [/json/, ".json"],
  [/parquet/, ".parquet"],
  [/spreadsheet|excel/, ".xls"],
  [/sqlite/, ".sqlite"],
];

export function isUrl(address: string): boolean {
  return /^https?:\/\//i.test(address);
}

/** Without the query, which may hold a key. */
export function urlCitation(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname;
}

/** Local copies of the files that sources name by URL. */
export class Downloads {
  private readonly folder: string;
  private readonly now: () => Date;
  private readonly checks = new Map<string, { at: number; failed: boolean }>();
  private readonly queue = new KeyedQueue();

  constructor(homeFolder: string, now: () => Date) {
    this.folder = path.join(homeFolder, "downloads");
    this.now = now;
  }

  copyOf(url: string): { file: string; digest: string } | undefined {
    const copy = this.recordOf(url);
    return copy && { file: path.join(this.folderFor(url), copy.name), digest: copy.digest };
  }

  /** Whether the last look at the server failed, so that the copy may be out of date. */
  isUnchecked(url: string): boolean {
    return this.checks.get(url)?.failed ?? false;
  }

  /** Asks the server for a newer file. Unless `force` is set, a recent answer stands, and a failure leaves the copy in use. */
  update(url: string, job: Job, force: boolean): Promise<void> {
    return this.queue.run(url, async () => {
      const copy = this.recordOf(url);
      const at = this.now().getTime();
      if (copy && !force && at - (this.checks.get(url)?.at ?? -Infinity) < recheckMs) return;
      try {
        await this.download(url, force ? undefined : copy, job);
        this.checks.set(url, { at, failed: false });
      } catch (error) {
        job.signal.throwIfAborted();
        this.checks.set(url, { at, failed: true });
        if (copy && !force) return;
        if (error instanceof Problem) throw error;
        throw new Problem(
          "download-failed",
          `${urlCitation(url)} could not be downloaded: ${messageOf((error as Error).cause ?? error)}.`,
          { cause: error },
        );
      }
    });
  }

  forget(url: string): Promise<void> {
    return rm(this.folderFor(url), { recursive: true, force: true });
  }

  private async download(url: string, copy: Copy | undefined, job: Job): Promise<void> {
    const stall = new AbortController();
    const timer = setTimeout(() => stall.abort(new Error("the server stopped answering")), silenceMs);
    const signal = AbortSignal.any([job.signal, stall.signal]);
    const folder = this.folderFor(url);
    const partial = path.join(folder, "partial");
    try {
      const headers = {
        ...(copy?.etag && { "if-none-match": copy.etag }),
        ...(copy?.modified && { "if-modified-since": copy.modified }),
      };
      const response = await fetch(url, { headers, signal });
      if (response.status === 304) return;
      if (!response.ok || !response.body)
        throw new Error(`the server answered ${response.status} ${response.statusText}`);
      const length = Number(response.headers.get("content-length"));
      const hash = createHash("sha256");
      async function* follow(chunks: AsyncIterable<Uint8Array>) {
        let bytes = 0;
        for await (const chunk of chunks) {
          timer.refresh();
          hash.update(chunk);
          bytes += chunk.length;
          job.progress({
            message: `Downloading ${urlCitation(url)}`,
            fraction: bytes <= length ? bytes / length : undefined,
          });
          yield chunk;
        }
      }
      await mkdir(folder, { recursive: true });
      await pipeline(response.body, withinSizeLimit, follow, createWriteStream(partial), { signal });
      const name = nameOf(url, response.headers);
      await rename(partial, path.join(folder, name));
      const fresh: Copy = {
        name,
        digest: hash.digest("hex"),
        etag: response.headers.get("etag"),
        modified: response.headers.get("last-modified"),
      };
      await writeFile(path.join(folder, "record"), JSON.stringify(fresh));
    } finally {
      clearTimeout(timer);
      await rm(partial, { force: true });
    }
  }

  private recordOf(url: string): Copy | undefined {
    const record = path.join(this.folderFor(url), "record");
    return existsSync(record) ? (JSON.parse(readFileSync(record, "utf8")) as Copy) : undefined;
  }

  private folderFor(url: string): string {
    return path.join(this.folder, createHash("sha256").update(url).digest("hex").slice(0, 24));
  }
}

/** A safe file name, whose extension says what the file is. */
function nameOf(url: string, headers: Headers): string {
  const offered = /filename="?([^";]+)/i.exec(headers.get("content-disposition") ?? "")?.[1] ?? "";
  const own = new URLSearchParams(`name=${path.posix.basename(new URL(url).pathname)}`).get("name") ?? "";
  const known = [own, offered].find(formatOf);
  const type = headers.get("content-type") ?? "";
  const extension = known
    ? path.extname(known.replace(/\.gz$/i, ""))
    : (extensionsByType.find(([pattern]) => pattern.test(type))?.[1] ?? ".csv");
  return slug(stemOf(known ?? own), "download") + extension;
}
