import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Greeting, requirePrivateFolder } from "../owner/socket-protocol.ts";
import { Problem } from "../shared/problem.ts";
import type { Home } from "../store/home.ts";
import { desktopLaunch, headlessLaunch } from "./runtimes.ts";

/** With this code, an owner that was started on demand says that another one got there first. */
export const lostRaceExitCode = 75;

const startTimeoutMs = 60_000;

/** A greeted connection to the running owner, or nothing if none runs. */
export async function connectIfRunning(home: Home, greeting: Greeting): Promise<net.Socket | undefined> {
  requirePrivateFolder(home.socket);
  const socket = net.connect(home.socket);
  try {
    await once(socket, "connect");
  } catch {
    return undefined;
  }
  // "close" follows every error, and is what callers act on.
  socket.on("error", () => {}).write(`${JSON.stringify(greeting)}\n`);
  return socket;
}

/** Starts an owner if none runs. It stays running afterwards. */
export async function connect(home: Home, greeting: Greeting): Promise<net.Socket> {
  const deadline = Date.now() + startTimeoutMs;
  let started: ReturnType<typeof spawnOwner> | undefined;
  while (Date.now() < deadline) {
    const socket = await connectIfRunning(home, greeting);
    if (socket) return socket;
    // The owner that won the race may have been on its way out.
    if (!started || started.child.exitCode === lostRaceExitCode) started = spawnOwner(home);
    else if (started.child.exitCode !== null || started.child.signalCode) {
      throw new Problem("owner-failed", `Cifra could not start. ${started.output()}`);
    }
    await sleep(5);
  }
  throw new Problem("owner-failed", `Cifra did not start within a minute. See ${home.logFile}.`);
}

/** Says whether an owner was running. */
export async function stopOwner(home: Home): Promise<boolean> {
  const socket = await connectIfRunning(home, { door: "stop" });
  if (socket) await new Promise((resolve) => socket.resume().once("close", resolve));
  return socket !== undefined;
}

function spawnOwner(home: Home) {
  const { command, args, env } = (process.env.CIFRA_HEADLESS === "1" ? undefined : desktopLaunch()) ?? headlessLaunch();
  mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  const log = openSync(home.logFile, "a", 0o600);
  const logStart = fstatSync(log).size;
  const child = spawn(command, [...args, "--on-demand"], {
    cwd: home.folder,
    env: { ...env, CIFRA_HOME: home.folder },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log],
  });
  child.on("error", () => {}).unref();
  closeSync(log);
  return { child, output: () => readFileSync(home.logFile).subarray(logStart).toString().trim().slice(-1000) };
}
