import type { Metric, Schema, SchemaColumn, SchemaTable } from "../../../catalog/schema.ts";
import { kindOf } from "../../../shared/column-kind.ts";
import type { DatePart, Grain } from "../../../shared/plan.ts";
import { stem, wordsOf } from "../../../shared/words.ts";
import { valueConcepts } from "../vocabulary/concepts.ts";
import { countryNames } from "../vocabulary/countries.ts";
import { bareName, isJoiner, isPlural, means, meaningsOf, meaningsOfName, singular } from "../vocabulary/meanings.ts";
import { type BusinessFigure, businessFigures, holdsSales } from "./business-figures.ts";
import { type Field, fieldsOf, holdsDates, holdsYears, isAmount, isIdentifier } from "./columns.ts";

/** Something in the data that words may stand for. `cost` grows with the liberties taken to match them. */
export type Term = { cost: number } & (
  | { kind: "table"; table: SchemaTable }
  | ({ kind: "column" } & Field)
  | ({ kind: "value"; values: string[] } & Field)
  | ({ kind: "figure" } & BusinessFigure)
  | { kind: "metric"; table: SchemaTable; metric: Metric }
  | { kind: "time"; table?: undefined; grain?: Grain; part?: DatePart; fiscal?: boolean }
);

const costs = { exact: 0, reworded: 0.25, withoutName: 0.5, withoutId: 1.5, lastWords: 2 };

/** The tables, columns, metrics and business figures that these words may name. */
export function namedBy(words: string[], schema: Schema): Term[] {
  if (isJoiner(words[0] ?? "") || isJoiner(words.at(-1) ?? "")) return [];
  const meanings = meaningsOf(words);
  const [spelling, meaning] = [spellingKey(words), meaningKey(meanings)];
  const metrics = (schema.metrics ?? []).flatMap((metric): Term[] => {
    const table = schema.tables.find(({ sqlName }) => sqlName === metric.table);
    const names = [metric.name, ...metric.synonyms].map(wordsOf);
    const isSpelled = names.some((name) => spellingKey(name) === spelling);
    const isNamed = isSpelled || names.some((name) => meaningKey(meaningsOf(name)) === meaning);
    return table && isNamed ? [{ kind: "metric", table, metric, cost: isSpelled ? -1 : -0.5 }] : [];
  });
  const [word = ""] = words;
  const event =
    words.length === 1 && /(ed|[ai]d[oa]s?|^born)$/.test(word) && !word.startsWith("pedido")
      ? [eventKey(meanings.join())]
      : [];
  // "Number of orders" is a count, never the column of order numbers.
  const isCount =
    ["number", "units", "total"].includes(meanings[0] ?? "") && words.some(isJoiner) && isPlural(words.at(-1) ?? "");
  const under = (keys: string[]) =>
    schema.tables.flatMap((table) => keys.flatMap((key) => namesIn(table).get(key) ?? []));
  // "The type of products" is a column and its table, although "date of birth" is one name.
  const direct = under(
    words.includes("of") && isPlural(words.at(-1) ?? "") && meanings[0] !== "number" ? [spelling] : [spelling, meaning],
  );
  const named = (direct.length > 0 ? direct : under(event)).filter(
    (term) => !(isCount && term.kind === "column" && !isAmount(term.column)),
  );
  for (const [index, term] of named.entries()) {
    // "Category" is the thing that a category's id points at.
    const isKey = term.kind === "column" && term.cost === costs.withoutId;
    const namesake = named.find((other) => other.kind === "table" && other.cost === 0 && other.table !== term.table);
    // Whole numbers under another table's name are its ids, whether or not the join is known.
    if (namesake && term.kind === "column" && term.cost <= costs.reworded && kindOf(term.column.type) === "integer")
      named[index] = namesake;
    const join =
      isKey &&
      schema.relationships.find(({ from }) => from.table === term.table.sqlName && from.column === term.column.name);
    const table = join && schema.tables.find(({ sqlName }) => sqlName === join.to.table);
    if (table) named[index] = namesake ?? { kind: "table", table, cost: costs.withoutName };
  }
  // Spanish and Portuguese have one word for a state and a status.
  if (named.length === 0 && word.startsWith("estado") && words.length === 1) return namedBy(["status"], schema);
  const figures = meanings.length === 1 ? figureTerms(schema, meanings.join(), named) : [];
  // The glossary's word is the last word: a column of the same name is not a fallback.
  if (metrics.length > 0) return [...metrics, ...named.filter(({ kind }) => kind === "table")];
  return cheapest([
    ...named.filter(
      (term) => !(term.kind === "column" && term.cost > 0 && figures.length > 0 && isAmount(term.column)),
    ),
    ...figures,
  ]);
}

