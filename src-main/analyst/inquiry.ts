import type { Schema } from "../catalog/schema.ts";
import type { Language } from "../shared/language.ts";
import type { VerifiedQuery } from "../shared/verified-query.ts";
import type { Turn } from "../threads/requests.ts";
import type { StoredCell } from "../threads/stored-cell.ts";

export interface Exchange {
  message: string;
  /** The answer, or the question that was asked back. */
  reply: string;
  cells: StoredCell[];
}

/** Everything that an answerer knows of a question. */
export interface Inquiry extends Turn {
  /** The user's calendar day, as ISO text. */
  today: string;
  /** The language to answer in. */
  language: Language;
  /** Queries that the user verified for similar questions. */
  examples: VerifiedQuery[];
  /** The sources' tables that bear on the question. */
  schema: Schema;
  /** The cells that the asker pointed at, and their dataframes as tables. */
  context: { cells: StoredCell[]; schema: Schema };
  /** The thread's last few exchanges, oldest first. */
  history: Exchange[];
}
