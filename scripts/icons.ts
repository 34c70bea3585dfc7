// Draws the app's icon and the tray's, from assets/icon.svg. Run it after changing either.
import { mkdirSync, readFileSync } from "node:fs";
import sharp from "sharp";

const icon = readFileSync("assets/icon.svg", "utf8");
const dot = /<circle[^>]*>/;

/** The state shows in the shape, not only the colour, because macOS draws tray icons in one colour. */
const marks = {
  idle: dot.exec(icon)?.[0] ?? "",
  busy: '<circle cx="33" cy="32" r="4" fill="#ffc857"/><circle cx="44" cy="32" r="4" fill="#ffc857"/><circle cx="55" cy="32" r="4" fill="#ffc857"/>',
  paused: '<path d="M30 25v14M39 25v14" stroke="#fff" stroke-width="5" stroke-linecap="round"/>',
  attention: '<circle cx="46" cy="32" r="10" fill="#ff6b5e"/>',
};

const draw = (svg: string, size: number, file: string) =>
  sharp(Buffer.from(svg), { density: 1200 }).resize(size).png().toFile(`assets/${file}.png`);

mkdirSync("assets/tray", { recursive: true });
await draw(icon, 1024, "icon");
for (const [state, mark] of Object.entries(marks)) {
  const coloured = icon.replace(dot, mark).replace("#0b7568", state === "paused" ? "#5a636e" : "#0b7568");
  const template = coloured
    .replace(/<rect[^>]*>/, "")
    .replace(/#[\da-f]{3,6}/g, "#000")
    .replace("0 0 64 64", "6 6 54 52");
  for (const [suffix, scale] of [
    ["", 1],
    ["@2x", 2],
  ] as const) {
    await draw(coloured, 16 * scale, `tray/${state}-win32${suffix}`);
    await draw(coloured, 24 * scale, `tray/${state}-linux${suffix}`);
    await draw(template, 18 * scale, `tray/${state}-darwinTemplate${suffix}`);
  }
}