function figureTerms(schema: Schema, concept: string, named: Term[]): Term[] {
  const figures = businessFigures(schema, concept === "amount" && named.length === 0 ? "revenue" : concept);
  const exact = named.filter((term) => term.kind === "column" && term.cost === 0 && isAmount(term.column));
  if (exact.length > 0) return [];
  const terms = figures.map((figure): Term => ({ kind: "figure", ...figure, cost: figure.cost + costs.reworded }));
  if (!["revenue", "transaction"].includes(concept) || named.some(({ kind }) => kind === "table")) return terms;
  // "How many sales" counts rows, unless a sale has several.
  const sheets = schema.tables.filter(
    (table) =>
      holdsSales(table) &&
      !table.columns.some((column) => isIdentifier(column) && !column.unique && means(column, "order", "invoice")),
  );
  return [...terms, ...sheets.map((table): Term => ({ kind: "table", table, cost: costs.lastWords }))];
}

/** The columns that hold a concept which a word implies, as "oldest" implies age. */
export function impliedBy(concept: string, schema: Schema): Term[] {
  if (concept !== "date") {
    const terms = namedBy(wordsOf(concept), schema).filter(
      ({ kind }) => kind !== "table" || ["product", "customer", "seller"].includes(concept),
    );
    return terms.length === 0 && concept === "units" ? impliedBy("revenue", schema) : terms;
  }
  return schema.tables
    .flatMap(fieldsOf)
    .filter(({ column }) => (holdsDates(column) || holdsYears(column)) && !means(column, "birth"))
    .map((field) => ({ kind: "column", ...field, cost: costs.exact }));
}

/** The stored values that these words spell, allowing for case, accents, plurals and common translations. */
export function valuedBy(words: string[], schema: Schema, mayBeCountry: boolean): Term[] {
  const text = words.join(" ");
  const keys: [key: string, cost: number][] = [
    [text, costs.exact],
    [looseKey(words), costs.withoutName],
    ...(mayBeCountry ? countryNames(text) : []).map((name): [string, number] => [name, costs.withoutName]),
  ];
  return schema.tables.flatMap((table) => {
    const index = valuesIn(table);
    const [key, cost] = keys.find(([candidate]) => index.has(candidate)) ?? ["", 0];
    return [...(index.get(key) ?? [])].map(([column, values]): Term => ({
      kind: "value",
      table,
      column,
      values,
      cost,
    }));
  });
}

/** Each thing once, at its lowest cost. */
export function cheapest(terms: Term[]): Term[] {
  const identity = (term: Term) => (term.kind === "column" ? term.column : term.kind === "table" ? term.table : term);
  return [...Map.groupBy(terms, identity).values()].map((same) => same.reduce((a, b) => (b.cost < a.cost ? b : a)));
}

const spellingKey = (words: string[]) => `=${words.map(singular).join("")}`;
const meaningKey = (meanings: string[]) => `~${meanings.toSorted().join(" ")}`;
const looseKey = (words: string[]) => {
  const meaning = meaningsOf(words).join(" ");
  return `~${valueConcepts.includes(meaning) ? meaning : words.map(singular).join(" ")}`;
};
const eventKey = (word: string) => `@${stem(word.replace(/(ed|ing|[ai]d[oa])$/, "").replace(/(.)\1$/, "$1"))}`;

const nameIndexes = new WeakMap<SchemaColumn[], Map<string, Term[]>>();

