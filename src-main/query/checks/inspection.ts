import type { Dataframe } from "../../engine/dataframe.ts";
import type { Token } from "../../engine/syntax-tree.ts";
import type { Warning } from "../../shared/cell.ts";
import type { Reads } from "../lineage.ts";
import type { Edit } from "../sql/edits.ts";
import type { Node } from "../sql/nodes.ts";
import type { Scope } from "../sql/scope.ts";
import type { KnownFacts } from "./known-facts.ts";
import type { Prober } from "./prober.ts";

/** A statement under examination. */
export interface Subject {
  sql: string;
  tree: Node;
  scopes: Map<Node, Scope>;
  reads: Reads;
  prober: Prober;
  locale: string;
  /** The caller may not learn any stored value. */
  isSchemaOnly: boolean;
  tokens: () => Promise<Token[]>;
}

/** A statement that has run, and what a check may ask about it. */
export interface Inspection extends Subject {
  frame: Dataframe;
  /** SQL for all the rows of the result. */
  resultSql(): Promise<string>;
  known: KnownFacts;
}

/** With `edits`, the fault has one certain fix, and the message states it. */
export interface Finding extends Warning {
  edits?: Edit[];
}

/** Looks at one SELECT of the statement. It reads data only after the syntax has given it a reason to. */
export type Check = (scope: Scope, inspection: Inspection) => AsyncGenerator<Finding>;
