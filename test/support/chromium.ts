import { type Browser, chromium } from "@playwright/test";

/** The system's Chromium, which set-up installs on Debian. Elsewhere, `CHROMIUM` names it. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}
