import type { ReactNode } from "react";
import type { Cell } from "../../src-main/shared/cell.ts";
import { useAction } from "../api/hooks.ts";
import { CellChart } from "../charts/CellChart.tsx";
import { ToolOutput } from "../plugins/ToolOutput.tsx";
import { PythonOutput } from "../python/PythonOutput.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { ResultGrid } from "./ResultGrid.tsx";

const messages = {
  rows: [
    "{count, plural, one {# row} other {# rows}}",
    "{count, plural, one {# fila} other {# filas}}",
    "{count, plural, one {# linha} other {# linhas}}",
  ],
  code: ["Show the SQL", "Ver el SQL", "Ver o SQL"],
  otherCode: ["Show the code", "Ver el código", "Ver o código"],
  pending: ["Not saved", "Sin guardar", "Não salvo"],
  saved: ["Saved", "Guardado", "Salvo"],
} as const;

export function CellView({ cell, actions }: { cell: Cell; actions?: ReactNode }) {
  const t = useMessages(messages);
  const setChart = useAction("set_chart");
  return (
    <section className="stack" aria-label={cell.name}>
      <div className="row">
        <code>{cell.name}</code>
        <span className="muted grow one-line">
          {[...(cell.columns ? [t("rows", { count: cell.row_count ?? 0 })] : []), ...cell.sources].join(" · ")}
        </span>
        {actions}
        {cell.status && <span className={cell.status === "saved" ? "badge accent" : "badge"}>{t(cell.status)}</span>}
      </div>
      {cell.warnings.map(({ severity, message }) => (
        <Notice key={message} tone={severity}>
          {message}
        </Notice>
      ))}
      <ErrorNotice error={setChart.error} />
      <PythonOutput cell={cell} />
      <ToolOutput cell={cell} />
      {cell.chart && (
        <CellChart
          cell={cell}
          chart={cell.chart}
          onChange={(chart) => setChart.mutate({ cell_uuid: cell.uuid, chart })}
        />
      )}
      {cell.columns && <ResultGrid key={cell.result_id} cell={cell} />}
      <details>
        <summary>{t(cell.kind === "sql" ? "code" : "otherCode")}</summary>
        <pre>{cell.code}</pre>
      </details>
    </section>
  );
}
