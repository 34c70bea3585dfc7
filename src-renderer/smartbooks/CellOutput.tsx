import { ShieldCheck, Sparkles } from "lucide-react";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import { humanise } from "../../src-main/shared/charts/chart-points.ts";
import { CellChart } from "../charts/CellChart.tsx";
import { ToolOutput } from "../plugins/ToolOutput.tsx";
import { PythonOutput } from "../python/PythonOutput.tsx";
import { ResultGrid } from "../results/ResultGrid.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { FailureText, Notice } from "../ui/Notice.tsx";
import { chartEdit, settingsEdit } from "./cell-settings.ts";
import { InputControl } from "./InputControl.tsx";
import { Markdown } from "./Markdown.tsx";
import type { NotebookActions } from "./NotebookCell.tsx";

const messages = {
  blocked: ["This waits for:", "Espera a:", "Aguarda:"],
  cycle: [
    "These cells read one another, so none can run:",
    "Estas celdas se leen entre sí, y ninguna puede ejecutarse:",
    "Estas células leem umas às outras, e nenhuma pode ser executada:",
  ],
  unapproved: [
    "This code came from an imported file. Read it, and allow it only if you trust it.",
    "Este código viene de un archivo importado. Léelo y permítelo solo si confías en él.",
    "Este código veio de um arquivo importado. Leia-o e só o permita se confiar nele.",
  ],
  allow: ["Allow and run", "Permitir y ejecutar", "Permitir e executar"],
  fix: ["Ask for a fix", "Pedir una corrección", "Pedir uma correção"],
  fixQuestion: [
    "Fix this, which fails with: {error}",
    "Corrige esto, que falla con: {error}",
    "Corrija isto, que falha com: {error}",
  ],
  rows: [
    "{count, plural, one {# row} other {# rows}}",
    "{count, plural, one {# fila} other {# filas}}",
    "{count, plural, one {# linha} other {# linhas}}",
  ],
} as const;

export function CellOutput({ cell, actions }: { cell: SmartbookCell; actions: NotebookActions }) {
  const t = useMessages(messages);
  const { uuid: cell_uuid, kind, run, chart, input, live_text: text, columns } = cell;
  const links = (names: string[]) =>
    names.map((name) => (
      <Button key={name} variant="quiet" onPress={() => actions.goTo(name)}>
        <code>{name}</code>
      </Button>
    ));
  const isBlank = cell.code.trim() === "";
  const isDrawn = chart && kind !== "pivot";
  const isSaidByChart =
    isDrawn && chart.type === "headline" && cell.row_count === 1 && chart.y.length === columns?.length;
  return (
    <>
      {run.status === "failed" && !isBlank && (
        <Notice tone="error">
          <FailureText error={run.error} />
          {(kind === "sql" || kind === "python") && (
            <div>
              <Button
                variant="quiet"
                icon={Sparkles}
                onPress={() => actions.ask(`${t("fixQuestion", { error: run.error.message })}\n\n${cell.code}`)}
              >
                {t("fix")}
              </Button>
            </div>
          )}
        </Notice>
      )}
      {run.status === "blocked" && (
        <Notice tone="note">
          {t("blocked")} {links([run.by])}
        </Notice>
      )}
      {run.status === "cycle" && (
        <Notice tone="error">
          {t("cycle")} {links(run.through)}
        </Notice>
      )}
      {run.status === "unapproved" && (
        <Notice tone="warning">
          {t("unapproved")}{" "}
          <Button icon={ShieldCheck} onPress={() => actions.edit({ type: "approve", cell_uuid })}>
            {t("allow")}
          </Button>
        </Notice>
      )}
      {input && (
        <div className="row">
          <InputControl
            label={cell.title ?? humanise(cell.name)}
            input={input}
            onChange={(value) => actions.edit(settingsEdit(cell, { value }))}
          />
        </div>
      )}
      <div className={run.status === "done" ? "stack cell-output" : "stack cell-output outdated"}>
        {cell.warnings.map(({ severity, message }) => (
          <Notice key={message} tone={severity}>
            {message}
          </Notice>
        ))}
        {text && <Markdown text={text} />}
        <PythonOutput cell={cell} />
        <ToolOutput cell={cell} />
        {isDrawn && <CellChart cell={cell} chart={chart} onChange={(next) => actions.edit(chartEdit(cell, next))} />}
        {columns && !isSaidByChart && <ResultGrid key={cell.result_id} cell={cell} />}
        {columns && (
          <small className="muted">{[t("rows", { count: cell.row_count ?? 0 }), ...cell.sources].join(" · ")}</small>
        )}
      </div>
    </>
  );
}