function namesIn(table: SchemaTable): Map<string, Term[]> {
  const known = nameIndexes.get(table.columns);
  if (known?.values().next().value?.[0]?.table === table) return known;
  const index = new Map<string, Term[]>();
  const add = (key: string, term: Term) => index.set(key, [...(index.get(key) ?? []), term]);
  const addName = (words: string[], term: Term) => {
    add(spellingKey(words), term);
    add(`=${singular(words.join(""))}`, term);
    add(meaningKey(meaningsOf(words)), { ...term, cost: term.cost + costs.reworded });
  };
  for (const name of [table.name, ...(table.synonyms ?? [])]) addName(wordsOf(name), { kind: "table", table, cost: 0 });
  const core = wordsOf(table.name).filter(
    (word) => !/^(\d+|ref|dim|fact|tbl|data|log|list|export|all|raw|details?|info)$/.test(word),
  );
  if (core.length > 0) addName(core, { kind: "table", table, cost: costs.withoutName });

  for (const column of table.columns) {
    const at = (cost: number): Term => ({ kind: "column", table, column, cost });
    for (const name of [column.name, bareName(column.name), ...(column.synonyms ?? [])])
      addName(wordsOf(name), at(costs.exact));
    const whole = meaningsOfName(column);
    const own = whole.filter((meaning) => !meaningsOfName(table).includes(meaning));
    const without = (meanings: string[], dropped: string[], cost: number) => {
      const rest = meanings.filter((meaning) => !dropped.includes(meaning));
      if (rest.length > 0 && rest.length < whole.length) add(meaningKey(rest), at(cost));
    };
    for (const meanings of [whole, own]) {
      without(meanings, [], costs.reworded);
      without(meanings, ["name"], costs.withoutName);
      const generic = isAmount(column)
        ? ["total", "amount", "number", "count"]
        : ["id", "code", "number", "description"];
      // An order's total is not "an order", although a number of hosts is "hosts".
      const isOfThing =
        isAmount(column) &&
        means(column, "order", "invoice", "customer", "product", "transaction", "payment") &&
        !means(column, "units", "number");
      for (const word of isOfThing ? [] : generic) without(meanings, [word], costs.withoutId);
    }
    if (whole.at(-1) === "count") add(meaningKey(["number", ...whole.slice(0, -1)]), at(costs.reworded));
    // The head of a name is its last word in English, and its first before "de".
    const isHeadFirst = wordsOf(column.name).some(isJoiner) || whole.at(-1) === "unitary" || whole[0] === "date";
    for (let length = 1; length < whole.length; length++) {
      const head = isHeadFirst ? whole.slice(0, length) : whole.slice(-length);
      if (!["number", "total"].includes(head.join()) || (head.join() === "total" && isAmount(column)))
        add(meaningKey(head), at(costs.lastWords));
    }
    if (holdsDates(column) || holdsYears(column)) {
      for (const meaning of whole)
        if (!["date", "year"].includes(meaning)) add(eventKey(meaning), at(costs.withoutName));
    }
  }
  nameIndexes.set(table.columns, index);
  return index;
}

const valueIndexes = new WeakMap<SchemaColumn[], Map<string, Map<SchemaColumn, string[]>>>();

/** Spellings that differ only in case or accents are one value to the person asking. */
function valuesIn({ columns }: SchemaTable): Map<string, Map<SchemaColumn, string[]>> {
  const known = valueIndexes.get(columns);
  if (known) return known;
  const index = new Map<string, Map<SchemaColumn, string[]>>();
  for (const column of columns.filter(({ type }) => kindOf(type) === "text")) {
    for (const value of column.values ?? []) {
      const words = wordsOf(value);
      if (words.length === 0) continue;
      // A short code has no plural, and "NO" is not a "number".
      for (const key of value.length > 3 && words.length <= 3
        ? [words.join(" "), looseKey(words)]
        : [words.join(" ")]) {
        const found = index.get(key) ?? new Map<SchemaColumn, string[]>();
        index.set(key, found.set(column, [...(found.get(column) ?? []), value]));
      }
    }
  }
  valueIndexes.set(columns, index);
  return index;
}
