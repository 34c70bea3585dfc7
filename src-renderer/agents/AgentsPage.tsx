import { KeyRound } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";

const messages = {
  title: ["Agents", "Agentes", "Agentes"],
  intro: [
    "An agent connects with the command “cifra mcp”, or at {url} with a token.",
    "Un agente se conecta con el comando “cifra mcp”, o en {url} con un token.",
    "Um agente se conecta com o comando “cifra mcp”, ou em {url} com um token.",
  ],
  name: ["Application name", "Nombre de la aplicación", "Nome do aplicativo"],
  create: ["Create token", "Crear token", "Criar token"],
  once: [
    "Copy this token now. It is not shown again.",
    "Copia este token ahora. No se vuelve a mostrar.",
    "Copie este token agora. Ele não será mostrado de novo.",
  ],
  revoke: ["Revoke", "Revocar", "Revogar"],
  restore: ["Restore", "Restaurar", "Restaurar"],
} as const;

export function AgentsPage() {
  const t = useMessages(messages);
  const [name, setName] = useState("");
  const url = useOperation("get_status", {}, ["settings"]).data?.mcp_url ?? "";
  const clients = useOperation("list_clients", {}, ["clients"]).data?.clients ?? [];
  const create = useAction("create_token");
  const revoke = useAction("revoke_client");
  const grant = useAction("grant_client");
  return (
    <div className="page">
      <div className="stack">
        <h1>{t("title")}</h1>
        <p className="muted">{t("intro", { url })}</p>
      </div>
      <Form className="row fields" onSubmit={() => create.mutate({ name }, { onSuccess: () => setName("") })}>
        <Field label={t("name")} value={name} onChange={setName} isRequired />
        <Button type="submit" variant="primary" icon={KeyRound}>
          {t("create")}
        </Button>
      </Form>
      <ErrorNotice error={create.error ?? revoke.error ?? grant.error} />
      {create.data && (
        <Notice tone="note">
          {t("once")}
          <pre>{create.data.token}</pre>
        </Notice>
      )}
      <ul className="list">
        {clients.map(({ id, name, kind, scopes, revoked }) => (
          <li key={id} className="row">
            <h2>{name}</h2>
            <span className="badge">{kind}</span>
            <span className="muted grow">{!revoked && scopes.join(", ")}</span>
            <Button
              variant="quiet"
              onPress={() => (revoked ? grant.mutate({ name, scopes }) : revoke.mutate({ name }))}
            >
              {t(revoked ? "restore" : "revoke")}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
