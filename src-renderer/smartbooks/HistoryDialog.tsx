import { useState } from "react";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  title: ["Version history", "Historial de versiones", "Histórico de versões"],
  version: [
    "{at, date, medium} {at, time, short} · {count, plural, one {# cell} other {# cells}}",
    "{at, date, medium} {at, time, short} · {count, plural, one {# celda} other {# celdas}}",
    "{at, date, medium} {at, time, short} · {count, plural, one {# célula} other {# células}}",
  ],
  current: ["Current", "Actual", "Atual"],
  restore: ["Restore", "Restaurar", "Restaurar"],
} as const;

export function HistoryDialog({
  uuid: smartbook_uuid,
  onRestored,
  onClose,
}: {
  uuid: string;
  onRestored: () => void;
  onClose: () => void;
}) {
  const t = useMessages(messages);
  const { data, error } = useOperation("list_versions", { smartbook_uuid }, [`smartbook ${smartbook_uuid}`]);
  const restore = useAction("restore_version");
  const [opened, setOpened] = useState<number>();
  const onSuccess = () => {
    onRestored();
    onClose();
  };
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <ErrorNotice error={error ?? restore.error} />
      <ul className="list">
        {data?.versions.map(({ id, saved_at, cell_count }, index) => (
          <li key={id} className="stack">
            <div className="row">
              <div className="grow">
                <Button
                  variant="quiet"
                  aria-expanded={opened === id}
                  onPress={() => setOpened(opened === id ? undefined : id)}
                >
                  {t("version", { at: new Date(saved_at), count: cell_count })}
                </Button>
              </div>
              {index === 0 ? (
                <span className="badge accent">{t("current")}</span>
              ) : (
                <Button onPress={() => restore.mutate({ smartbook_uuid, version: id }, { onSuccess })}>
                  {t("restore")}
                </Button>
              )}
            </div>
            {opened === id && <Version uuid={smartbook_uuid} id={id} />}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Version({ uuid: smartbook_uuid, id }: { uuid: string; id: number }) {
  const { data } = useOperation("get_version", { smartbook_uuid, version: id }, [`smartbook ${smartbook_uuid}`]);
  return data?.cells.map(({ uuid, name, code }) => (
    <div key={uuid}>
      <code className="muted">{name}</code>
      <pre>{code}</pre>
    </div>
  ));
}
