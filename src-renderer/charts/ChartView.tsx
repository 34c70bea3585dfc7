import "./charts.css";
import { useLocale } from "react-aria-components";
import { measuresOf } from "../../src-main/shared/charts/chart-points.ts";
import { liesFlat } from "../../src-main/shared/charts/chart-spec.ts";
import { type ChartData, distinctCount } from "../../src-main/shared/charts/chart.ts";
import { formatValue } from "../../src-main/shared/format-value.ts";
import { useMessages } from "../ui/messages.ts";
import { Plot, type PlotProps } from "./Plot.tsx";

const messages = {
  empty: ["No rows to draw.", "No hay filas que dibujar.", "Não há linhas para desenhar."],
  first: [
    "The first {shown, number} of {total, number}.",
    "Los primeros {shown, number} de {total, number}.",
    "Os primeiros {shown, number} de {total, number}.",
  ],
  largest: [
    "The largest {shown, number} of {total, number}.",
    "Los {shown, number} mayores de {total, number}.",
    "Os {shown, number} maiores de {total, number}.",
  ],
  series: [
    "The largest {shown, number} of {total, number} series.",
    "Las {shown, number} series mayores de {total, number}.",
    "As {shown, number} maiores séries de {total, number}.",
  ],
  sample: [
    "A random {shown, number} of {total, number} rows.",
    "{shown, number} filas al azar de {total, number}.",
    "{shown, number} linhas ao acaso de {total, number}.",
  ],
  thinned: [
    "{shown, number} of {total, number} points: the highs and lows.",
    "{shown, number} de {total, number} puntos: los máximos y mínimos.",
    "{shown, number} de {total, number} pontos: os máximos e mínimos.",
  ],
  day: ["By day.", "Por día.", "Por dia."],
  month: ["By month.", "Por mes.", "Por mês."],
  year: ["By year.", "Por año.", "Por ano."],
} as const;

/** A chart and what it leaves out. With `fills`, it takes its parent's height. */
export function ChartView({ fills, ...props }: PlotProps & { fills?: boolean }) {
  const t = useMessages(messages);
  const { data } = props;
  if (data.chart.type === "headline") return <Headline data={data} />;
  const notes = [
    ...(data.rows.length === 0 ? [t("empty")] : []),
    ...(data.grain ? [t(data.grain)] : []),
    ...(data.omissions ?? []).map(({ kind, ...counts }) => t(kind, counts)),
  ];
  return (
    <figure className="chart" style={{ height: fills ? "100%" : heightOf(data) }}>
      <Plot {...props} />
      {notes.length > 0 && <figcaption className="muted">{notes.join(" ")}</figcaption>}
    </figure>
  );
}

export function heightOf(data: ChartData): number {
  if (!liesFlat(data)) return 280;
  const bars = data.chart.type === "bar" ? data.rows.length * Math.max(1, data.chart.y.length) : 0;
  return Math.min(640, 80 + Math.max(24 * distinctCount(data, [data.chart.x]), 14 * bars));
}

function Headline({ data }: { data: ChartData }) {
  const { locale } = useLocale();
  return (
    <dl className="headline">
      {measuresOf(data, locale).map(({ column, title }) => (
        <div key={column.name}>
          <dt>{title}</dt>
          <dd>{formatValue(data.rows[0]?.[data.columns.indexOf(column)] ?? null, column, locale) || "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
