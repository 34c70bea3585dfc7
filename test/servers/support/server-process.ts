import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync } from "node:fs";
import net, { type AddressInfo } from "node:net";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { scratchFolder } from "../../support/folders.ts";

/** A real server on loopback, with an empty database `shop` that the login `reader` may read. */
export interface TestServer {
  port: number;
  /** With the reader's password. */
  url: string;
  /** Runs any statement as the administrator, and returns its rows as text. */
  admin(sql: string): Promise<string[][]>;
  /** How many of the reader's statements with this text in them are running. */
  running(text: string): Promise<number>;
  stop(): Promise<void>;
}

/** It has the marks that an address could be split at. */
export const password = "s3cr3t/canary#@:?x";

export async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A folder to run a server in. Servers refuse to run as root, so under root they run as nobody. */
export function serverFolder() {
  const files = scratchFolder();
  const owner = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (owner) chownSync(files.folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: files.folder };
  const run = (command: string, args: string[]) => execFileSync(command, args, { ...options, stdio: "pipe" });
  return {
    folder: files.folder,
    run,
    /** A self-signed certificate for 127.0.0.1 alone. */
    certify() {
      const [certificate, key] = [path.join(files.folder, "server.crt"), path.join(files.folder, "server.key")];
      const request =
        "req -config /dev/null -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
      run("openssl", [...request.split(" "), "-keyout", key, "-out", certificate]);
      return { certificate, key };
    },
    start: (command: string, args: string[], stopSignal: NodeJS.Signals) =>
      startProcess(spawn(command, args, { ...options, stdio: ["ignore", "ignore", "pipe"] }), stopSignal, files.remove),
  };
}

export function startProcess(child: ReturnType<typeof spawn>, stopSignal: NodeJS.Signals, cleanUp: () => void) {
  let log = "";
  child.stderr?.on("data", (chunk) => (log = (log + String(chunk)).slice(-4000)));
  const exited = once(child, "exit");
  const kill = () => void child.kill(stopSignal);
  process.once("exit", kill);
  return {
    /** Tries until the server answers. */
    async whenReady<T>(attempt: () => Promise<T>): Promise<T> {
      for (;;) {
        try {
          return await attempt();
        } catch (cause) {
          if (child.exitCode !== null) throw new Error(`The server did not start:\n${log}`, { cause });
          await pause(100);
        }
      }
    },
    async stop() {
      kill();
      await exited;
      cleanUp();
    },
  };
}
