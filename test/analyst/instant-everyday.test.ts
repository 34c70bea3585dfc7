import { expect, it } from "vitest";
import { questions } from "./instant-everyday/questions.ts";
import { scoreShop, type Verdict } from "./instant-everyday/score.ts";
import { shops } from "./instant-everyday/shops.ts";

it("takes 85% of everyday questions in each language, and gets none wrong", { timeout: 180_000 }, async () => {
  const verdicts: Verdict[] = [];
  for (const [name, cases] of Object.entries(questions))
    verdicts.push(...(await scoreShop(shops[name as keyof typeof shops], cases)));
  for (const [language, asked] of Map.groupBy(verdicts, (verdict) => verdict.language)) {
    const right = asked.filter(({ verdict }) => verdict === "right").length;
    console.log(`${language}: ${right} of ${asked.length} right`);
    expect.soft(right / asked.length).toBeGreaterThanOrEqual(0.85);
  }
  expect(verdicts.filter(({ verdict }) => verdict === "wrong")).toEqual([]);
});
