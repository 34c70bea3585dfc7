import { app } from "electron";
import type { Services } from "../operations/services.ts";
import { type Messages, translator } from "../shared/messages.ts";

/** What the tray, notifications and shortcuts work with. */
export interface Shell {
  services: Services;
  showWindow: (route?: string) => void;
  isWindowInFront: () => boolean;
}

export function wordsFor<Table extends Messages>(messages: Table, { services }: Shell) {
  const { language } = services.settings();
  return translator(messages, language === "system" ? app.getLocale() : language);
}

/** One short line. In a menu, "&" would mark a shortcut key. */
export function menuLabel(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return (line.length > 50 ? `${line.slice(0, 49).toWellFormed()}…` : line).replaceAll("&", "&&");
}
