import { app, Menu, Tray } from "electron";
import { installedPath } from "../installation.ts";
import type { Services } from "../operations/services.ts";

/** The tray icon, which shows whether Cifra is working on a question. */
export function createTray({ events, requests }: Services, showWindow: (route?: string) => void): void {
  const iconFor = (state: string) => installedPath(`assets/tray-${state}.png`);
  const tray = new Tray(iconFor("idle"));
  let shownCount: number | undefined;

  function update(): void {
    const count = requests.running.length;
    if (count === shownCount) return;
    shownCount = count;
    const status = count === 0 ? "Idle" : `Working on ${count} ${count === 1 ? "question" : "questions"}`;
    tray.setImage(iconFor(count === 0 ? "idle" : "busy"));
    tray.setToolTip(`Cifra: ${status}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        { label: "Open Cifra", click: () => showWindow() },
        { type: "separator" },
        { label: "Quit", click: () => app.quit() },
      ]),
    );
  }

  tray.on("click", () => showWindow());
  // Delayed, so that an instant answer neither waits for the menu nor makes the icon flicker.
  const timer = setTimeout(update, 100);
  events.subscribe(() => timer.refresh());
  update();
}
