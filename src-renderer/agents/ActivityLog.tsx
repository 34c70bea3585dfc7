import "./agents.css";
import { useState } from "react";
import { useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { SelectField } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  title: ["Activity", "Actividad", "Atividade"],
  everyone: ["All", "Todas", "Todos"],
  empty: ["No calls yet.", "Aún no hay llamadas.", "Ainda não há chamadas."],
  when: ["When", "Cuándo", "Quando"],
  client: ["Application", "Aplicación", "Aplicativo"],
  action: ["Call", "Llamada", "Chamada"],
  read: ["Data read", "Datos leídos", "Dados lidos"],
  outcome: ["Outcome", "Resultado", "Resultado"],
  at: Array.from({ length: 3 }, () => "{at, date, short} {at, time, medium}") as [string, string, string],
  ok: ["Done", "Hecho", "Concluído"],
  failed: ["Failed ({code})", "Falló ({code})", "Falhou ({code})"],
  rows: [
    "{count, plural, one {# row} other {# rows}}",
    "{count, plural, one {# fila} other {# filas}}",
    "{count, plural, one {# linha} other {# linhas}}",
  ],
  more: ["Show more", "Mostrar más", "Mostrar mais"],
} as const;

export function ActivityLog({ clientNames }: { clientNames: string[] }) {
  const t = useMessages(messages);
  const [client, setClient] = useState("");
  const [limit, setLimit] = useState(25);
  const entries =
    useOperation("list_activity", { client: client || undefined, limit }, ["activity"]).data?.entries ?? [];
  const options = Object.fromEntries([["", t("everyone")], ...clientNames.map((name) => [name, name] as const)]);
  return (
    <section className="stack">
      <div className="row fields">
        <h2 className="grow">{t("title")}</h2>
        <SelectField label={t("client")} value={client} options={options} onChange={setClient} />
      </div>
      {entries.length === 0 ? (
        <p className="muted">{t("empty")}</p>
      ) : (
        <table className="activity">
          <thead>
            <tr>
              {(["when", "client", "action", "read", "outcome"] as const).map((heading) => (
                <th key={heading}>{t(heading)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {entries.map(({ at, client: name, action, thread_uuid, sources, outcome, row_count }, index) => (
              <tr key={index}>
                <td className="muted">{t("at", { at: new Date(at) })}</td>
                <td>{name}</td>
                <td>{thread_uuid ? <a href={`#/thread/${thread_uuid}`}>{action}</a> : action}</td>
                <td>{sources?.join(", ")}</td>
                <td className={outcome === "ok" ? "muted" : "activity-failed"}>
                  {outcome !== "ok"
                    ? t("failed", { code: outcome })
                    : typeof row_count === "number"
                      ? t("rows", { count: row_count })
                      : t("ok")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {entries.length === limit && limit < 5000 && (
        <div className="row">
          <Button onPress={() => setLimit(limit * 4)}>{t("more")}</Button>
        </div>
      )}
    </section>
  );
}
