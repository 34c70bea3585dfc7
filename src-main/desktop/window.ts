import { BrowserWindow, nativeTheme, protocol } from "electron";
import type { Hono } from "hono";
import { setTimeout as sleep } from "node:timers/promises";
import { installedPath } from "../installation.ts";
import type { Services } from "../operations/services.ts";
import type { Preferences } from "../store/preferences.ts";
import { lastPlace, rememberPlace } from "./window-place.ts";
import { confinePages } from "./confine.ts";

const firstPageMs = 400;
const origin = "app://cifra";

/** Must be called before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: "app",
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

/** The one window. It is destroyed when closed, which gives its memory back. */
export class MainWindow {
  private window: BrowserWindow | undefined;
  private readonly served = Promise.withResolvers<Services>();

  serve(routes: Hono, services: Services): void {
    confinePages();
    protocol.handle("app", (request) => routes.fetch(request));
    this.served.resolve(services);
  }

  get isInFront(): boolean {
    return this.window?.isFocused() ?? false;
  }

  /** Settles once a new window has had time to draw its first page. */
  show(route?: string): Promise<void> {
    return this.served.promise.then(({ events, preferences }) => {
      if (!this.window) return this.open(route ?? "/", preferences);
      if (route && route !== "/") events.emit({ topic: "navigate", route });
      if (this.window.isMinimized()) this.window.restore();
      return this.window.show();
    });
  }

  private async open(route: string, preferences: Preferences): Promise<void> {
    const window = new BrowserWindow({
      width: 1180,
      height: 800,
      ...lastPlace(preferences),
      backgroundColor: nativeTheme.shouldUseDarkColors ? "#16191c" : "#ffffff",
      minWidth: 720,
      minHeight: 480,
      title: "Cifra",
      autoHideMenuBar: true,
      webPreferences: {
        sandbox: true,
        contextIsolation: true,
        preload: installedPath("dist/preload.cjs"),
        spellcheck: false,
      },
    });
    this.window = window;
    rememberPlace(window, preferences);
    window.once("closed", () => (this.window = undefined));
    await window.loadURL(`${origin}/#${route}`).catch((error: unknown) => window.isDestroyed() || console.error(error));
    // Decoding the icon holds up this process, so it waits until the page has had its first data.
    await sleep(firstPageMs);
    if (!window.isDestroyed() && process.platform !== "darwin") window.setIcon(installedPath("assets/icon.png"));
  }
}
