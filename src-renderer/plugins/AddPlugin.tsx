import { Plus } from "lucide-react";
import { useState } from "react";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";

const messages = {
  origin: ["Folder, package or git URL", "Carpeta, paquete o URL de git", "Pasta, pacote ou URL do git"],
  add: ["Add plugin", "Añadir complemento", "Adicionar plugin"],
  warning: [
    "A plugin is code that runs with your rights. It can read and change your files, and use the network. Install {origin} only if you trust whoever wrote it.",
    "Un complemento es código que se ejecuta con tus permisos. Puede leer y cambiar tus archivos, y usar la red. Instala {origin} solo si confías en quien lo escribió.",
    "Um plugin é código que roda com as suas permissões. Ele pode ler e alterar seus arquivos, e usar a rede. Instale {origin} só se confiar em quem o escreveu.",
  ],
  install: ["I trust it: install", "Confío en él: instalar", "Confio nele: instalar"],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
} as const;

export function AddPlugin() {
  const t = useMessages(messages);
  const [origin, setOrigin] = useState("");
  const [isAsking, setAsking] = useState(false);
  const add = useAction("add_plugin");
  function install() {
    setAsking(false);
    // File managers copy a path with quotes around it.
    add.mutate({ origin: origin.trim().replace(/^"(.*)"$/, "$1") }, { onSuccess: () => setOrigin("") });
  }
  return (
    <Form onSubmit={() => setAsking(origin.trim() !== "")}>
      <div className="row fields">
        <Field label={t("origin")} value={origin} onChange={setOrigin} isReadOnly={isAsking || add.isPending} />
        <Button type="submit" variant="primary" icon={Plus} isDisabled={!origin.trim() || add.isPending}>
          {t("add")}
        </Button>
      </div>
      {isAsking && (
        <div className="stack" role="alert">
          <Notice tone="warning">{t("warning", { origin })}</Notice>
          <div className="row">
            <Button onPress={install}>{t("install")}</Button>
            <Button variant="quiet" onPress={() => setAsking(false)}>
              {t("cancel")}
            </Button>
          </div>
        </div>
      )}
      <ActionStatus action={add} />
    </Form>
  );
}
