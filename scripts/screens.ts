// Pictures every screen into test-results/screens, for a person to look at. Arguments pick screens by name.
import { launchApp, snapshot } from "../test/e2e/fixtures.ts";
import { setLanguage, tour } from "../test/e2e/tour.ts";
import { installedCifra } from "../test/support/installed.ts";

const [usual, smallest] = [
  { width: 1180, height: 800 },
  { width: 720, height: 480 },
];
// English comes last, because the tour finds its way by English labels.
const looks = [
  { language: "es", colorScheme: "dark", size: usual },
  { language: "es", colorScheme: "light", size: smallest },
  { language: "pt", colorScheme: "dark", size: smallest },
  { language: "en", colorScheme: "light", size: usual },
] as const;
const redrawMs = 250;
const wanted = process.argv.slice(2);

const cifra = installedCifra();
cifra.env.HOME = cifra.files.folder;
const app = await launchApp(cifra);
try {
  const window = await app.firstWindow();
  await tour(cifra, window, async (screen) => {
    if (wanted.length > 0 && !wanted.includes(screen)) return;
    for (const { language, colorScheme, size } of looks) {
      await window.setViewportSize(size);
      await window.emulateMedia({ colorScheme });
      await setLanguage(window, language);
      await window.waitForTimeout(redrawMs);
      await snapshot(window, `${screen}.${language}-${colorScheme}-${size.width}`);
    }
  });
} finally {
  await app.close();
  await cifra.close();
}
