import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import type { Job } from "../shared/events.ts";
import { messageOf, Problem } from "../shared/problem.ts";

const Listing = z.array(
  z.object({ path: z.string(), size: z.number().default(0), lfs: z.object({ oid: z.string() }).optional() }),
);

/**
 * Fetches `hf:owner/repo`, `hf:owner/repo:quantisation` or `hf:owner/repo/file.gguf` from Hugging Face.
 * A broken download resumes, and the file gets its final name only once its SHA-256 matches the hub's.
 */
export async function downloadModel(
  name: string,
  { hub, folder }: { hub: string; folder: string },
  job: Job,
): Promise<string> {
  const target = path.join(
    folder,
    `${name
      .slice(3)
      .replace(/\.gguf$/i, "")
      .replace(/[^\w.-]+/g, "_")}.gguf`,
  );
  if (existsSync(target)) return target;
  const partial = `${target}.part`;
  try {
    const { url, size, sha256 } = await locate(name, hub, job.signal);
    await mkdir(folder, { recursive: true });
    await fetchRest(url, size, partial, job);
    job.progress({ message: "Checking the download" });
    const hash = createHash("sha256");
    await pipeline(createReadStream(partial), hash, { signal: job.signal });
    if (hash.digest("hex") !== sha256) {
      await rm(partial);
      throw new Problem("checksum-mismatch", `The download of ${name} failed its checksum and was deleted. Try again.`);
    }
    await rename(partial, target);
    return target;
  } catch (cause) {
    job.signal.throwIfAborted();
    if (cause instanceof Problem) throw cause;
    throw new Problem(
      "download-failed",
      `${name} could not be downloaded (${messageOf(cause)}). Trying again resumes it.`,
      { cause },
    );
  }
}

async function locate(name: string, hub: string, signal: AbortSignal) {
  const [, repository, wanted = "Q4_K_M"] = /^hf:\s*([\w.-]+\/[\w.-]+)(?:[:/](.+))?$/.exec(name) ?? [];
  if (!repository) throw new Problem("unknown-model", `"${name}" is not of the form hf:owner/repository:quantisation.`);
  const listing = Listing.parse(await (await get(`${hub}/api/models/${repository}/tree/main`, { signal })).json());
  const files = listing.filter((file) => file.path.endsWith(".gguf"));
  const file = files.find((candidate) => candidate.path.toLowerCase().includes(wanted.toLowerCase()));
  if (!file?.lfs) {
    const known = files.map((candidate) => candidate.path).join(", ") || "none";
    throw new Problem(
      "unknown-model",
      `${repository} has no GGUF file that matches "${wanted}". Its GGUF files are: ${known}.`,
    );
  }
  return { url: `${hub}/${repository}/resolve/main/${file.path}`, size: file.size, sha256: file.lfs.oid };
}

async function fetchRest(url: string, size: number, partial: string, { signal, progress }: Job): Promise<void> {
  const kept = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  if (kept >= size) return;
  const response = await get(url, { signal, headers: kept > 0 ? { range: `bytes=${kept}-` } : {} });
  const resumes = response.status === 206;
  let received = resumes ? kept : 0;
  let reportedPercent = -1;
  async function* counted() {
    for await (const chunk of response.body ?? []) {
      received += chunk.length;
      const percent = Math.floor((100 * received) / size);
      if (percent > reportedPercent) progress({ message: "Downloading the model", fraction: received / size });
      reportedPercent = percent;
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(partial, { flags: resumes ? "a" : "w" }), { signal });
}

async function get(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`the hub answered ${response.status}`);
  return response;
}
