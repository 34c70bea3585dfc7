import { expect, it } from "vitest";
import { laterQuestions } from "./instant-everyday/later-questions.ts";
import { questions } from "./instant-everyday/questions.ts";
import { scoreShop, type Verdict } from "./instant-everyday/score.ts";
import { shops } from "./instant-everyday/shops.ts";

it.each([
  ["first", questions],
  ["later", laterQuestions],
])(
  "takes and rightly answers most of the %s everyday questions, in each language",
  { timeout: 300_000 },
  async (set, cases) => {
    const verdicts: Verdict[] = [];
    for (const name of Object.keys(shops) as (keyof typeof shops)[])
      verdicts.push(...(await scoreShop(shops[name], cases[name])));
    for (const [language, asked] of Map.groupBy(verdicts, (verdict) => verdict.language)) {
      const missed = asked.filter(({ verdict }) => verdict !== "right");
      console.log(`${set} set, ${language}: ${asked.length - missed.length} of ${asked.length} right`);
      const reasons = missed.map(({ question, reply }) => `${question} ${reply}`).join("\n");
      expect.soft(missed.length / asked.length, reasons).toBeLessThanOrEqual(0.15);
    }
    const wrong = verdicts.filter(({ verdict }) => verdict === "wrong");
    const taken = verdicts.filter(({ verdict }) => verdict !== "passed");
    console.log(`${set} set: ${wrong.length} wrong of ${taken.length} taken`);
    expect(wrong.length / taken.length, JSON.stringify(wrong)).toBeLessThanOrEqual(0.03);
  },
);
