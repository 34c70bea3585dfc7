import { RefreshCw, Trash2 } from "lucide-react";
import type { Source } from "../../src-main/shared/source.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { LoginWarnings } from "../servers/ConnectionForm.tsx";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { AddData } from "./AddData.tsx";

const messages = {
  title: ["Data", "Datos", "Dados"],
  refresh: ["Read again", "Volver a leer", "Ler de novo"],
  remove: ["Remove", "Quitar", "Remover"],
  table: ["{name}: {count, number} rows", "{name}: {count, number} filas", "{name}: {count, number} linhas"],
} as const;

export function SourcesPage() {
  const t = useMessages(messages);
  const sources = useOperation("list_sources", {}, ["sources"]).data?.sources ?? [];
  return (
    <div className="page">
      <h1>{t("title")}</h1>
      <AddData />
      <ul className="list">
        {sources.map((source) => (
          <SourceItem key={source.id} source={source} />
        ))}
      </ul>
    </div>
  );
}

function SourceItem({ source: { name, citation, tables, login_warnings } }: { source: Source }) {
  const t = useMessages(messages);
  const refresh = useAction("refresh_source");
  const remove = useAction("remove_source");
  return (
    <li className="stack">
      <div className="row">
        <h2>{name}</h2>
        <span className="muted grow">{citation}</span>
        <Button variant="quiet" icon={RefreshCw} onPress={() => refresh.mutate({ name })}>
          {t("refresh")}
        </Button>
        <Button variant="quiet" icon={Trash2} onPress={() => remove.mutate({ name })}>
          {t("remove")}
        </Button>
      </div>
      <ActionStatus action={refresh} />
      <LoginWarnings warnings={login_warnings} />
      {tables.map((table) => (
        <details key={table.name}>
          <summary>{t("table", { name: table.name, count: table.row_count })}</summary>
          <div className="row">
            {table.columns.map((column) => (
              <span key={column.name} className="badge" title={column.type}>
                {column.name}
              </span>
            ))}
          </div>
        </details>
      ))}
    </li>
  );
}
