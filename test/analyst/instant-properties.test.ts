import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readQuestion } from "../../src-main/analyst/instant/read-question.ts";
import { suggestQuestions } from "../../src-main/analyst/instant/suggestions.ts";
import { keywords } from "../../src-main/analyst/instant/vocabulary/keywords.ts";
import { describeDoubt } from "../../src-main/analyst/instant/wording/doubt-words.ts";
import { PlanWords } from "../../src-main/analyst/instant/wording/plan-words.ts";
import { user } from "../../src-main/shared/caller.ts";
import { languages } from "../../src-main/shared/messages.ts";
import { Plan } from "../../src-main/shared/plan.ts";
import { questions } from "./instant-everyday/questions.ts";
import { openShop, shops } from "./instant-everyday/shops.ts";

const today = "2025-03-15";

it.each(["sample", "sheet"] as const)(
  "reads any text about the %s as a plan that runs, or passes",
  { timeout: 120_000 },
  async (shop) => {
    const cifra = await openShop(shops[shop]);
    const { catalog, sources } = cifra.services;
    const schema = await catalog.retrieve(sources.viewFor(user), "", 15, new AbortController().signal);
    const names = schema.tables.flatMap(({ name, columns }) => [
      name,
      ...columns.flatMap((column) => [column.name, ...(column.values?.slice(0, 2) ?? [])]),
    ]);
    const odd = [
      "0",
      "-1",
      "2024",
      "9999-99-99",
      "31/02/2024",
      "1e999",
      "99999999999999999999",
      "1.5",
      "'",
      '"',
      "(",
      "constructor",
      "__proto__",
      "\ud800",
    ];
    const text = fc.constantFrom(0, 1, 2).chain((index) => {
      const word = fc.oneof(
        fc.constantFrom(...keywords[languages[index]].keys.keys()),
        fc.constantFrom(...names),
        fc.constantFrom(...odd),
      );
      const known = fc.constantFrom(...questions[shop].map((texts) => texts[index].split(" ")));
      const changed = fc
        .tuple(known, fc.nat(8), fc.nat(2), fc.array(word, { maxLength: 2 }))
        .map(([words, at, count, added]) => words.toSpliced(at, count, ...added));
      return fc
        .oneof(
          { weight: 6, arbitrary: changed },
          { weight: 2, arbitrary: fc.array(word, { maxLength: 7 }) },
          fc.array(fc.string({ unit: "binary" })),
        )
        .map((words) => words.join(" "));
    });
    const queries = new Set<string>();
    await fc.assert(
      fc.property(
        text,
        fc.option(fc.constantFrom(...questions[shop].map(([english]) => english))),
        (question, earlier) => {
          const reading = readQuestion(question, schema, today, earlier ? [earlier] : []);
          if ("doubt" in reading) return void expect(describeDoubt(reading)).toMatch(/[.?]$/);
          expect(
            new PlanWords(Plan.parse(reading.plan), { schema, today, language: reading.language }).reading(),
          ).not.toMatch(/undefined|NaN/);
          queries.add(reading.sql);
        },
      ),
      { seed: 7, numRuns: 600 },
    );
    expect(queries.size).toBeGreaterThan(20);
    for (const sql of queries) await cifra.rows(`DESCRIBE ${sql}`);

    // Each of these would take for ever if a rule could loop, or if every combination of meanings were tried.
    for (const unit of ["name ", "name and ", "top 5 ", "not ", "2024 vs ", "average and ", "'", "1,", "by region "]) {
      for (const count of [17, 34, 100_000])
        expect(readQuestion(unit.repeat(count), schema, today)).toHaveProperty("language");
    }
    for (const language of languages) {
      const suggestions = suggestQuestions(schema, today, language);
      expect(suggestions).toHaveLength(5);
      for (const suggestion of suggestions)
        expect(readQuestion(suggestion, schema, today), suggestion).toMatchObject({ language, plan: {} });
    }
  },
);
