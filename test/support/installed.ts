import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../../src-main/installation.ts";
import { scratchFolder } from "./folders.ts";
import { sharedPython } from "./python.ts";

export const bin = installedPath("dist/cifra.cjs");

export type Protocol = "2025" | "2026";

// Nothing else is inherited, so a developer's own model keys and settings never reach a test.
const inherited = [
  "PATH",
  "HOME",
  "DISPLAY",
  "XAUTHORITY",
  "DBUS_SESSION_BUS_ADDRESS",
  "XDG_DATA_HOME",
  "SystemRoot",
  "ELECTRON_OVERRIDE_DIST_PATH",
];

export function mcpClient(protocol: Protocol) {
  return new Client(
    { name: "test", version: "1" },
    protocol === "2026" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {},
  );
}

/** The built `cifra` command on a scratch data folder. Call `close` to stop its owner and delete the folder. */
export function installedCifra(extraEnv: Record<string, string> = {}) {
  const files = scratchFolder();
  const home = path.join(files.folder, "home");
  const env: Record<string, string> = {
    ...Object.fromEntries(inherited.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))),
    CIFRA_HOME: home,
    CIFRA_PORT: "0",
    CIFRA_HEADLESS: "1",
    ...sharedPython,
    ...extraEnv,
  };
  const clients: Client[] = [];

  const run = (...args: string[]) =>
    new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      execFile(process.execPath, [bin, ...args], { env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
      );
    });
  const runtime = (): { pid: number; url: string } => JSON.parse(readFileSync(path.join(home, "runtime.json"), "utf8"));

  async function connect(door: "stdio" | "http" = "stdio", protocol: Protocol = "2025") {
    const client = mcpClient(protocol);
    clients.push(client);
    if (door === "stdio") {
      await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], env }));
    } else {
      const token = (await run("token", "create", `client-${clients.length}`)).stdout.trim();
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL(`${runtime().url}/mcp`), { requestInit }));
    }
    return client;
  }

  return {
    files,
    home,
    env,
    run,
    runtime,
    connect,
    json: async (...args: string[]) => JSON.parse((await run(...args, "--json")).stdout),
    close: async () => {
      await Promise.all(clients.map((client) => client.close()));
      await run("stop");
      files.remove();
    },
  };
}

/** A tool's structured result. */
export async function tool(
  client: { callTool: (call: any) => Promise<any> },
  name: string,
  input: object = {},
): Promise<any> {
  return (await client.callTool({ name, arguments: input })).structuredContent;
}

/** The CPU time that a process has used. Linux only. */
export function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}
