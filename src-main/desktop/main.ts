import { app, dialog } from "electron";
import Store from "electron-store";
import path from "node:path";
import { createWindowApp } from "../api/app.ts";
import { call } from "../cli/call.ts";
import { lostRaceExitCode, stopOwner } from "../cli/connect.ts";
import { type Owner, startOwner } from "../owner/owner.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { homeAt } from "../store/home.ts";
import { createTray } from "./tray.ts";
import { MainWindow, registerAppScheme } from "./window.ts";

const home = homeAt();
const onDemand = process.argv.includes("--on-demand");
const window = new MainWindow();

app.setPath("userData", path.join(home.folder, "browser"));
registerAppScheme();
// Listening for this keeps Electron, and so the server, running when the window closes.
app.on("window-all-closed", () => {});
process.on("unhandledRejection", (error) => console.error(error));

main().catch((error: unknown) => {
  console.error(messageOf(error));
  if (!onDemand) dialog.showErrorBox("Cifra could not start", messageOf(error));
  app.exit(1);
});

async function main(): Promise<void> {
  const owner = await becomeOwner();
  if (!owner) return app.exit(onDemand ? lostRaceExitCode : 0);
  app.once("will-quit", (event) => {
    event.preventDefault();
    void owner.close().finally(() => app.exit(0));
  });

  await app.whenReady();
  window.serve(createWindowApp(owner.services), owner.services.events);
  createTray(owner.services, (route) => window.show(route));
  app.on("activate", () => window.show());
  if (!onDemand) window.show();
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
        showWindow: (route) => window.show(route),
        onStop: () => app.quit(),
      });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "already-running")) throw error;
    }
    if (onDemand) return undefined;
    if ((await call("get_status", {})).result.kind === "desktop") return void (await call("open_window", {}));
    await stopOwner(home);
  }
}
