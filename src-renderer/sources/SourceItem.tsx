import { FileUp, RefreshCw, Trash2 } from "lucide-react";
import { type DragEvent, useState } from "react";
import type { Source } from "../../src-main/shared/source.ts";
import { desktop } from "../api/desktop.ts";
import { useAction } from "../api/hooks.ts";
import { LoginWarnings } from "../servers/ConnectionForm.tsx";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";
import { ReportList } from "./ImportReport.tsx";
import { isConflict, NextFile } from "./NextFile.tsx";
import { TableItem } from "./TableItem.tsx";

const messages = {
  readAt: [
    "read {at, date, medium}, {at, time, short}",
    "leído el {at, date, medium}, {at, time, short}",
    "lido em {at, date, medium}, {at, time, short}",
  ],
  next: ["New file", "Archivo nuevo", "Novo arquivo"],
  refresh: ["Read again", "Volver a leer", "Ler de novo"],
  accept: ["Accept these files", "Aceptar estos archivos", "Aceitar estes arquivos"],
  remove: ["Remove", "Quitar", "Remover"],
  sure: [
    "Remove this source, with its glossary and settings? The data itself is untouched.",
    "¿Quitar esta fuente, con su glosario y ajustes? Los datos no se tocan.",
    "Remover esta fonte, com o glossário e as configurações? Os dados não são alterados.",
  ],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
  more: ["Show all {count, number} tables", "Mostrar las {count, number} tablas", "Mostrar as {count, number} tabelas"],
} as const;

const tablesShownAtFirst = 8;

export function SourceItem({ source }: { source: Source & { problem?: string } }) {
  const t = useMessages(messages);
  const refresh = useAction("refresh_source");
  const remove = useAction("remove_source");
  const [nextPath, setNextPath] = useState<string>();
  const [isRemoving, setRemoving] = useState(false);
  const [isOver, setOver] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const { name, citation, tables, report = [], readings = [], login_warnings, problem } = source;
  const isFile = source.origin.kind === "file";
  const isInDoubt = (table: string) => readings.some((one) => one.table === table && one.basis === "assumed");
  const shown = tables.filter((table, index) => showsAll || index < tablesShownAtFirst || isInDoubt(table.name));

  function onDrag(event: DragEvent) {
    const { items, files } = event.dataTransfer;
    if (!isFile || items.length !== 1 || items[0]?.kind !== "file") return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop" && files[0]) setNextPath(desktop?.pathOf(files[0]) ?? "");
  }

  return (
    <li>
      <div
        className="source stack"
        data-drop-target={isOver || undefined}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <div className="row">
          <h2>{name}</h2>
          <span className="citation muted grow">
            {citation}, {t("readAt", { at: new Date(source.read_at) })}
          </span>
          {isFile && (
            <Button variant="quiet" icon={FileUp} onPress={() => setNextPath("")}>
              {t("next")}
            </Button>
          )}
          <Button variant="quiet" icon={RefreshCw} onPress={() => refresh.mutate({ name })}>
            {t("refresh")}
          </Button>
          <Button variant="quiet" icon={Trash2} onPress={() => setRemoving(true)}>
            {t("remove")}
          </Button>
        </div>
        {isRemoving && (
          <div className="row">
            <span className="grow">{t("sure")}</span>
            <Button onPress={() => remove.mutate({ name })}>{t("remove")}</Button>
            <Button variant="quiet" onPress={() => setRemoving(false)}>
              {t("cancel")}
            </Button>
          </div>
        )}
        {problem && !refresh.error && <Notice tone="error">{problem}</Notice>}
        <ActionStatus action={remove.isIdle ? refresh : remove} />
        {isConflict(refresh.error) && (
          <div className="row">
            <Button onPress={() => refresh.mutate({ name, force: true })}>{t("accept")}</Button>
          </div>
        )}
        <LoginWarnings warnings={login_warnings} />
        {nextPath !== undefined && <NextFile name={name} path={nextPath} onChange={setNextPath} />}
        <ReportList entries={report.filter((entry) => !tables.some((table) => table.name === entry.table))} />
        {shown.map((table) => (
          <TableItem key={table.name} source={source} table={table} />
        ))}
        {shown.length < tables.length && (
          <div className="row">
            <Button variant="quiet" onPress={() => setShowsAll(true)}>
              {t("more", { count: tables.length })}
            </Button>
          </div>
        )}
      </div>
    </li>
  );
}
