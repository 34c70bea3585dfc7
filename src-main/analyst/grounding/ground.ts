import { isNumeric } from "../../shared/column-kind.ts";
import type { Language } from "../../shared/language.ts";
import { translator } from "../../shared/messages.ts";
import type { Figure } from "../../shared/request.ts";
import { citationPattern, citedPlace, printPlace } from "./citations.ts";
import { claimsUnseenAbsence, isInterpretation } from "./claims.ts";
import { statementsIn } from "./clauses.ts";
import type { Evidence } from "./evidence.ts";
import { fitsCitation, type Place, placeOf } from "./match-figure.ts";
import { findMentions } from "./mentions.ts";
import { maskNonFigures } from "./non-figures.ts";
import { hasOtherBasis } from "./other-numbers.ts";

export interface Grounded {
  text: string;
  figures: Figure[];
  /** Why each dropped sentence was dropped. It quotes the figure, so it is for the model alone. */
  faults: string[];
}

const messages = {
  interpretation: [
    "(Interpretation, not from the data.)",
    "(Interpretación, no sale de los datos.)",
    "(Interpretação, não vem dos dados.)",
  ],
} as const;

/** Prints the figures that a draft cites, and drops each sentence with a figure or a claim that the evidence does not hold. */
export function ground(draft: string, evidence: Evidence, language: Language): Grounded {
  const mark = translator(messages, language)("interpretation");
  const result: Grounded = { text: "", figures: [], faults: [] };
  const lines = draft
    .replace(/<think>.*?(<\/think>|$)/gs, "")
    .replace(/\p{Cf}/gu, "")
    .split("\n");
  const kept = lines.flatMap((line) => {
    const [, bullet = "", body = ""] = /^(\s*(?:[-*•]|\d\d?[.)])\s+(?=\S))?(.*)$/s.exec(line) ?? [];
    const sentences = sentencesOf(body).flatMap((sentence) => {
      const checked = checkSentence(sentence, evidence, language);
      if ("fault" in checked) {
        result.faults.push(evidence.isUnseen ? `"${sentence}" is not supported by a result.` : checked.fault);
        return [];
      }
      result.figures.push(...checked.figures);
      const isMarked = isInterpretation(checked.text, checked.hasNumbers, evidence.witnesses);
      return isMarked ? `${checked.text} ${mark}` : checked.text;
    });
    // A list's own numbers could pass for figures, so they become dashes.
    return sentences.length > 0 || body.trim() === "" ? `${bullet && "- "}${sentences.join(" ")}` : [];
  });
  return {
    ...result,
    text: kept
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim(),
  };
}

function sentencesOf(text: string): string[] {
  // Not after a short abbreviation such as "vs." or "Inc.", nor inside a citation.
  return text
    .split(
      /(?<=[.!?][*")]*)(?<!\b(?:vs|Inc|Ltd|St|No|Mr|Ms|Dr|approx|aprox|e\.g|i\.e|\p{Lu})\.)\s+(?![^{}]*\}\})|(?<=[。！？])/u,
    )
    .map((part) => part.trim())
    .filter(Boolean);
}

type Checked = { fault: string } | { text: string; figures: Figure[]; hasNumbers: boolean };

function checkSentence(sentence: string, evidence: Evidence, language: Language): Checked {
  const { witnesses } = evidence;
  const cited = new Map<number, { place: Place; end: number }>();
  let text = "";
  for (const [index, part] of sentence.split(citationPattern).entries()) {
    const place = index % 2 === 1 ? citedPlace(part, witnesses) : undefined;
    if (index % 2 === 1 && !place) return { fault: `{{${part}}} is not a value that a query read from the data.` };
    const printed = place ? printPlace(place, language) : part;
    if (place && isNumeric(place.witness.columns[place.column]?.type ?? "")) {
      cited.set(text.length + (printed.startsWith("-") ? 1 : 0), { place, end: text.length + printed.length });
    }
    // A percentage is printed with its sign, which the model may have typed as well.
    text += text.endsWith("%") ? printed.replace(/^\s?%/, "") : printed;
  }
  if (/\{\{|\}\}/.test(text)) return { fault: "A citation is not closed." };
  if (claimsUnseenAbsence(text, witnesses))
    return { fault: `"${text}" needs a query that shows it: you saw only some of the rows.` };

  const figures: Figure[] = [];
  const mentions = findMentions(maskNonFigures(text, evidence), language);
  for (const statement of statementsIn(text, mentions, witnesses)) {
    const { stated } = statement;
    // What follows a citation, such as "million", changes the figure, which must then match like any other.
    const citation = cited.get(statement.start);
    const isCited = citation?.end === statement.end && fitsCitation(statement, citation.place);
    // A model that saw no values can only be guessing one, and must not learn that it guessed right.
    const place = isCited ? citation.place : placeOf(statement, evidence.isUnseen ? [] : witnesses);
    if (place) {
      const column = place.witness.columns[place.column]?.name ?? "";
      figures.push({ text: stated, cell_uuid: place.witness.cell.uuid, row: place.row, column });
    } else if (!hasOtherBasis(statement, evidence)) {
      return {
        fault: `"${stated}" is not a value that a query read from the data for the rows that the sentence names.`,
      };
    }
  }
  return { text, figures, hasNumbers: mentions.length > 0 };
}
