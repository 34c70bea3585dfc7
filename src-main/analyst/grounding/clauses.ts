import { fold } from "../../shared/words.ts";
import type { Witness } from "./evidence.ts";
import type { Mention } from "./mentions.ts";
import { type RowName, rowNamesIn } from "./row-names.ts";

/** A figure in its sentence. The texts are folded, but for `stated`. */
export interface Statement extends Mention {
  stated: string;
  /** The part of the sentence that holds it. */
  clause: string;
  /** The sentence up to the figure, less any emphasis and currency sign in front of it. */
  before: string;
  after: string;
  isMoney: boolean;
  /** The rows that it is said of, or nothing where the sentence leaves that open. */
  rowsIn: (witness: Witness) => number[] | undefined;
}

interface Span {
  start: number;
  end: number;
}

const breaks =
  /[,;](?=\s)|\s(?:and|but|while|whereas|vs\.?|versus|y|pero|mientras|e|mas|enquanto)\s|\s(?:to|from|a|para|desde)\s(?=\W*\d)/giu;
const comparing =
  "from|than|vs|versus|over|above|below|behind|ahead of|after|since|against|compared (with|to)|relative to|que|desde|sobre|tras|contra|frente al?|respecto (al?|del?)|(detras|delante|encima|debajo) del?|(atras|frente|acima|abaixo) d[eoa]|(relacao|comparacao|comparado) (ao?|com|con)|apos";
const beforeBaseline = new RegExp(String.raw`\b(${comparing})\W+((the|el|la|o|a)\W+)?$`);
const ofAnotherRow = new RegExp(
  String.raw`\b(${comparing}|before|previous|prior|earlier|next|others?|\w{3,}est|least|best|worst|anterior|siguiente|seguinte|o[u]?tr[oa]s?|m[ae]nor|ma[yi]or|mejor|melhor|p[ei]or)\b`,
);
const range = /^(\W*\d{4})?\s*([–—-]|to|through|and|a|al|y|e|ate|hasta)\s*$/;

/** Places each of a sentence's figures in its clause, so that one row's figure cannot be given to another. */
export function statementsIn(sentence: string, mentions: Mention[], witnesses: Witness[]): Statement[] {
  if (mentions.length === 0) return [];
  const names = new Map(witnesses.map((witness) => [witness, withoutRanges(sentence, rowNamesIn(sentence, witness))]));
  const clauses = clausesOf(sentence, mentions, [...names.values()].flat());
  const textOf = ({ start, end }: Span) => fold(sentence.slice(start, end));
  const isBaseline = ({ start }: RowName) => beforeBaseline.test(textOf({ start: 0, end: start }));

  function namesFor(mention: Mention, clause: Span, all: RowName[]): RowName[] {
    const subjectsIn = (span: Span) => all.filter((name) => holds(span, name) && !isBaseline(name));
    const own = subjectsIn(clause);
    if (own.length > 0) {
      // In "behind Acme's 300" the figure is Acme's; in "300 less than Acme" it is not.
      const baselines = all.filter((name) => holds(clause, name) && name.start < mention.start);
      return [...own, ...baselines.filter((name) => own.some(({ facet }) => facet === name.facet))];
    }
    if (ofAnotherRow.test(textOf(clause))) return [];
    const earlier = clauses.filter(({ start }) => start < clause.start).map(subjectsIn);
    return earlier.findLast(({ length }) => length > 0) ?? subjectsIn({ start: afterFigures, end: sentence.length });
  }
  const afterFigures = clauses.findLast((clause) => mentions.some((mention) => holds(clause, mention)))?.end ?? 0;

  return mentions.map((mention) => {
    const clause = clauses.find((span) => holds(span, mention)) ?? mention;
    const [before, after] = [sentence.slice(0, mention.start), sentence.slice(mention.end)];
    return {
      ...mention,
      stated: sentence.slice(mention.start, mention.end),
      clause: textOf(clause),
      before: fold(before.replace(/(R|US)?[\p{Sc}\s*_~+]*$/u, "")),
      after: fold(after),
      isMoney: /\p{Sc}\s?$/u.test(before) || /^\s?€/.test(after),
      rowsIn(witness) {
        const facets = [
          ...Map.groupBy(namesFor(mention, clause, names.get(witness) ?? []), ({ facet }) => facet).values(),
        ];
        const isNamed = (row: number) => facets.every((facet) => facet.some(({ rows }) => rows.includes(row)));
        return facets.length > 0 ? [...witness.rows.keys()].filter(isNamed) : undefined;
      },
    };
  });
}

function holds(span: Span, { start }: Span): boolean {
  return span.start <= start && start < span.end;
}

/** A clause runs on until it has a figure, so "Acme and Beta made 3 and 4" keeps both names for both. */
function clausesOf(sentence: string, mentions: Mention[], names: RowName[]): Span[] {
  const clauses: Span[] = [];
  let start = 0;
  for (const { index: end } of sentence.matchAll(breaks)) {
    const splitsSomething = [...mentions, ...names].some((span) => holds(span, { start: end, end }));
    if (splitsSomething || !mentions.some((mention) => holds({ start, end }, mention))) continue;
    clauses.push({ start, end });
    start = end;
  }
  return [...clauses, { start, end: sentence.length }];
}

/** "From January to March" covers February too, so its ends name no row. */
function withoutRanges(sentence: string, names: RowName[]): RowName[] {
  const spans = (one: RowName, other: RowName) =>
    one.facet === other.facet &&
    / (year|month)$/.test(one.facet) &&
    one.end <= other.start &&
    range.test(fold(sentence.slice(one.end, other.start)));
  return names.filter((name) => !names.some((other) => spans(name, other) || spans(other, name)));
}
