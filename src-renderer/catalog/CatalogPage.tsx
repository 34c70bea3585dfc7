import "./catalog.css";
import { TableProperties } from "lucide-react";
import { useState } from "react";
import { useOperation } from "../api/hooks.ts";
import { Field } from "../ui/Field.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { placeNames } from "../app/places.ts";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { tableIn, tableLink } from "./links.ts";
import { TableView } from "./TableView.tsx";

const messages = {
  tables: ["Tables", "Tablas", "Tabelas"],
  search: ["Search the data", "Buscar en los datos", "Buscar nos dados"],
  hint: ["A table, column or value", "Tabla, columna o valor", "Tabela, coluna ou valor"],
  glossary: ["Glossary", "Glosario", "Glossário"],
  more: [
    "{count, number} more. Search to find them.",
    "{count, number} más. Busca para encontrarlas.",
    "Mais {count, number}. Busque para encontrá-las.",
  ],
  title: placeNames.catalog,
  add: ["Add data", "Añadir datos", "Adicionar dados"],
  empty: [
    "Once you add data, its tables, columns and values can be browsed here.",
    "Cuando añadas datos, podrás explorar aquí sus tablas, columnas y valores.",
    "Depois de adicionar dados, você poderá explorar aqui suas tabelas, colunas e valores.",
  ],
} as const;

const maxListed = 200;

/** The data browser. `id` is the route's part that names the open table. */
export function CatalogPage({ id }: { id: string }) {
  const t = useMessages(messages);
  const [query, setQuery] = useState("");
  const { data, error } = useOperation("list_tables", {}, ["sources"]);
  const tables = data?.tables ?? [];
  const open = tableIn(id) ?? tables[0]?.sql_name;
  if (data && tables.length === 0)
    return (
      <div className="page">
        <h1>{t("title")}</h1>
        <EmptyState icon={TableProperties} text={t("empty")}>
          <a className="button primary" href="#/sources">
            {t("add")}
          </a>
        </EmptyState>
      </div>
    );
  return (
    <div className="catalog">
      <nav className="sidebar catalog-tables" aria-label={t("tables")}>
        <Field
          type="search"
          label={t("search")}
          placeholder={t("hint")}
          value={query}
          onChange={setQuery}
          maxLength={200}
        />
        <ErrorNotice error={error} />
        <div className="sidebar-lists">
          {query.trim() ? (
            <Matches query={query} open={open} />
          ) : (
            [...Map.groupBy(tables.slice(0, maxListed), ({ source }) => source)].map(([source, own]) => (
              <div key={source}>
                <h2 className="sidebar-heading">{source}</h2>
                {own.map((table) => (
                  <TableLink key={table.name} table={table} open={open} />
                ))}
              </div>
            ))
          )}
          {!query.trim() && tables.length > maxListed && (
            <p className="muted">{t("more", { count: tables.length - maxListed })}</p>
          )}
        </div>
        <a className="button" href="#/glossary">
          {t("glossary")}
        </a>
      </nav>
      {open && <TableView key={open} table={open} />}
    </div>
  );
}

function Matches({ query, open }: { query: string; open: string | undefined }) {
  const { data, error } = useOperation("search_data", { query, limit: 20 }, ["sources", "glossary"]);
  if (error) return <ErrorNotice error={error} />;
  return data?.tables.map((table) => {
    const found = data.values.find((value) => value.table === table.sql_name);
    const detail = found ? `${found.column}: ${found.value}` : table.source;
    return <TableLink key={table.sql_name} table={table} open={open} detail={detail} />;
  });
}

interface LinkProps {
  table: { name: string; sql_name: string };
  open: string | undefined;
  detail?: string;
}

function TableLink({ table: { name, sql_name }, open, detail }: LinkProps) {
  return (
    <a
      className="nav-link"
      href={tableLink(sql_name)}
      aria-current={sql_name === open ? "page" : undefined}
      title={name}
    >
      <span>{name}</span>
      {detail && <span className="detail">{detail}</span>}
    </a>
  );
}
