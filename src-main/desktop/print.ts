import { BrowserWindow } from "electron";
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { Problem } from "../shared/problem.ts";
import { within } from "../shared/promises.ts";

const drawTimeoutMs = 60_000;
const whenDrawn = `new Promise((resolve) => {
  const isDrawn = () => document.querySelector(".tiles") && !document.querySelector("[aria-busy=true]");
  const timer = setInterval(() => isDrawn() && resolve(clearInterval(timer) ?? true), 50);
})`;

/** Prints an exported dashboard, from a hidden window whose width, once scaled, is the paper's. */
export async function printPage(page: string, pdf: string): Promise<void> {
  const webPreferences = { sandbox: true, offscreen: true, backgroundThrottling: false, partition: randomUUID() };
  const window = new BrowserWindow({ show: false, width: 1040, height: 740, useContentSize: true, webPreferences });
  const { protocol } = window.webContents.session;
  try {
    const html = await readFile(page, "utf8");
    protocol.handle("app", () => new Response(html, { headers: { "content-type": "text/html" } }));
    await window.loadURL("app://print/");
    const isDrawn: unknown = await within(drawTimeoutMs, window.webContents.executeJavaScript(whenDrawn));
    if (!isDrawn)
      throw new Problem("time-limit", "The dashboard took too long to draw. Export it as a web page instead.");
    await writeFile(pdf, await window.webContents.printToPDF({ pageSize: "A4", scale: 0.68, printBackground: true }));
  } finally {
    window.destroy();
  }
}
