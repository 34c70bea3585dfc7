/**
 * A language's grammar words. A key is a tag, with its value after a colon; a phrase may be under several keys. A key
 * with spaces stands for several tokens, where `@age` is whichever column holds that concept. Phrases are separated by
 * "|", in lower case and without accents. Nothing here is about any one data set.
 */
export type Phrases = Record<string, string>;

/** Entries such as `month:1` to `month:12`, from their phrases in order. */
export function numbered(tag: string, phrases: string): Phrases {
  return Object.fromEntries(phrases.split(", ").map((text, index) => [`${tag}:${index + 1}`, text]));
}

/** Signs and borrowed words that all three languages use. */
export const common: Phrases = {
  comma: ",|:|(|)",
  stop: ".|?|!|;",
  and: "&",
  currency: "$|€|£|r $|us $|usd|eur|brl|euros",
  percent: "%",
  share: "%|share|mix",
  "cmp:>": ">",
  "cmp:>=": ">=",
  "cmp:<": "<",
  "cmp:<=": "<=",
  "cmp:=": "=|==",
  "cmp:<>": "<>|!=",
  vs: "vs|vs .|versus",
  "top:desc": "top",
  rank: "ranking",
  "agg:sum": "total",
  "agg:max": "max",
  "agg:min": "min",
  "toDate:year": "ytd",
  "toDate:quarter": "qtd",
  "toDate:month": "mtd",
  "onPrevious:year": "yoy",
  "onPrevious:quarter": "qoq",
  "onPrevious:month": "mom",
  fiscal: "fiscal|fy",
  "scale:3": "k",
  ...numbered("quarter", "q1|t1|1t, q2|t2|2t, q3|t3|3t, q4|t4|4t"),
  ...numbered("half", "h1|s1, h2|s2"),
};
