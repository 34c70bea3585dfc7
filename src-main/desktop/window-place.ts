import { type BrowserWindow, type Rectangle, screen } from "electron";
import type { Preferences } from "../store/preferences.ts";

/** Where the window last was, if a display is still there. */
export function lastPlace({ current: { windowPlace } }: Preferences): Partial<Rectangle> {
  if (!windowPlace) return {};
  const { x, y, width, height } = windowPlace;
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  const isInView = x < area.x + area.width && x + width > area.x && y >= area.y - 10 && y < area.y + area.height;
  return isInView
    ? { x, y, width, height }
    : { width: Math.min(width, area.width), height: Math.min(height, area.height) };
}

export function rememberPlace(window: BrowserWindow, preferences: Preferences): void {
  if (preferences.current.windowPlace?.isMaximized) window.maximize();
  window.on("close", () =>
    preferences.update({ windowPlace: { ...window.getNormalBounds(), isMaximized: window.isMaximized() } }),
  );
}
