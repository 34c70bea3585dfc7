import { FilePlus, Store } from "lucide-react";
import { useState } from "react";
import { FileTrigger } from "react-aria-components";
import { desktop } from "../api/desktop.ts";
import { useAction } from "../api/hooks.ts";
import { ConnectServer } from "../servers/ConnectServer.tsx";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { type Adding, AddingStatus, typedPath } from "./use-adding.tsx";

const messages = {
  file: ["Add a file", "Añadir un archivo", "Adicionar um arquivo"],
  sample: ["Open the sample shop", "Abrir la tienda de ejemplo", "Abrir a loja de exemplo"],
  path: [
    "Full path of a file or folder, or a URL",
    "Ruta completa de un archivo o carpeta, o una URL",
    "Caminho completo de um arquivo ou pasta, ou uma URL",
  ],
  add: ["Add", "Añadir", "Adicionar"],
  drop: ["or drop files anywhere", "o suelta archivos en cualquier parte", "ou solte arquivos em qualquer lugar"],
} as const;

/** `adding` belongs to the page, because the first page stops showing this once the first of several files is in. */
export function AddData({ adding }: { adding: Adding }) {
  const t = useMessages(messages);
  const [path, setPath] = useState("");
  const addSample = useAction("add_sample");

  async function addTyped() {
    if (await adding.addPaths([typedPath(path)])) setPath("");
  }

  return (
    <div className="stack">
      <div className="row">
        {desktop && (
          <FileTrigger allowsMultiple onSelect={(files) => void adding.addFiles([...(files ?? [])])}>
            <Button variant="primary" icon={FilePlus}>
              {t("file")}
            </Button>
          </FileTrigger>
        )}
        <ConnectServer />
        <Button icon={Store} onPress={() => addSample.mutate({})}>
          {t("sample")}
        </Button>
        {desktop && <span className="muted">{t("drop")}</span>}
      </div>
      <Form className="row fields" onSubmit={() => void addTyped()}>
        <Field label={t("path")} value={path} onChange={setPath} isRequired />
        <Button type="submit" variant={desktop ? undefined : "primary"}>
          {t("add")}
        </Button>
      </Form>
      <AddingStatus adding={adding} />
      <ActionStatus action={addSample} />
    </div>
  );
}
