import type { Column } from "../../src-main/shared/cell.ts";
import { type Chart, trimChart } from "../../src-main/shared/charts/chart.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { SelectField } from "../ui/Field.tsx";
import { Checkbox, toggled } from "../ui/Checkbox.tsx";
import { useMessages } from "../ui/messages.ts";
import { useOptions } from "../ui/use-options.ts";

const messages = {
  type: ["Chart type", "Tipo de gráfico", "Tipo de gráfico"],
  x: ["Along", "A lo largo de", "Ao longo de"],
  y: ["Figures", "Cifras", "Números"],
  series: ["Split by", "Dividir por", "Dividir por"],
  none: ["Nothing", "Nada", "Nada"],
  aggregate: ["Combine rows by", "Combinar filas con", "Combinar linhas por"],
  automatic: ["Automatic", "Automático", "Automático"],
} as const;

const typeMessages = {
  line: ["Line", "Líneas", "Linhas"],
  bar: ["Bar", "Barras", "Barras"],
  stacked: ["Stacked", "Apiladas", "Empilhadas"],
  scatter: ["Scatter", "Dispersión", "Dispersão"],
  histogram: ["Histogram", "Histograma", "Histograma"],
  heatmap: ["Heat map", "Mapa de calor", "Mapa de calor"],
  waterfall: ["Waterfall", "Cascada", "Cascata"],
  headline: ["Headline figure", "Cifra destacada", "Número em destaque"],
} as const;

export const aggregateMessages = {
  sum: ["Sum", "Suma", "Soma"],
  avg: ["Average", "Promedio", "Média"],
  median: ["Median", "Mediana", "Mediana"],
  min: ["Lowest", "Mínimo", "Mínimo"],
  max: ["Highest", "Máximo", "Máximo"],
} as const;

interface Props {
  chart: Chart;
  columns: Column[];
  onChange: (chart: Chart) => void;
}

export function ChartEditor({ chart, columns, onChange }: Props) {
  const t = useMessages(messages);
  const types = useOptions(typeMessages);
  const aggregates = useOptions(aggregateMessages);
  const { type, x, y, series } = chart;
  const numbers = columns.filter((column) => isNumeric(column.type)).map(({ name }) => name);
  const names = columns.map(({ name }) => name);
  const options = (list: string[]) => Object.fromEntries(list.map((name) => [name, name]));
  const change = (changes: Partial<Chart>) => onChange(completed({ ...chart, ...changes }, names, numbers));
  const takesOne = trimChart({ ...chart, y: ["a", "b"] }).y.length === 1;
  return (
    <div className="row fields chart-editor">
      <SelectField label={t("type")} value={type} options={types} onChange={(next) => change({ type: next })} />
      {x !== undefined && (
        <SelectField
          label={t("x")}
          value={x}
          options={options(type === "scatter" ? numbers : names)}
          onChange={(next) => change({ x: next })}
        />
      )}
      {x !== undefined && type !== "waterfall" && (
        <SelectField
          label={t("series")}
          value={series ?? ""}
          options={{ "": t("none"), ...options(names.filter((name) => name !== x)) }}
          onChange={(next) => change({ series: next || undefined })}
        />
      )}
      {type !== "scatter" && type !== "histogram" && (
        <SelectField
          label={t("aggregate")}
          value={chart.aggregate ?? ""}
          options={{ "": t("automatic"), ...aggregates }}
          onChange={(next) => change({ aggregate: next || undefined })}
        />
      )}
      <fieldset className="row">
        <legend>{t("y")}</legend>
        {[...new Set([...numbers, ...y])].map((name) => (
          <Checkbox
            key={name}
            label={name}
            isOn={y.includes(name)}
            onChange={(isOn) => change({ y: toggled(takesOne && isOn ? [] : y, name, isOn) })}
          />
        ))}
      </fieldset>
    </div>
  );
}

/** Fills in what a new type of chart needs, so that every choice draws something. */
function completed(chart: Chart, names: string[], numbers: string[]): Chart {
  const { type } = chart;
  const figures = chart.y.filter((name) => type === "headline" || numbers.includes(name));
  const y = figures.length === 0 && ["histogram", "headline", "scatter"].includes(type) ? numbers.slice(-1) : figures;
  const choices = type === "scatter" ? numbers : names;
  const x = choices.find((name) => name === chart.x) ?? choices.find((name) => !y.includes(name)) ?? choices[0];
  const spare = type === "heatmap" ? names.find((name) => name !== x && !y.includes(name)) : undefined;
  return trimChart({ ...chart, x, y, series: chart.series === x ? spare : (chart.series ?? spare) });
}
