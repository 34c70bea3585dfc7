import { app, globalShortcut, nativeTheme } from "electron";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../installation.ts";
import type { Settings } from "../shared/settings.ts";
import type { Shell } from "./shell.ts";

/** Keeps the theme, the global shortcut and starting at login as the settings say. */
export function followSettings(shell: Shell): void {
  const { events, settings, host } = shell.services;
  let applied: Partial<Settings> = { startAtLogin: settings().startAtLogin };

  function apply(): void {
    const { theme, shortcut, startAtLogin } = settings();
    nativeTheme.themeSource = theme;
    if (startAtLogin !== applied.startAtLogin) setStartAtLogin(startAtLogin);
    if (shortcut !== applied.shortcut && !registerShortcut(shortcut, () => shell.showWindow("/new"))) {
      host.notices.push(
        `The shortcut ${shortcut} is not valid, or another program has it. Choose another in Settings.`,
      );
    }
    applied = settings();
  }

  events.subscribe(({ topic }) => topic === "settings" && apply());
  apply();
}

function registerShortcut(accelerator: string, onPress: () => void): boolean {
  globalShortcut.unregisterAll();
  try {
    return accelerator === "" || globalShortcut.register(accelerator, onPress);
  } catch {
    return false;
  }
}

function setStartAtLogin(openAtLogin: boolean): void {
  const args = [...(app.isPackaged ? [] : [installedPath()]), "--on-demand"];
  if (process.platform !== "linux") return app.setLoginItemSettings({ openAtLogin, args });
  const entry = path.join(app.getPath("appData"), "autostart", "cifra.desktop");
  if (!openAtLogin) return rmSync(entry, { force: true });
  // A desktop entry unescapes its value once as a string, and again as a command line.
  const quoted = [process.execPath, ...args].map(
    (arg) =>
      `"${arg
        .replace(/["`$\\]/g, "\\$&")
        .replaceAll("\\", "\\\\")
        .replaceAll("%", "%%")}"`,
  );
  mkdirSync(path.dirname(entry), { recursive: true });
  writeFileSync(entry, `[Desktop Entry]\nType=Application\nName=Cifra\nExec=${quoted.join(" ")}\n`);
}
