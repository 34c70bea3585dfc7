import type { Language } from "../../../shared/language.ts";
import { languages } from "../../../shared/messages.ts";

/** Figures that are known by these names, whatever columns they are computed from. */
const figures = {
  revenue: ["revenue", "ingresos", "receita"],
  units: ["units", "unidades", "unidades"],
  cost: ["cost", "coste", "custo"],
  profit: ["profit", "beneficio", "lucro"],
  margin: ["margin", "margen", "margem"],
  budget: ["budget", "presupuesto", "orçamento"],
  orderValue: ["average_order_value", "ticket_promedio", "ticket_médio"],
  variancePercent: ["variance_pct", "desviación_pct", "desvio_pct"],
  variance: ["variance", "desviación", "desvio"],
} as const;

const words: Record<string, readonly [en: string, es: string, pt: string]> = {
  ...figures,
  orders: ["orders", "pedidos", "pedidos"],
  avg: ["average", "promedio", "média"],
  median: ["median", "mediana", "mediana"],
  min: ["lowest", "mínimo", "mínimo"],
  max: ["highest", "máximo", "máximo"],
  count: ["count", "número", "número"],
  day: ["day", "día", "dia"],
  week: ["week", "semana", "semana"],
  month: ["month", "mes", "mês"],
  quarter: ["quarter", "trimestre", "trimestre"],
  year: ["year", "año", "ano"],
  month_of_year: ["month", "mes", "mês"],
  quarter_of_year: ["quarter", "trimestre", "trimestre"],
  weekday: ["weekday", "día_de_la_semana", "dia_da_semana"],
  hour: ["hour", "hora", "hora"],
  share: ["share", "participación", "participação"],
  overall: ["overall", "total", "total"],
  change: ["change", "variación", "variação"],
  difference: ["difference", "diferencia", "diferença"],
  growth: ["growth", "crecimiento", "crescimento"],
  running: ["running_total", "acumulado", "acumulado"],
  ytd: ["ytd", "acumulado", "acumulado"],
  attained: ["attained", "cumplimiento", "atingimento"],
  rank: ["rank", "puesto", "posição"],
  later: ["later", "posterior", "posterior"],
  earlier: ["earlier", "anterior", "anterior"],
};

/** What a result's column is called in a language. Any other word is the data's own, and stays as it is. */
export function outputName(word: string, language: Language): string {
  return (Object.hasOwn(words, word) && words[word]?.[languages.indexOf(language)]) || word;
}

/** The well-known figure that a column's name starts with, as "revenue_2024" does. */
export function figureNamed(name: string): string | undefined {
  return Object.values(figures)
    .flat()
    .find((figure) => name === figure || (name.startsWith(`${figure}_`) && !/_(ytd|acumulado)$/.test(name)));
}

export const spaced = (name: string) => name.replaceAll("_", " ").replaceAll('"', "");
