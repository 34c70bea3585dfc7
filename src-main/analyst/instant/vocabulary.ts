import type { Aggregate, Comparison, Grain } from "../../shared/plan.ts";

/** The words of the grammar. Alternatives are separated by "|". Nothing here is about any one data set. */
export const english = {
  opening:
    "show|show me|list|give me|tell me|find|get|display|calculate|compute|return|what|what is|what are|what was|what were|what s|which|who are|who were|how much|how much is|how much was",
  filler: "the|our|my|please",
  all: "all",
  by: "by|per|for each|in each|of each|for every|broken down by|grouped by",
  and: "and",
  or: "or|and",
  of: "of|for|across|among",
  where: "in|for|from|of|at|during|on|with|where|whose|that have|that are|who are|are|were|have|had|is|was",
  is: "is|are|was|were|of|equals|equal to",
  not: "not|not in|excluding|except|outside|other than",
  has: "has|have|had|with|has got",
  exist: "are there|were there|do we have|did we have|in total|overall",
  count: "how many|number of|count of|count|total number of",
  rows: "rows|records|entries",
  distinct: "distinct|different|unique",
  aggregates: {
    sum: "total|sum of|sum",
    avg: "average|mean|avg",
    median: "median",
    min: "minimum|min|lowest|smallest",
    max: "maximum|max|highest|largest",
  } satisfies Partial<Record<Aggregate, string>>,
  ends: { desc: "top", asc: "bottom" },
  superlatives: { desc: "highest|largest|biggest|greatest|most", asc: "lowest|smallest" },
  comparisons: {
    ">": "over|above|more than|greater than|higher than|>",
    ">=": "at least|>=",
    "<": "under|below|less than|lower than|fewer than|<",
    "<=": "at most|<=",
    "=": "is|equals|equal to|=",
    "<>": "is not|<>",
  } satisfies Record<Comparison, string>,
  grains: { day: "day", week: "week", month: "month", quarter: "quarter", year: "year" } satisfies Record<
    Grain,
    string
  >,
  grainAdjectives: {
    day: "daily",
    week: "weekly",
    month: "monthly",
    quarter: "quarterly",
    year: "yearly|annual",
  } satisfies Record<Grain, string>,
  months: [
    "january|jan",
    "february|feb",
    "march|mar",
    "april|apr",
    "may",
    "june|jun",
    "july|jul",
    "august|aug",
    "september|sep|sept",
    "october|oct",
    "november|nov",
    "december|dec",
  ],
  quarters: ["q1|first quarter", "q2|second quarter", "q3|third quarter", "q4|fourth quarter"],
  thisPeriod: "this|current",
  lastPeriod: "last|previous",
  numbers: ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
  /** Amounts that add up, so that naming one asks for its total. */
  additive: "revenue sales amount quantity qty units cost profit spend total income expenses",
  /** Words that make an amount a rate or a price, which does not add up. */
  nonAdditive: "unit per average avg mean rate ratio percent pct share price cumulative running",
  labels: "name title label",
};
