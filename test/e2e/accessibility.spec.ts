import { expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "./fixtures.ts";
import { tour } from "./tour.ts";

test("no screen has a serious fault for axe in either theme, or scrolls sideways in the smallest window", async ({
  cifra,
  window,
}) => {
  test.slow();
  await window.setViewportSize({ width: 720, height: 480 });
  await window.locator("main h1").waitFor();
  await window.evaluate(axe.source);
  await tour(cifra, window, async (screen) => {
    const faults: string[] = [];
    for (const colorScheme of ["dark", "light"] as const) {
      await window.emulateMedia({ colorScheme });
      const { violations, passes } = await window.evaluate(() =>
        (globalThis as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
      );
      expect(passes.length).toBeGreaterThan(0);
      for (const { id, impact, nodes } of violations)
        if (impact === "serious" || impact === "critical")
          faults.push(`${screen}, ${colorScheme}: ${id} at ${nodes[0]?.html}`);
    }
    const tooWide = await window
      .locator("html, main, .dialog, .page")
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName),
      );
    faults.push(...tooWide.map((box) => `${screen}: ${box} scrolls sideways`));
    expect.soft(faults).toEqual([]);
  });
});
