import { serveStdio } from "@modelcontextprotocol/server/stdio";
import Conf from "conf";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { announcingChanges } from "../mcp/plugin-tools.ts";
import { createMcpServer } from "../mcp/server.ts";
import { type InputOf, type OperationName, operationNamed, type OutputOf } from "../operations/index.ts";
import { perform } from "../operations/operation.ts";
import { startOwner } from "../owner/owner.ts";
import { pythonFolder } from "../python/uv.ts";
import { user } from "../shared/caller.ts";
import { faultText } from "../shared/plugin.ts";
import { homeAt } from "../store/home.ts";
import { printable } from "./call.ts";

const say = (text: string) => console.error(printable(text));

/** An owner on a temporary data folder, with only this plugin and these sources. The user's own Cifra is not touched. */
export async function trialOwner(folder: string, sources: string[], port = "0") {
  const home = homeAt(mkdtempSync(path.join(os.tmpdir(), "cifra-dev-")));
  const env = { ...process.env, CIFRA_PORT: port, CIFRA_PYTHON_HOME: pythonFolder(homeAt().folder, process.env) };
  const quit = () => void close().finally(() => process.exit(0));
  const owner = await startOwner({ home, PreferenceFile: Conf, env, now: () => new Date(), onStop: quit });
  const { services } = owner;
  const close = () => owner.close().finally(() => rmSync(home.folder, { recursive: true, force: true }));
  process.once("SIGINT", quit).once("SIGTERM", quit).once("SIGHUP", quit);

  const job = { services, caller: user, signal: new AbortController().signal };
  const call = <Name extends OperationName>(name: Name, input: InputOf<Name>) =>
    perform(operationNamed(name), input, { ...job, progress: ({ message }) => say(message) }) as Promise<
      OutputOf<Name>
    >;
  try {
    for (const source of sources) await call("add_source", { path: path.resolve(source) });
    return { services, call, close, quit, plugin: await call("add_plugin", { origin: path.resolve(folder) }) };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Standard output may be the protocol, so everything for the author goes to standard error. */
export async function servePlugin(folder: string, sources: string[]): Promise<void> {
  const { MCP_TRANSPORT, MCP_PORT, MCP_HOST = "localhost", CIFRA_PORT } = process.env;
  const isHttp = MCP_TRANSPORT?.toLowerCase() === "http";
  const { services, call, quit } = await trialOwner(folder, sources, isHttp ? (MCP_PORT ?? CIFRA_PORT ?? "8063") : "0");
  function report(): void {
    for (const { name, tools, faults } of services.plugins.all) {
      say(`${name}: ${tools.map((tool) => tool.name).join(", ") || "no tools"}`);
      for (const fault of faults) say(`Warning: ${faultText(fault)}`);
    }
  }
  report();
  services.events.subscribe(({ topic }) => topic === "plugins" && report());

  const { token } = await call("create_token", { name: "inspector" });
  const url = `${services.host.url}/mcp`;
  for (const notice of services.host.notices) say(notice);
  if (!["localhost", "127.0.0.1"].includes(MCP_HOST)) say("MCP_HOST is ignored: Cifra listens only on this machine.");
  say(
    `Serving on ${isHttp ? url : "stdio"}, and reloading on change. To see it in MCP Inspector, with a token that ends with this run:`,
  );
  say(
    `  npx @modelcontextprotocol/inspector --transport http --server-url ${url} --header "Authorization: Bearer ${token}"`,
  );
  if (isHttp) return;
  const { id } = services.clients.forBridge("stdio");
  serveStdio(() => announcingChanges(createMcpServer(services, id), services));
  process.stdin.once("end", quit);
}
