import { readFile } from "node:fs/promises";
import { checkServerIdentity, type ConnectionOptions } from "node:tls";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { TlsMode } from "../../shared/server-address.ts";
import type { Address } from "./address.ts";

function isLoopback(host: string): boolean {
  return /^(localhost|::1|127(\.\d+){3})$/.test(host);
}

/** A password crosses a network only to a server that has proved who it is, unless the user says otherwise. */
export function tlsModeFor({ tlsMode, caFile, host }: Address): TlsMode {
  return tlsMode ?? (isLoopback(host) && !caFile ? "prefer" : "verify-full");
}

export async function tlsOptions(address: Address): Promise<ConnectionOptions | undefined> {
  const mode = tlsModeFor(address);
  if (mode === "disable") return undefined;
  return {
    ca: address.caFile && (await readAuthority(address.caFile)),
    rejectUnauthorized: mode.startsWith("verify") || address.caFile !== undefined,
    checkServerIdentity: (_, certificate) =>
      mode === "verify-full" ? checkServerIdentity(address.host, certificate) : undefined,
  };
}

async function readAuthority(file: string): Promise<string> {
  try {
    return await readFile(file, "utf8");
  } catch (cause) {
    throw new Problem("file-missing", `The certificate file could not be read (${messageOf(cause)}).`, { cause });
  }
}
