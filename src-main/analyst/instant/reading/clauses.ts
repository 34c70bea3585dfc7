import type { Aggregate, Comparison, Grain, Literal, Period, TextMatch } from "../../../shared/plan.ts";
import type { Term } from "./terms.ts";
import type { Span } from "./words.ts";

/** Words that name something in the data, with everything that they could name. */
export interface Mention extends Span {
  text: string;
  terms: Term[];
  isPlural?: boolean;
  /** It follows "the". */
  isDefinite?: boolean;
  /** No word says it: "oldest" implies age. */
  isImplied?: boolean;
}

/** With no aggregate, a bare name. With no name, a count of rows. */
export interface Quantity {
  aggregate?: Aggregate;
  name?: Mention;
}

export interface Time {
  period: Period;
  /** The date that it is about, where the question says. */
  name?: Mention;
  /** "The previous year" and "the same month last year" count back from the question's other period. */
  countsBack?: Grain;
  /** A range's ends, which a question about growth compares. */
  ends?: [Period, Period];
}

export type Test =
  | { kind: "value"; name: Mention; isNegated?: boolean; joiner?: "and" | "vs"; lead?: "in" | "is" }
  | { kind: "compare"; quantity: Quantity; comparison: Comparison | TextMatch; values: Literal[]; upTo?: Literal }
  | { kind: "missing"; name: Mention; isMissing: boolean }
  | ({ kind: "period" } & Time);

export type Direction = "asc" | "desc";

export type Flag =
  | "list"
  | "howMuch"
  | "distinct"
  | "share"
  | "trend"
  | "running"
  | "compare"
  | "versus"
  | "difference"
  | "sum"
  | "avg"
  | "again"
  | "likewise"
  | "further"
  | "allTime";

/** What a part of a question asks for, before its names are bound. */
export type Clause =
  | Test
  | { kind: "any"; tests: Test[] }
  /** A `head` is asked for. An `owner` follows "of"; a `context` only says what the rows are related to. */
  | { kind: "field"; name: Mention; role: "head" | "owner" | "context" }
  | { kind: "measure"; quantity: Quantity }
  | { kind: "group"; name: Mention; how: "by" | "per" | "each" | "every" }
  | {
      kind: "rank";
      direction: Direction;
      by?: Quantity;
      /** `top` picks several if its subject is plural; a `sup`, as in "the highest price", may be a plain maximum. */
      style: "top" | "sup" | "most" | "common" | "all";
      followsName?: boolean;
    }
  | { kind: "sort"; direction?: Direction; by?: Quantity; isAlphabetical?: boolean }
  /** The date by which the question's periods go. */
  | { kind: "date"; name: Mention }
  | { kind: "limit"; count: number }
  /** Rows that have nothing in the named table, or no sales. */
  | { kind: "none"; name?: Mention }
  | { kind: "sell"; isPresent: boolean }
  | { kind: "grow"; way: string; grain?: Grain }
  | { kind: "overBudget"; comparison: Comparison }
  | { kind: "flag"; flag: Flag };

export type ClauseOf<Kind extends Clause["kind"]> = Extract<Clause, { kind: Kind }>;

export function clausesOf<Kind extends Clause["kind"]>(clauses: Clause[], ...kinds: Kind[]): ClauseOf<Kind>[] {
  return clauses.filter((clause): clause is ClauseOf<Kind> => kinds.includes(clause.kind as Kind));
}

/** Why a question gets no instant answer, and the words that it is about. */
export class Doubt extends Error {
  readonly reason:
    | "unknown"
    | "unplaced"
    | "ambiguous"
    | "aggregate"
    | "noDate"
    | "unjoined"
    | "currencies"
    | "unsure"
    | "long";
  readonly about: (Span & { text: string })[];
  /** What the words could mean, as they could be typed instead. */
  readonly options: string[];

  constructor(reason: Doubt["reason"], about: Doubt["about"] = [], options: string[] = []) {
    super(reason);
    this.reason = reason;
    this.about = about;
    this.options = options;
  }
}
