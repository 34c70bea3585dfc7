import type { Schema } from "../../catalog/schema.ts";
import { kindOf } from "../../shared/column-kind.ts";
import type { Language } from "../../shared/language.ts";
import { translator } from "../../shared/messages.ts";
import { wordsOf } from "../../shared/words.ts";
import { type Misreading, readQuestion } from "./read-question.ts";
import { businessFigures } from "./reading/business-figures.ts";
import { addsUp, isAmount, isIdentifier, labelsOf } from "./reading/columns.ts";
import { isFigure } from "./reading/rules.ts";
import { bareName, means } from "./vocabulary/meanings.ts";
import { outputName, spaced } from "./wording/names.ts";

const messages = {
  top: ["Top 5 {thing} by {figure}", "Top 5 {thing} por {figure}", "Top 5 {thing} por {figure}"],
  trend: ["{figure} by month", "{figure} por mes", "{figure} por mês"],
  share: ["Share of {figure} by {thing}", "Porcentaje de {figure} por {thing}", "Participação de {figure} por {thing}"],
  growth: ["Growth of {figure} by year", "Crecimiento de {figure} por año", "Crescimento de {figure} por ano"],
  budget: [
    "{figure} vs budget by month",
    "{figure} frente al presupuesto por mes",
    "{figure} contra o orçamento por mês",
  ],
  averageBy: ["Average {figure} by {thing}", "Promedio de {figure} por {thing}", "Média de {figure} por {thing}"],
  average: ["Average {figure}", "Promedio de {figure}", "Média de {figure}"],
  total: ["Total {figure}", "Suma de {figure}", "Soma de {figure}"],
  countBy: ["Number of rows by {thing}", "Número de filas por {thing}", "Número de linhas por {thing}"],
  count: ["How many rows are there in {thing}?", "¿Cuántas filas hay en {thing}?", "Quantas linhas há em {thing}?"],
} as const;

const maxSuggestions = 5;
const maxTriedPerKind = 8;

/** Questions about this data that are sure to work, because each has been read before it is offered. Those nearest to `near` come first. */
export function suggestQuestions(schema: Schema, today: string, language: Language = "en", near?: string): string[] {
  const say = translator(messages, language);
  const read = near === undefined ? undefined : readQuestion(near, schema, today);
  const misreading = read && "doubt" in read ? read : undefined;
  const names =
    misreading?.tokens.flatMap(({ name, tags }) =>
      name && !name.isImplied && !tags.grain && !tags.agg ? [name] : [],
    ) ?? [];
  const tables = schema.tables.toSorted((a, b) => b.rowCount - a.rowCount);
  const columns = tables.flatMap((table) => table.columns);
  const label = ({ name }: { name: string }) => spaced(bareName(name));
  const totals = [
    ...names.filter(({ terms }) => terms.some(isFigure)).map(({ text }) => text),
    ...(schema.metrics ?? []).map(label),
    ...(businessFigures(schema, "revenue").length > 0 ? [outputName("revenue", language)] : []),
    ...columns.filter(addsUp).map(label),
  ].slice(0, 2);
  const rates = columns
    .filter((column) => isAmount(column) && !addsUp(column))
    .map(label)
    .slice(0, 2);
  const named = names.filter(({ terms }) => !terms.some(isFigure)).map(({ text }) => text);
  const texts = columns.filter(
    (column) => kindOf(column.type) === "text" && column.distinct > 1 && !column.unique && !isIdentifier(column),
  );
  const categories = [...named, ...texts.filter(({ distinct }) => distinct <= 30).map(label)].slice(0, 4);
  const things = [
    ...named,
    ...tables.filter((table) => labelsOf(table).length > 0).map(label),
    ...texts.filter((column) => means(column, "customer", "product") || column.distinct > 5).map(label),
  ].slice(0, 4);
  const fill = (key: keyof typeof messages, figures: string[], subjects = [""]) =>
    figures.flatMap((figure) => subjects.map((thing) => say(key, { figure, thing }))).slice(0, maxTriedPerKind);
  const kinds = [
    ...(near && misreading ? rewordings(near, misreading, schema).map((text) => [text]) : []),
    fill("top", [...totals, ...rates], things),
    fill("trend", totals),
    fill("share", totals, categories),
    fill("budget", businessFigures(schema, "budget").length > 0 ? totals : []),
    fill("growth", totals),
    fill("averageBy", rates, categories),
    fill("countBy", [""], categories),
    fill("total", totals),
    fill("average", rates),
    fill("count", [""], tables.map(label)),
  ];
  const plans = new Set<string>();
  const isSureAndNew = (question: string) => {
    const reading = readQuestion(question, schema, today);
    return "plan" in reading && !plans.has(reading.sql) && !!plans.add(reading.sql);
  };
  const found: string[] = [];
  for (const kind of kinds) {
    const question =
      found.length < maxSuggestions
        ? kind.map((text) => text.charAt(0).toUpperCase() + text.slice(1)).find(isSureAndNew)
        : undefined;
    if (question) found.push(question);
  }
  return found;
}

/** The asker's own question, with its doubtful words settled, respelled or left out. */
function rewordings(question: string, { doubt, language }: Misreading, schema: Schema): string[] {
  const replaced = (texts: (string | undefined)[]) =>
    doubt.about
      .reduceRight(
        (text, { start, end }, index) => text.slice(0, start) + (texts[index] ?? "") + text.slice(end),
        question,
      )
      .replace(/\s+/g, " ")
      .replace(/(\s+(in|for|by|of|and|en|de|por|em|para|y|e))?\s*(?=[?.!]?\s*$)/i, "")
      .trim();
  const [first] = doubt.about;
  if (!first)
    return doubt.reason === "ambiguous"
      ? doubt.options.map((option) => `${question.replace(/[?.!\s]+$/, "")}, ${spaced(option)}`)
      : [];
  if (doubt.reason === "ambiguous") return doubt.options.slice(0, maxSuggestions).map((option) => replaced([option]));
  const say = translator(messages, language);
  if (doubt.reason === "aggregate")
    return (["total", "average"] as const).map((key) => replaced([say(key, { figure: first.text })]));
  const known = schema.tables.flatMap((table) => [
    table.name,
    ...table.columns.flatMap(({ name, values = [] }) => [bareName(name), ...values.slice(0, 200)]),
  ]);
  const respelled = doubt.about.map(({ text }) => {
    const typed = wordsOf(text).join(" ");
    const stored = schema.matchingValues?.find(({ value }) => wordsOf(value).includes(typed))?.value;
    const near = known.find(
      (name) => Math.abs(name.length - typed.length) <= 2 && isNearly(typed, wordsOf(name).join(" ")),
    );
    return near ? spaced(near) : stored;
  });
  return [replaced(respelled), replaced([])];
}

/** Whether one slip of the finger turns one word into the other. */
function isNearly(typed: string, name: string): boolean {
  let start = 0;
  while (start < typed.length && typed[start] === name[start]) start++;
  const [a, b] = [typed.slice(start), name.slice(start)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return typed.length > 3 && (isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1));
}
