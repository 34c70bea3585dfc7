import { FileUp, Library, Plus, RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { FileTrigger } from "react-aria-components";
import { useAction, useOperation } from "../api/hooks.ts";
import { navigate } from "../app/route.ts";
import { Button } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  create: ["New Smartbook", "Nuevo Smartbook", "Novo Smartbook"],
  import: ["Import", "Importar", "Importar"],
  empty: [
    "A Smartbook keeps answers alive, and turns them into a dashboard. Ask a question, then choose “Save to Smartbook”.",
    "Un Smartbook mantiene vivas las respuestas y las convierte en un panel. Haz una pregunta y elige «Guardar en Smartbook».",
    "Um Smartbook mantém as respostas vivas e as transforma em um painel. Faça uma pergunta e escolha “Salvar no Smartbook”.",
  ],
  edited: ["Edited {at, date, medium}", "Editado el {at, date, medium}", "Editado em {at, date, medium}"],
  dashboard: ["Dashboard", "Panel", "Painel"],
  trash: ["Trash", "Papelera", "Lixeira"],
  restore: ["Restore", "Restaurar", "Restaurar"],
  delete: ["Delete for good", "Eliminar definitivamente", "Excluir definitivamente"],
  sure: [
    "“{title}”, its history and its published links will be gone. This cannot be undone.",
    "«{title}», su historial y sus enlaces publicados desaparecerán. No se puede deshacer.",
    "“{title}”, seu histórico e seus links publicados desaparecerão. Não é possível desfazer.",
  ],
} as const;

export function LibraryPage() {
  const t = useMessages(messages);
  const listed = useOperation("list_smartbooks", {}, ["smartbook"]);
  const { smartbooks = [], trash = [] } = listed.data ?? {};
  const [create, importFile] = [useAction("create_smartbook"), useAction("import_smartbook")];
  const [restore, remove] = [useAction("trash_smartbook"), useAction("delete_smartbook")];
  const [doomed, setDoomed] = useState<{ uuid: string; title: string }>();
  const thenOpen = {
    onSuccess: ({ smartbook_uuid }: { smartbook_uuid: string }) => navigate(`/smartbook/${smartbook_uuid}`),
  };
  return (
    <div className="page">
      <div className="row">
        <h1 className="grow">Smartbooks</h1>
        <FileTrigger
          acceptedFileTypes={[".yaml", ".yml"]}
          onSelect={(files) => void files?.[0]?.text().then((text) => importFile.mutate({ text }, thenOpen))}
        >
          <Button icon={FileUp}>{t("import")}</Button>
        </FileTrigger>
        <Button variant="primary" icon={Plus} onPress={() => create.mutate({ title: t("create") }, thenOpen)}>
          {t("create")}
        </Button>
      </div>
      <ErrorNotice error={create.error ?? importFile.error ?? restore.error ?? remove.error} />
      {listed.data?.smartbooks.length === 0 && <EmptyState icon={Library} text={t("empty")} />}
      <ul className="list">
        {smartbooks.map(({ uuid, title, updated_at }) => (
          <li key={uuid} className="row">
            <a className="grow" href={`#/smartbook/${uuid}`}>
              {title}
            </a>
            <span className="muted">{t("edited", { at: new Date(updated_at) })}</span>
            <a className="button" href={`#/smartbook/${uuid}/dashboard`}>
              {t("dashboard")}
            </a>
          </li>
        ))}
      </ul>
      {trash.length > 0 && <h2>{t("trash")}</h2>}
      <ul className="list">
        {trash.map((smartbook) => (
          <li key={smartbook.uuid} className="row">
            <span className="grow">{smartbook.title}</span>
            <Button icon={RotateCcw} onPress={() => restore.mutate({ smartbook_uuid: smartbook.uuid, trashed: false })}>
              {t("restore")}
            </Button>
            <Button icon={Trash2} onPress={() => setDoomed(smartbook)}>
              {t("delete")}
            </Button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title={t("delete")} onClose={() => setDoomed(undefined)}>
          <p>{t("sure", { title: doomed.title })}</p>
          <div>
            <Button
              variant="primary"
              icon={Trash2}
              onPress={() => remove.mutate({ smartbook_uuid: doomed.uuid }, { onSettled: () => setDoomed(undefined) })}
            >
              {t("delete")}
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
