import "./sources.css";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { AddData } from "./AddData.tsx";
import { SourceItem } from "./SourceItem.tsx";

const messages = {
  title: ["Data", "Datos", "Dados"],
  browse: ["Browse the tables", "Explorar las tablas", "Explorar as tabelas"],
  glossary: ["Edit the glossary", "Editar el glosario", "Editar o glossário"],
} as const;

export function SourcesPage() {
  const t = useMessages(messages);
  const sources = useOperation("list_sources", {}, ["sources"]).data?.sources ?? [];
  return (
    <div className="page">
      <div className="row">
        <h1 className="grow">{t("title")}</h1>
        <a className="button quiet" href="#/catalog">
          {t("browse")}
        </a>
        <a className="button quiet" href="#/glossary">
          {t("glossary")}
        </a>
      </div>
      <AddData />
      <ul className="list">
        {sources.toReversed().map((source) => (
          <SourceItem key={source.id} source={source} />
        ))}
      </ul>
    </div>
  );
}
