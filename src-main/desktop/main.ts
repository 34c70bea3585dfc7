import { app, dialog } from "electron";
import Store from "electron-store";
import { flushCompileCache } from "node:module";
import path from "node:path";
import { createWindowApp } from "../api/app.ts";
import { call } from "../cli/call.ts";
import { lostRaceExitCode, stopOwner } from "../cli/connect.ts";
import { type Owner, startOwner } from "../owner/owner.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { homeAt } from "../store/home.ts";
import { routeOfLink } from "./links.ts";
import { showNotifications } from "./notifications.ts";
import type { Shell } from "./shell.ts";
import { followSettings } from "./system-settings.ts";
import { printPage } from "./print.ts";
import { createTray } from "./tray.ts";
import { checkForUpdates } from "./updates.ts";
import { MainWindow, registerAppScheme } from "./window.ts";

const afterLaunchMs = 2000;
const home = homeAt();
const onDemand = process.argv.includes("--on-demand");
const linkedRoute = process.argv.map(routeOfLink).find(Boolean);
const window = new MainWindow();

app.setPath("userData", path.join(home.folder, "browser"));
registerAppScheme();
// Listening for this keeps Electron, and so the server, running when the window closes.
app.on("window-all-closed", () => {});
// macOS hands a link to the running app; the other systems start it again with the link as an argument.
app.on("open-url", (_, link) => void window.show(routeOfLink(link)));
process.on("unhandledRejection", (error) => console.error(error));

main().catch((error: unknown) => {
  console.error(messageOf(error));
  if (!onDemand) dialog.showErrorBox("Cifra could not start", messageOf(error));
  app.exit(1);
});

async function main(): Promise<void> {
  const owner = await becomeOwner();
  if (!owner) return app.exit(onDemand ? lostRaceExitCode : 0);
  let isQuitting = false;
  app.once("will-quit", (event) => {
    isQuitting = true;
    event.preventDefault();
    void owner.close().finally(() => app.exit(0));
  });

  await app.whenReady();
  const { services } = owner;
  const shell: Shell = {
    services,
    showWindow: (route) => void window.show(route),
    isWindowInFront: () => window.isInFront,
  };
  services.exports.printer = printPage;
  followSettings(shell);
  showNotifications(shell);
  window.serve(createWindowApp(services), services);
  // The window goes first: making the tray would hold up its loading.
  if (!onDemand && !(process.platform === "darwin" && app.getLoginItemSettings().wasOpenedAtLogin))
    await window.show(linkedRoute);
  if (isQuitting) return;
  createTray(shell);
  // Node writes its compile cache as it exits, which app.exit does not give it time to do.
  setTimeout(flushCompileCache, afterLaunchMs);
  app.on("activate", () => void window.show());
  // A checkout must not take cifra:// links away from an installed app.
  if (app.isPackaged) app.setAsDefaultProtocolClient("cifra");
  if (app.isPackaged && services.settings().checkUpdatesAtStart) void checkForUpdates(shell, "at-start");
}

/** Takes over from a headless owner. If the app is already running, that one shows its window instead. */
async function becomeOwner(): Promise<Owner | undefined> {
  for (;;) {
    try {
      return await startOwner({
        home,
        PreferenceFile: Store,
        env: process.env,
        now: () => new Date(),
        showWindow: (route) => void window.show(route),
        onStop: () => app.quit(),
      });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "already-running")) throw error;
    }
    if (onDemand) return undefined;
    if ((await call("get_status", {})).result.kind === "desktop")
      return void (await call("open_window", { route: linkedRoute }));
    await stopOwner(home);
  }
}
