import { _electron, test as base, type ElectronApplication, type Page } from "@playwright/test";
import path from "node:path";
import { electronPath } from "../../src-main/cli/runtimes.ts";
import { installedPath } from "../../src-main/installation.ts";
import { installedCifra } from "../support/installed.ts";

type Cifra = ReturnType<typeof installedCifra>;

export function launchApp(cifra: Cifra, args: string[] = []): Promise<ElectronApplication> {
  // Given an executablePath, Playwright does not hold the app back until it has attached, and can then hang.
  const executable = electronPath() ?? "";
  if (!executable.includes("node_modules")) process.env.ELECTRON_OVERRIDE_DIST_PATH = path.dirname(executable);
  return _electron.launch({ timeout: 45_000, args: [installedPath(), ...args], env: cifra.env });
}

/** The real app on a scratch data folder. A test fails if its page throws. */
export const test = base.extend<{ cifra: Cifra; app: ElectronApplication; window: Page }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cifra: async ({}, provide) => {
    const cifra = installedCifra();
    await provide(cifra);
    await cifra.close();
  },
  app: async ({ cifra }, provide) => {
    const app = await launchApp(cifra);
    await provide(app);
    await app.close();
  },
  window: async ({ app }, provide) => {
    const window = await app.firstWindow();
    const errors: Error[] = [];
    window.on("pageerror", (error) => errors.push(error));
    await provide(window);
    base.expect(errors).toEqual([]);
  },
});

/** Keeps a picture in test-results, for a person to look at. */
export async function snapshot(window: Page, name: string): Promise<void> {
  await window.screenshot({ path: installedPath("test-results/screens", `${name}.png`) });
}
