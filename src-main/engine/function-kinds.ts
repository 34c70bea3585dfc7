import { selectRows } from "./duckdb.ts";
import type { Engine } from "./engine.ts";

/** DuckDB's functions, by lower-case name. */
export interface FunctionKinds {
  aggregates: ReadonlySet<string>;
  /** Macros that expand to an aggregate, such as geomean. */
  hiddenAggregates: ReadonlySet<string>;
  /** Those that may answer differently next time, given the same rows. */
  unstable: ReadonlySet<string>;
}

// DuckDB calls these consistent, but they read the clock or draw a sample.
const alsoUnstable = "age current_localtime current_localtimestamp reservoir_quantile".split(" ");

/** These read the clock, though the syntax tree shows them as columns. */
export const clockKeywords = ["current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"];

let known: FunctionKinds | undefined;

/** The first call takes tens of milliseconds, so keep it off the path of a first query. */
export async function functionKinds(engine: Engine): Promise<FunctionKinds> {
  if (known) return known;
  const functions = await engine.use([], undefined, ({ connection }) =>
    selectRows<[name: string, type: string, stability: string | null, definition: string | null]>(
      connection,
      "SELECT DISTINCT lower(function_name), function_type, stability, lower(macro_definition) FROM duckdb_functions()",
    ),
  );
  const macros = functions.flatMap(([name, , , definition]) =>
    definition ? { name, words: definition.match(/\w+(?="?\()|\b(current_|localtime)\w*/g) ?? [] } : [],
  );
  function withMacrosOver(names: string[]): Set<string> {
    const all = new Set(names);
    for (const used of all)
      for (const { name, words } of macros) if (words.some((word) => word === used)) all.add(name);
    return all;
  }
  const aggregates = new Set(functions.flatMap(([name, type]) => (type === "aggregate" ? name : [])));
  const unstable = functions.flatMap(([name, , stability]) => (stability && stability !== "CONSISTENT" ? name : []));
  known = {
    aggregates,
    hiddenAggregates: withMacrosOver([...aggregates]).difference(aggregates),
    unstable: withMacrosOver([...unstable, ...alsoUnstable, ...clockKeywords]),
  };
  return known;
}
