import { useState } from "react";
import type { Source, SourceTable } from "../../src-main/shared/source.ts";
import { useAction } from "../api/hooks.ts";
import { tableLink } from "../catalog/links.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ReadingNotice, ReportList } from "./ImportReport.tsx";
import { ReadSettingsForm } from "./ReadSettingsForm.tsx";

const messages = {
  size: [
    "{rows, plural, one {# row} other {# rows}}, {columns, plural, one {# column} other {# columns}}",
    "{rows, plural, one {# fila} other {# filas}}, {columns, plural, one {# columna} other {# columnas}}",
    "{rows, plural, one {# linha} other {# linhas}}, {columns, plural, one {# coluna} other {# colunas}}",
  ],
  report: ["Import report ({count})", "Informe de importación ({count})", "Relatório de importação ({count})"],
  asWritten: [
    "Nothing was skipped or converted.",
    "No se omitió ni convirtió nada.",
    "Nada foi ignorado nem convertido.",
  ],
  unpivot: ["Turn periods into rows", "Convertir los periodos en filas", "Transformar os períodos em linhas"],
  pivot: ["Keep periods as columns", "Mantener los periodos como columnas", "Manter os períodos como colunas"],
} as const;

export function TableItem({ source, table }: { source: Source; table: SourceTable }) {
  const t = useMessages(messages);
  const set = useAction("set_source");
  const [isOpen, setOpen] = useState(false);
  const { name, report = [], readings = [] } = source;
  const entries = report.filter((entry) => entry.table === table.name);
  // A reading that the data proves cannot be flipped, but arithmetic that left a row out can be overruled.
  const own = readings.filter(
    (one) => one.table === table.name && (one.basis !== "evident" || one.reading === "totals-left-out"),
  );
  const notices = (isAssumed: boolean) =>
    own
      .filter(({ basis }) => (basis === "assumed") === isAssumed)
      .map((one) => <ReadingNotice key={one.column + one.reading} name={name} reading={one} />);
  const periods = entries.find(({ code }) => code === "period-columns" || code === "unpivoted")?.code;
  return (
    <div className="source-table stack">
      <div className="row">
        <a href={tableLink(`${name}.${table.name}`)}>{table.name}</a>
        <span className="muted grow">
          {table.remote && "≈ "}
          {t("size", { rows: table.row_count, columns: table.columns.length })}
        </span>
        {periods && (
          <Button onPress={() => set.mutate({ name, table: table.name, unpivot: periods === "period-columns" })}>
            {t(periods === "period-columns" ? "unpivot" : "pivot")}
          </Button>
        )}
      </div>
      <ActionStatus action={set} />
      {notices(true)}
      {source.origin.kind === "file" && (
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{t("report", { count: entries.length })}</summary>
          {isOpen && (
            <div className="stack">
              {entries.length > 0 ? <ReportList entries={entries} /> : <p className="muted">{t("asWritten")}</p>}
              {notices(false)}
              <ReadSettingsForm key={source.version} source={source} table={table} />
            </div>
          )}
        </details>
      )}
    </div>
  );
}
