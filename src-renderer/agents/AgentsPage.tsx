import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { ActivityLog } from "./ActivityLog.tsx";
import { AppList } from "./AppList.tsx";
import { ClientRow } from "./ClientRow.tsx";
import { NewToken } from "./NewToken.tsx";

const messages = {
  title: ["Agents", "Agentes", "Agentes"],
  clients: ["Who has access", "Quién tiene acceso", "Quem tem acesso"],
  nobody: ["Only you.", "Solo tú.", "Só você."],
} as const;

export function AgentsPage() {
  const t = useMessages(messages);
  const clients = useOperation("list_clients", {}, ["clients", "activity"]).data?.clients ?? [];
  return (
    <div className="page">
      <h1>{t("title")}</h1>
      <AppList />
      <section className="stack">
        <h2>{t("clients")}</h2>
        {clients.length === 0 && <p className="muted">{t("nobody")}</p>}
        <ul className="list">
          {clients.map((client) => (
            <ClientRow key={client.id} client={client} />
          ))}
        </ul>
      </section>
      <NewToken />
      <ActivityLog clientNames={clients.map(({ name }) => name)} />
    </div>
  );
}
