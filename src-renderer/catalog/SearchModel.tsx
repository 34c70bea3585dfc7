import { useState } from "react";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  title: ["Search by meaning", "Búsqueda por significado", "Busca por significado"],
  about: [
    "With many tables, a small multilingual embedding model helps to find them in other words or another language. It runs on this computer.",
    "Con muchas tablas, un pequeño modelo multilingüe de embeddings ayuda a encontrarlas con otras palabras o en otro idioma. Se ejecuta en este equipo.",
    "Com muitas tabelas, um pequeno modelo multilíngue de embeddings ajuda a encontrá-las com outras palavras ou em outro idioma. Ele roda neste computador.",
  ],
  model: [
    "GGUF file or hf: name (empty for none)",
    "Archivo GGUF o nombre hf: (vacío para ninguno)",
    "Arquivo GGUF ou nome hf: (vazio para nenhum)",
  ],
  save: ["Use for search", "Usar para buscar", "Usar na busca"],
} as const;

export function SearchModel({ file }: { file: string }) {
  const t = useMessages(messages);
  const [model, setModel] = useState(file);
  const saving = useAction("set_search_model");
  return (
    <Form onSubmit={() => saving.mutate({ model })}>
      <h2>{t("title")}</h2>
      <p className="muted">{t("about")}</p>
      <div className="row fields">
        <Field label={t("model")} value={model} onChange={setModel} />
        <Button type="submit" isDisabled={saving.isPending || model === file}>
          {t("save")}
        </Button>
      </div>
      <ActionStatus action={saving} />
    </Form>
  );
}
