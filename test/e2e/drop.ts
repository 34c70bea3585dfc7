import type { Locator, Page } from "@playwright/test";

/** A drop as the system makes it, so that the page can learn the file's path. */
export async function drop(window: Page, target: Locator, file: string): Promise<void> {
  const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
  const session = await window.context().newCDPSession(window);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", {
      type,
      x: x + 5,
      y: y + 5,
      data: { items: [], files: [file], dragOperationsMask: 1 },
    });
}
