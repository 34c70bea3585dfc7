import "./sources.css";
import { FileSpreadsheet } from "lucide-react";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { AddData } from "./AddData.tsx";
import { SourceItem } from "./SourceItem.tsx";
import { useAdding } from "./use-adding.tsx";

const messages = {
  title: ["Data", "Datos", "Dados"],
  browse: ["Browse the tables", "Explorar las tablas", "Explorar as tabelas"],
  glossary: ["Edit the glossary", "Editar el glosario", "Editar o glossário"],
  empty: [
    "Your files and databases will be listed here, with how each was read.",
    "Aquí aparecerán tus archivos y bases de datos, y cómo se leyó cada uno.",
    "Seus arquivos e bancos de dados aparecerão aqui, com a forma como cada um foi lido.",
  ],
} as const;

export function SourcesPage() {
  const t = useMessages(messages);
  const { data } = useOperation("list_sources", {}, ["sources"]);
  const adding = useAdding();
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
      <AddData adding={adding} />
      {data?.sources.length === 0 && <EmptyState icon={FileSpreadsheet} text={t("empty")} />}
      <ul className="list">
        {data?.sources.toReversed().map((source) => (
          <SourceItem key={source.id} source={source} />
        ))}
      </ul>
    </div>
  );
}
