import { useState } from "react";
import type { Privacy } from "../../src-main/shared/privacy.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { PrivacyEditor } from "./PrivacyEditor.tsx";

const messages = {
  none: ["Nothing leaves this computer.", "Nada sale de este equipo.", "Nada sai deste computador."],
  server: ["the server at this address", "el servidor de esta dirección", "o servidor deste endereço"],
  values: [
    "When a question needs the model, Cifra sends {recipient} your question, the thread so far, table and column names, your definitions, sample values and the first rows of each result.",
    "Cuando una pregunta necesita el modelo, Cifra envía a {recipient} tu pregunta, la conversación, los nombres de tablas y columnas, tus definiciones, valores de muestra y las primeras filas de cada resultado.",
    "Quando uma pergunta precisa do modelo, o Cifra envia para {recipient} sua pergunta, a conversa, os nomes de tabelas e colunas, suas definições, valores de amostra e as primeiras linhas de cada resultado.",
  ],
  schema: [
    "When a question needs the model, Cifra sends {recipient} your questions, table and column names and your definitions. It sends no values from your data.",
    "Cuando una pregunta necesita el modelo, Cifra envía a {recipient} tus preguntas, los nombres de tablas y columnas y tus definiciones. No envía valores de tus datos.",
    "Quando uma pergunta precisa do modelo, o Cifra envia para {recipient} suas perguntas, os nomes de tabelas e colunas e suas definições. Não envia valores dos seus dados.",
  ],
  record: [
    "Each answer keeps a record of exactly what was sent.",
    "Cada respuesta guarda un registro exacto de lo enviado.",
    "Cada resposta guarda um registro exato do que foi enviado.",
  ],
} as const;

/** Says what the provider that is being chosen will be sent, and lets the user cut that down. */
export function ModelPrivacy({ provider, providerName }: { provider: string; providerName: string }) {
  const t = useMessages(messages);
  const saved = useOperation("get_status", {}, ["settings"]).data?.settings.modelPrivacy;
  // Shown at once, so that a second click builds on the first.
  const [edited, setEdited] = useState<Privacy>();
  const save = useAction("set_model_privacy");
  const privacy = edited ?? saved;
  if (!privacy) return null;
  const isHosted = provider !== "none" && provider !== "local";
  const recipient = ["ollama", "compatible"].includes(provider) ? t("server") : providerName;
  function change(changed: Privacy) {
    setEdited(changed);
    save.mutate({ privacy: changed }, { onError: () => setEdited(undefined) });
  }
  return (
    <>
      <Notice tone={isHosted ? "warning" : "note"}>
        {isHosted ? `${t(privacy.schemaOnly ? "schema" : "values", { recipient })} ${t("record")}` : t("none")}
      </Notice>
      {provider !== "none" && <PrivacyEditor privacy={privacy} onChange={change} />}
      <ErrorNotice error={save.error} />
    </>
  );
}
