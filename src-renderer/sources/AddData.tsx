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

const messages = {
  file: ["Add a file", "Añadir un archivo", "Adicionar um arquivo"],
  sample: ["Open the sample shop", "Abrir la tienda de ejemplo", "Abrir a loja de exemplo"],
  path: ["Full path of a file", "Ruta completa de un archivo", "Caminho completo de um arquivo"],
} as const;

export function AddData() {
  const t = useMessages(messages);
  const [path, setPath] = useState("");
  const addFile = useAction("add_source");
  const addSample = useAction("add_sample");

  function addChosen(files: FileList | null) {
    for (const file of files ?? []) addFile.mutate({ path: desktop?.pathOf(file) ?? "" });
  }

  return (
    <Form onSubmit={() => addFile.mutate({ path })}>
      <div className="row fields">
        {desktop ? (
          <FileTrigger onSelect={addChosen}>
            <Button variant="primary" icon={FilePlus}>
              {t("file")}
            </Button>
          </FileTrigger>
        ) : (
          <>
            <Field label={t("path")} value={path} onChange={setPath} isRequired />
            <Button type="submit" variant="primary" icon={FilePlus}>
              {t("file")}
            </Button>
          </>
        )}
        <ConnectServer />
        <Button icon={Store} onPress={() => addSample.mutate({})}>
          {t("sample")}
        </Button>
      </div>
      <ActionStatus action={addFile} />
      <ActionStatus action={addSample} />
    </Form>
  );
}
