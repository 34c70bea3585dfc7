import { useLocale } from "react-aria-components";
import type { Cell } from "../../src-main/shared/cell.ts";
import type { ChartData } from "../../src-main/shared/charts/chart.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { formatValue } from "../../src-main/shared/format-value.ts";
import { ChartView } from "../charts/ChartView.tsx";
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
  const { locale } = useLocale();
  const { columns = [], rows = [] } = cell;
  const classOf = (type: string) => (isNumeric(type) ? "number" : undefined);
  return (
    <main className="stack">
      {cell.warnings.map(({ severity, message }) => (
        <Notice key={message} tone={severity}>
          {message}
        </Notice>
      ))}
      {chart && <ChartView data={chart} />}
      <div className="preview">
        <table aria-label={cell.name}>
          <thead>
            <tr>
              {columns.map(({ name, type }) => (
                <th key={name} className={classOf(type)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {columns.map((column, at) => (
                  <td key={column.name} className={classOf(column.type)}>
                    {formatValue(row[at] ?? null, column, locale)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="muted">
        {[t("rows", { shown: rows.length, total: cell.row_count ?? 0 }), ...cell.sources].join(" · ")}
      </p>
    </main>
  );
}
