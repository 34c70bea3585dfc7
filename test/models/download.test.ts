import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { downloadModel } from "../../src-main/models/download.ts";
import { scratchFolder } from "../support/folders.ts";

const weights = randomBytes(200_000);

async function hubThat(serve: (response: http.ServerResponse, from: number) => void) {
  const files = scratchFolder();
  const lfs = { oid: createHash("sha256").update(weights).digest("hex") };
  const server = http.createServer((request, response) => {
    if (request.url?.startsWith("/api/"))
      response.end(JSON.stringify([{ path: "m-Q4_K_M.gguf", size: weights.length, lfs }]));
    else serve(response, Number(/\d+/.exec(request.headers.range ?? "0")?.[0]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    files.remove();
  });
  const hub = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fractions: (number | undefined)[] = [];
  const job = {
    signal: new AbortController().signal,
    progress: ({ fraction }: { fraction?: number }) => void fractions.push(fraction),
  };
  return {
    fractions,
    folder: files.folder,
    download: () => downloadModel("hf:maker/model", { hub, folder: files.folder }, job),
  };
}

it("resumes a broken download, with progress", async () => {
  const starts: number[] = [];
  const { download, fractions } = await hubThat((response, from) => {
    starts.push(from);
    if (from > 0) response.writeHead(206).end(weights.subarray(from));
    else response.write(weights.subarray(0, 80_000), () => setTimeout(() => response.destroy(), 500));
  });
  await expect(download()).rejects.toMatchObject({ code: "download-failed" });
  expect(readFileSync(await download()).equals(weights)).toBe(true);
  expect(starts).toEqual([0, 80_000]);
  expect(fractions).toContain(1);
});

it("deletes a download that fails its checksum", async () => {
  const { download, folder } = await hubThat((response) => response.end(Buffer.alloc(weights.length)));
  await expect(download()).rejects.toMatchObject({ code: "checksum-mismatch" });
  expect(readdirSync(folder)).toEqual([]);
});
