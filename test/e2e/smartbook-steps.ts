import type { ElectronApplication, Locator, Page } from "@playwright/test";

export function tile(page: Page, title: string): Locator {
  return page.getByRole("region", { name: title, exact: true });
}

/** The first of a chart's marks whose description holds this text. */
export function mark(within: Page | Locator, text: string): Locator {
  return within.locator(`.role-mark [role=graphics-symbol]${text && `[aria-label*="${text}"]`}`).first();
}

/** Answers the Save dialog that `start` brings up, and returns the file's path once it is written. */
export async function savedFile(
  app: ElectronApplication,
  folder: string,
  start: () => Promise<unknown>,
): Promise<string> {
  const saved = await app.evaluateHandle(
    ({ session }, target) => ({
      file: new Promise<string>((resolve) =>
        session.defaultSession.once("will-download", (_, item) => {
          item.setSavePath(`${target}/${item.getFilename()}`);
          item.once("done", () => resolve(item.getSavePath()));
        }),
      ),
    }),
    folder,
  );
  await start();
  return saved.evaluate(({ file }) => file);
}

/** Adds a cell at the end of the notebook, and types and runs its code if it has any. */
export async function addCell(window: Page, kind: string, code?: string): Promise<void> {
  await window.getByRole("group", { name: "Add a cell" }).getByRole("button", { name: kind }).click();
  if (code === undefined) return;
  await window.locator(".cm-focused .cm-placeholder").waitFor();
  await window.keyboard.insertText(code);
  await window.keyboard.press("Shift+Enter");
}
