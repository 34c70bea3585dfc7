import "./smartbooks.css";
import {
  BookOpen,
  CalendarClock,
  Ellipsis,
  History,
  LayoutDashboard,
  Play,
  Redo2,
  Share2,
  Square,
  Trash2,
  Undo2,
} from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useAction, useOperation } from "../api/hooks.ts";
import { navigate, useRoute } from "../app/route.ts";
import { DraftDashboard } from "../dashboards/DraftDashboard.tsx";
import { ShareDialog } from "../dashboards/ShareDialog.tsx";
import { noChoices } from "../dashboards/use-choices.ts";
import { Button } from "../ui/Button.tsx";
import { PendingPage } from "../ui/PendingPage.tsx";
import { LazyInput } from "../ui/LazyInput.tsx";
import { MenuButton } from "../ui/MenuButton.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { HistoryDialog } from "./HistoryDialog.tsx";
import { Notebook } from "./Notebook.tsx";
import { ScheduleDialog } from "./ScheduleDialog.tsx";
import { useEditing } from "./use-editing.ts";

const messages = {
  title: ["Smartbook title", "Título del Smartbook", "Título do Smartbook"],
  notebook: ["Notebook", "Cuaderno", "Caderno"],
  dashboard: ["Dashboard", "Panel", "Painel"],
  run: ["Run again", "Volver a ejecutar", "Executar de novo"],
  stop: ["Stop", "Detener", "Parar"],
  undo: ["Undo", "Deshacer", "Desfazer"],
  redo: ["Redo", "Rehacer", "Refazer"],
  share: ["Share", "Compartir", "Compartilhar"],
  more: ["More", "Más", "Mais"],
  schedule: ["Schedule", "Programar", "Agendar"],
  history: ["Version history", "Historial de versiones", "Histórico de versões"],
  trash: ["Move to the trash", "Mover a la papelera", "Mover para a lixeira"],
} as const;

export function SmartbookPage({ uuid: smartbook_uuid }: { uuid: string }) {
  const t = useMessages(messages);
  const isDashboard = useRoute()[2] === "dashboard";
  const { data: smartbook, error } = useOperation("get_notebook", { smartbook_uuid }, [
    `smartbook ${smartbook_uuid}`,
    "sources",
  ]);
  const sourcesReadAt = useOperation("list_sources", {}, ["sources"]).dataUpdatedAt;
  const editing = useEditing(smartbook_uuid);
  const trash = useAction("trash_smartbook");
  const [dialog, setDialog] = useState<"share" | "schedule" | "history">();
  const [state, setState] = useState(noChoices);
  const close = () => setDialog(undefined);

  const follow = useEffectEvent(() => editing.run());
  useEffect(() => follow(), [sourcesReadAt]);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isTyping = (event.target as Element).closest("input, textarea, [contenteditable], [role=dialog]");
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    editing.step(event.shiftKey ? "redo" : "undo");
  });
  useEffect(() => {
    const stopper = new AbortController();
    addEventListener("keydown", (event) => onKeyDown(event), { signal: stopper.signal });
    return () => stopper.abort();
  }, []);

  if (!smartbook || error) return <PendingPage error={error} />;
  const isBusy = editing.isRunning && smartbook.cells.some(({ run }) => run.status === "running");
  return (
    <div className="smartbook">
      <header className="row page-bar">
        <h1 className="grow">
          <LazyInput
            className="bare"
            aria-label={t("title")}
            maxLength={200}
            value={smartbook.title}
            onCommit={(title) => title.trim() && editing.edit({ type: "title", title })}
          />
        </h1>
        <nav className="tabs">
          <a href={`#/smartbook/${smartbook_uuid}`} aria-current={isDashboard ? undefined : "page"}>
            <BookOpen aria-hidden /> {t("notebook")}
          </a>
          <a href={`#/smartbook/${smartbook_uuid}/dashboard`} aria-current={isDashboard ? "page" : undefined}>
            <LayoutDashboard aria-hidden /> {t("dashboard")}
          </a>
        </nav>
        <Button
          variant="quiet"
          icon={Undo2}
          aria-label={t("undo")}
          isDisabled={!smartbook.can_undo}
          onPress={() => editing.step("undo")}
        />
        <Button
          variant="quiet"
          icon={Redo2}
          aria-label={t("redo")}
          isDisabled={!smartbook.can_redo}
          onPress={() => editing.step("redo")}
        />
        <Button icon={isBusy ? Square : Play} onPress={isBusy ? editing.stop : editing.runAll}>
          {t(isBusy ? "stop" : "run")}
        </Button>
        <Button variant="primary" icon={Share2} onPress={() => setDialog("share")}>
          {t("share")}
        </Button>
        <MenuButton
          variant="quiet"
          icon={Ellipsis}
          aria-label={t("more")}
          actions={[
            { label: t("schedule"), icon: CalendarClock, run: () => setDialog("schedule") },
            { label: t("history"), icon: History, run: () => setDialog("history") },
            {
              label: t("trash"),
              icon: Trash2,
              run: () =>
                void trash.mutateAsync({ smartbook_uuid }).then(
                  () => navigate("/smartbooks"),
                  () => {},
                ),
            },
          ]}
        />
      </header>
      <ErrorNotice error={editing.error ?? trash.error} />
      {isDashboard ? (
        <div className="draft">
          <DraftDashboard uuid={smartbook_uuid} onEdit={editing.edit} onState={setState} />
        </div>
      ) : (
        <Notebook uuid={smartbook_uuid} cells={smartbook.cells} editing={editing} />
      )}
      {dialog === "share" && (
        <ShareDialog uuid={smartbook_uuid} state={isDashboard ? state : noChoices} onClose={close} />
      )}
      {dialog === "schedule" && <ScheduleDialog uuid={smartbook_uuid} cells={smartbook.cells} onClose={close} />}
      {dialog === "history" && <HistoryDialog uuid={smartbook_uuid} onRestored={() => editing.run()} onClose={close} />}
    </div>
  );
}
