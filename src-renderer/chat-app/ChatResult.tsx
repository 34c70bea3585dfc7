import type { Cell } from "../../src-main/shared/cell.ts";
import type { ChartData } from "../../src-main/shared/charts/chart.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { PlainTable } from "../results/PlainTable.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";

const messages = {
  rows: [
    "{shown, number} of {total, number} rows",
    "{shown, number} de {total, number} filas",
    "{shown, number} de {total, number} linhas",
  ],
} as const;

export function ChatResult({ cell, chart }: { cell: Cell; chart?: ChartData }) {
  const t = useMessages(messages);
  const { columns = [], rows = [] } = cell;
  return (
    <main className="stack">
      {cell.warnings.map(({ severity, message }) => (
        <Notice key={message} tone={severity}>
          {message}
        </Notice>
      ))}
      {chart && <ChartView data={chart} />}
      <div className="preview">
        <PlainTable name={cell.name} columns={columns} rows={rows} />
      </div>
      <p className="muted">
        {[t("rows", { shown: rows.length, total: cell.row_count ?? 0 }), ...cell.sources].join(" · ")}
      </p>
    </main>
  );
}
