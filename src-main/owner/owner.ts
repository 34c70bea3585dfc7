import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { WindowSessions } from "../auth/window-sessions.ts";
import { createServices, type Environment, type Host, type Services } from "../operations/services.ts";
import { refuseNewerFolder } from "../store/migrate.ts";
import { openHttpServer } from "./http-server.ts";
import { lockFolder } from "./lock.ts";
import { openSocketDoor } from "./socket-door.ts";

export interface OwnerOptions extends Omit<Environment, "host"> {
  /** Given by the app. Without it the owner is headless, and serves the window on loopback. */
  showWindow?: (route: string) => void;
  /** Called when `cifra stop` asks. It should close the owner and end the process. */
  onStop: () => void;
}

export interface Owner {
  services: Services;
  close(): Promise<void>;
}

/** Takes the data folder and opens the doors. Throws "already-running" if another process owns it. */
export async function startOwner({ showWindow, onStop, ...environment }: OwnerOptions): Promise<Owner> {
  const { home } = environment;
  refuseNewerFolder(home.folder);
  mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  // The folder may have been there already, open to others.
  chmodSync(home.folder, 0o700);
  const closers: (() => void | Promise<void>)[] = [lockFolder(home.folder)];
  async function close(): Promise<void> {
    for (const closer of closers.splice(0).toReversed()) await closer();
  }

  const sessions = new WindowSessions();
  const host: Host = {
    kind: showWindow ? "desktop" : "headless",
    url: "",
    notices: [],
    linkTo: (route) => (showWindow ? `cifra:/${route}` : `${host.url}/#${route}`),
    openWindow: (route) => (showWindow ? void showWindow(route) : `${host.url}/?code=${sessions.issueCode()}#${route}`),
  };
  try {
    const services = createServices({ ...environment, host });
    closers.push(services.close, () => services.clients.activity.close());
    await services.sources.restoreCaches({ signal: new AbortController().signal, progress() {} });
    closers.push(await openHttpServer(services, sessions));
    closers.push(await openSocketDoor(services, onStop));
    // Written whole and then renamed, because clients poll for it.
    writeFileSync(`${home.runtimeFile}.draft`, JSON.stringify({ pid: process.pid, url: host.url }));
    renameSync(`${home.runtimeFile}.draft`, home.runtimeFile);
    closers.push(() => rmSync(home.runtimeFile, { force: true }));
    return { services, close };
  } catch (error) {
    await close();
    throw error;
  }
}
