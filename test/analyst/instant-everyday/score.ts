import { compareRows } from "../../../src-main/operations/evaluation/compare-rows.ts";
import { languages } from "../../../src-main/shared/messages.ts";
import { rowsOf } from "../../support/owner.ts";
import { type Case, openShop, type Shop } from "./shops.ts";

export interface Verdict {
  language: string;
  question: string;
  verdict: "right" | "wrong" | "passed";
  reply: string;
}

/** Asks each question in each language, in a thread of its own. A result may have more columns than were expected. */
export async function scoreShop(shop: Shop, cases: Case[]): Promise<Verdict[]> {
  const cifra = await openShop(shop);
  const verdicts: Verdict[] = [];
  for (const texts of cases) {
    const expected = (await cifra.rows(`WITH flat AS (${shop.flat}) ${texts[3]}`)) ?? [];
    for (const [index, language] of languages.entries()) {
      const question = texts[index] ?? "";
      const request = await cifra.ask(question);
      if (request.status === "needs_input")
        verdicts.push({ language, question, verdict: "passed", reply: request.question });
      else {
        const isRight =
          request.status === "completed" &&
          compareRows(rounded(rowsOf(request)), rounded(expected), false) !== "different";
        verdicts.push({
          language,
          question,
          verdict: isRight ? "right" : "wrong",
          reply: "answer" in request ? request.answer : JSON.stringify(request),
        });
      }
    }
  }
  return verdicts;
}

function rounded(rows: ReturnType<typeof rowsOf> = []) {
  return rows.map((row) =>
    row.map((value) => (value !== null && Number.isFinite(Number(value)) ? Number(value).toFixed(5) : value)),
  );
}
