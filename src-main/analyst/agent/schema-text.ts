import type { Metric, Schema, SchemaColumn, SchemaTable } from "../../catalog/schema.ts";
import { quoteName } from "../../engine/quote.ts";
import { joinText } from "../../shared/cell-text.ts";
import { namedFirst } from "../offered-tables.ts";
import { columnSpelling, placeText, serverRules } from "./server-text.ts";

const sampleValues = 5;
const maxValueLength = 60;
const maxDescribedColumns = 40;
const maxNamedColumns = 200;

/** Fences what came from the user's data, which may hold text that reads like an instruction. */
export function asData(text: string): string {
  return `<data>\n${text.replace(/<(?=\s*\/?\s*data\s*>)/gi, "‹")}\n</data>`;
}

/** The schema as a model reads it. Of a very wide table, the columns that the question names come first. */
export function schemaText({ tables, relationships, otherJoins = [], metrics = [] }: Schema, question: string): string {
  const described = asData(
    [
      ...tables.map((table) => tableText(table, question)),
      ...[...relationships, ...otherJoins].map((join) => `Join: ${joinText(join)}`),
      ...metrics.map(metricText),
    ].join("\n"),
  );
  return [described, ...serverRules(tables)].join("\n");
}

/** The stored values that the question mentions, as they are spelled in the data. */
export function mentionedValues({ matchingValues = [] }: Schema): string[] {
  return matchingValues.map(
    ({ table, column, value }) => `${table}.${quoteName(column)} holds ${JSON.stringify(value)}`,
  );
}

function tableText(table: SchemaTable, question: string): string {
  const { sqlName, description, columns } = table;
  const ordered = columns.length <= maxDescribedColumns ? columns : namedFirst(columns, question);
  const named = ordered.slice(maxDescribedColumns, maxNamedColumns).map(({ name }) => columnSpelling(table, name));
  return [
    `Table ${sqlName} (${placeText(table)})${description ? `: ${description}` : ""}`,
    ...ordered.slice(0, maxDescribedColumns).map((column) => columnText(table, column)),
    ...(named.length > 0 ? [`  also ${named.join(", ")}${columns.length > maxNamedColumns ? ", and more" : ""}`] : []),
  ].join("\n");
}

function columnText(
  table: SchemaTable,
  { name, type, unit, description, synonyms = [], expression, values, min, max, nulls, unique, partial }: SchemaColumn,
): string {
  const samples = values?.slice(0, sampleValues).map((value) => value.slice(0, maxValueLength));
  const notes = [
    expression && `not stored: write ${expression}`,
    unique && "unique",
    nulls > 0 && "has nulls",
    unit && `in ${unit}`,
    samples?.length
      ? `${!partial && values?.length === samples.length ? "one of" : "e.g."} ${JSON.stringify(samples)}`
      : min !== null && `${JSON.stringify(min)} to ${JSON.stringify(max)}`,
    description,
    synonyms.length > 0 && `also called ${synonyms.join(", ")}`,
  ].filter(Boolean);
  return `  ${columnSpelling(table, name)} ${type}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

function metricText({ name, synonyms, table, expression, filter, unit, description }: Metric): string {
  return [
    `Metric ${[name, ...synonyms].join(" or ")}: ${expression} FROM ${table}`,
    filter && `WHERE ${filter}`,
    unit && `(in ${unit})`,
    description,
  ]
    .filter(Boolean)
    .join(" ");
}
