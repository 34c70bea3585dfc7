import { execFile } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import tls from "node:tls";
import { promisify } from "node:util";
import { z } from "zod";
import type { Job } from "../shared/events.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { installerEnv } from "./child-env.ts";

const version = "0.14.0";

/** The SHA-256 of the wheel that uv's makers publish on PyPI for each platform. */
export const wheelDigests: Record<string, string> = {
  "darwin-x64": "278b26679b8213678e50c675d44fe374086ae4451c10503021fba1745af1317f",
  "darwin-arm64": "facb765f1064d5831935155ff350e181a691aeb57671edac3df03e4fc19c43ee",
  "linux-x64": "db600d1278ae358b79cad74f956e1e147a9d234303dbf67c2749bb9f0446bb66",
  "linux-arm64": "8e0f49f43a6b8dffa1101e53543e751f8ef2b89e2554b820dfd556bc4a4ae3c3",
  "win32-x64": "bf2aa77b0798ddc74520593c4a89f37deca603761eec08a792587a934f42ecb3",
  "win32-arm64": "f16a8c333b11056609b5827f2ea7fe863fd73b6110cc8626bcb4ff1e848f34c5",
};

const Listing = z.object({ files: z.array(z.object({ url: z.string(), hashes: z.object({ sha256: z.string() }) })) });
const executable = process.platform === "win32" ? "uv.exe" : "uv";

/** Where uv, the Pythons that it fetches, its cache and the cells' environment are kept. All of it can be fetched again. */
export function pythonFolder(homeFolder: string, env: NodeJS.ProcessEnv): string {
  return path.resolve(env.CIFRA_PYTHON_HOME || path.join(homeFolder, "python"));
}

export function interpreterIn(environment: string): string {
  return path.join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

/** Runs uv, fetching it first if need be, and returns what it prints. */
export async function runUv(folder: string, args: string[], job: Job, cwd = folder): Promise<string> {
  const uv = await obtainUv(folder, job);
  const env = {
    UV_CACHE_DIR: path.join(folder, "cache"),
    UV_PYTHON_INSTALL_DIR: path.join(folder, "pythons"),
    // Company networks often sign traffic with a certificate that only the system knows.
    UV_SYSTEM_CERTS: "1",
    ...installerEnv(),
    NO_COLOR: "1",
  };
  const running = promisify(execFile)(uv, args, {
    cwd,
    env,
    signal: job.signal,
    windowsHide: true,
    maxBuffer: 2 ** 26,
  });
  running.child.stderr?.on("data", (text: string) => {
    const step = /^ *(Downloading|Building) .*/m.exec(text)?.[0];
    if (step) job.progress({ message: step.trim() });
  });
  try {
    return (await running).stdout;
  } catch (cause) {
    job.signal.throwIfAborted();
    const { stderr, stdout } = cause as { stderr?: string; stdout?: string };
    const said = `${stdout ?? ""}${stderr ?? ""}`.replace(/^.*?^(?=error)/ms, "").trim() || messageOf(cause);
    throw new Problem(
      "python-setup",
      `Setting up Python failed. Check the connection and try again. uv said:\n${said.slice(-3000)}`,
      { cause },
    );
  }
}

export async function obtainUv(folder: string, job: Job, index = "https://pypi.org"): Promise<string> {
  const file = path.join(folder, `uv-${version}`, executable);
  if (existsSync(file)) return file;
  const digest = wheelDigests[`${process.platform}-${process.arch}`];
  if (!digest) throw new Problem("python-setup", `Python is not available on ${process.platform} ${process.arch}.`);
  job.progress({ message: "Downloading uv, which installs Python" });
  const wheel = await download(`${index}/simple/uv/`, digest, job.signal);
  if (createHash("sha256").update(wheel).digest("hex") !== digest)
    throw new Problem("checksum-mismatch", "The download of uv failed its checksum and was not used. Try again.");

  const { unzip } = await import("fflate");
  const filter = ({ name }: { name: string }) => name.endsWith(`/scripts/${executable}`);
  const files = await new Promise<Record<string, Uint8Array>>((resolve, reject) =>
    unzip(wheel, { filter }, (error, unzipped) => (error ? reject(error) : resolve(unzipped))),
  );
  const draft = `${file}.${randomUUID()}`;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(draft, Object.values(files), { mode: 0o755 });
  await rename(draft, file);
  return file;
}

async function download(listing: string, digest: string, signal: AbortSignal): Promise<Uint8Array> {
  async function get(url: string | URL, accept = "*/*") {
    const response = await fetch(url, { signal, headers: { accept } });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  }
  // As for uv itself, the system's certificates count. A Node from conda-forge takes its own for the system's.
  const linuxBundle = await readFile("/etc/ssl/certs/ca-certificates.crt", "utf8").catch(() => "");
  const linux = linuxBundle.match(/-----BEGIN [^]*?-----END .*/g) ?? [];
  tls.setDefaultCACertificates([...tls.getCACertificates(), ...tls.getCACertificates("system"), ...linux]);
  try {
    const { files } = Listing.parse(await (await get(listing, "application/vnd.pypi.simple.v1+json")).json());
    const wheel = files.find(({ hashes }) => hashes.sha256 === digest);
    if (!wheel) throw new Error("the index does not list the expected file");
    return await (await get(new URL(wheel.url, listing))).bytes();
  } catch (cause) {
    signal.throwIfAborted();
    const reason = messageOf((cause as Error).cause ?? cause);
    throw new Problem(
      "python-setup",
      `Python needs a download on first use, which failed (${reason}). Check the connection and try again.`,
      { cause },
    );
  }
}
