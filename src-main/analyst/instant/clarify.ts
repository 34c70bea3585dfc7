import type { Schema } from "../../catalog/schema.ts";
import { wordsOf } from "../../shared/words.ts";
import { type Misreading, type Reading, readQuestion } from "./read-question.ts";
import { suggestQuestions } from "./suggestions.ts";
import { keywords } from "./vocabulary/keywords.ts";
import { meaningsOf } from "./vocabulary/meanings.ts";

const maxReplyWords = 8;

/**
 * A question that was asked back about, read again with the reply: which picks a suggestion, replaces the doubtful
 * words, or adds to them. `earlier` is what that question may have followed.
 */
export function readWithReply(
  question: string,
  reply: string,
  schema: Schema,
  today: string,
  earlier: string[],
): Reading | undefined {
  const misreading = readQuestion(question, schema, today, earlier);
  const words = wordsOf(reply);
  if ("plan" in misreading || words.length === 0 || words.length > maxReplyWords) return undefined;
  const picked = pickedSuggestion(words, misreading);
  const rewordings =
    picked === undefined
      ? withReply(question, reply, misreading)
      : suggestQuestions(schema, today, misreading.language, question).slice(picked, picked + 1);
  return rewordings.map((text) => readQuestion(text, schema, today, earlier)).find((reading) => "plan" in reading);
}

/** "Yes", "2" or "the second one". */
function pickedSuggestion(words: string[], { language }: Misreading): number | undefined {
  const keysOf = (word: string) => keywords[language].keys.get(word) ?? [];
  const [word, other] = words.filter((each) => !keysOf(each).includes("skip") && each !== "one");
  if (!word || other) return undefined;
  if (keysOf(word).includes("yes")) return 0;
  const number = /^[1-9]$/.test(word)
    ? word
    : keysOf(word)
        .find((key) => key.startsWith("ordinal:"))
        ?.slice("ordinal:".length);
  return number ? Number(number) - 1 : undefined;
}

function withReply(question: string, reply: string, { doubt }: Misreading): string[] {
  const said = reply
    .replace(/^\s*(i mean|i meant|use|me refiero a|quiero decir|usa|quis dizer|quero dizer)\s+/i, "")
    .replace(/[.!?\s]+$/, "");
  const asked = question.replace(/[.!?\s]+$/, "");
  const meant = meaningsOf(wordsOf(said));
  const options = doubt.options.filter((option) => meant.every((word) => meaningsOf(wordsOf(option)).includes(word)));
  const [first, last] = [doubt.about[0], doubt.about.at(-1)];
  if (!first || !last) {
    const period = doubt.reason === "ambiguous" || doubt.reason === "noDate";
    return period || doubt.reason === "currencies" ? [`${asked}, ${said}`] : [];
  }
  const between = question.slice(first.start, last.end);
  // Several doubts far apart take more than one short reply.
  if (wordsOf(between).length > doubt.about.flatMap(({ text }) => wordsOf(text)).length) return [];
  const replaced = (text: string) => question.slice(0, first.start) + text + question.slice(last.end);
  if (doubt.reason === "aggregate") return [replaced(`${said} ${between}`)];
  if (doubt.reason === "ambiguous") return options.length === 1 ? options.map(replaced) : [];
  return doubt.reason === "unknown" ? [replaced(said)] : [];
}
