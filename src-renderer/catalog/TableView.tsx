import { useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import type { TableDetails } from "../../src-main/shared/table-details.ts";
import { useOperation } from "../api/hooks.ts";
import { ResultGrid } from "../results/ResultGrid.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { PendingPage } from "../ui/PendingPage.tsx";
import { ColumnRow } from "./ColumnRow.tsx";
import { DefinitionList } from "./DefinitionList.tsx";
import { EntryForm } from "./EntryForm.tsx";
import { JoinList } from "./JoinList.tsx";

const messages = {
  size: [
    "{source} · {rows, plural, one {# row} other {# rows}}",
    "{source} · {rows, plural, one {# fila} other {# filas}}",
    "{source} · {rows, plural, one {# linha} other {# linhas}}",
  ],
  estimatedSize: [
    "{source} · about {rows, number} rows",
    "{source} · unas {rows, number} filas",
    "{source} · cerca de {rows, number} linhas",
  ],
  describe: ["Describe the table", "Describir la tabla", "Descrever a tabela"],
  columns: ["Columns", "Columnas", "Colunas"],
  rows: ["Rows", "Filas", "Linhas"],
  joins: ["Joins", "Uniones", "Junções"],
  definitions: ["Definitions", "Definiciones", "Definições"],
  filter: ["Find a column", "Buscar una columna", "Buscar uma coluna"],
  previous: ["Previous", "Anterior", "Anterior"],
  next: ["Next", "Siguiente", "Próxima"],
  page: ["{from} to {to} of {count, number}", "{from} a {to} de {count, number}", "{from} a {to} de {count, number}"],
  preview: ["Up to the first {count} rows.", "Hasta las primeras {count} filas.", "Até as primeiras {count} linhas."],
} as const;

const pageColumns = 50;
const previewRows = 200;

export function TableView({ table }: { table: string }) {
  const t = useMessages(messages);
  const [{ offset, filter }, setPage] = useState({ offset: 0, filter: "" });
  const [isEditing, setEditing] = useState(false);
  const input = { table, offset, filter, limit: pageColumns };
  const { data: details, error } = useOperation("describe_table", input, ["sources", "glossary"]);
  if (!details || error) return <PendingPage error={error} />;
  const { glossary: entry, column_count: count } = details;
  const turn = (step: number) => setPage({ filter, offset: offset + step * pageColumns });
  return (
    <article className="page catalog-table">
      <header className="stack">
        <div className="row">
          <h1>{details.name}</h1>
          <span className="muted grow">
            {t(details.dialect ? "estimatedSize" : "size", { source: details.source, rows: details.row_count })}
          </span>
          <Button variant="quiet" onPress={() => setEditing(!isEditing)} aria-expanded={isEditing}>
            {t("describe")}
          </Button>
        </div>
        {isEditing ? (
          <EntryForm
            details={details}
            initial={entry}
            fields={["description", "synonyms"]}
            apply={({ description, synonyms }) => ({ description, synonyms })}
            onClose={() => setEditing(false)}
          />
        ) : (
          (entry.description ?? entry.synonyms) && (
            <p className="row">
              {entry.description}
              {entry.synonyms?.map((synonym) => (
                <span key={synonym} className="badge">
                  {synonym}
                </span>
              ))}
            </p>
          )
        )}
        {details.faults.map((fault) => (
          <Notice key={fault} tone="warning">
            {fault}
          </Notice>
        ))}
      </header>
      <Tabs className="stack">
        <TabList className="catalog-tabs" aria-label={details.name}>
          {(["columns", "rows", "joins", "definitions"] as const).map((id) => (
            <Tab key={id} id={id}>
              {t(id)}
            </Tab>
          ))}
        </TabList>
        <TabPanel id="columns" className="stack">
          {(count > pageColumns || filter) && (
            <div className="row fields">
              <Field
                label={t("filter")}
                value={filter}
                maxLength={200}
                onChange={(text) => setPage({ offset: 0, filter: text })}
              />
              <Button isDisabled={offset === 0} onPress={() => turn(-1)}>
                {t("previous")}
              </Button>
              <Button isDisabled={offset + pageColumns >= count} onPress={() => turn(1)}>
                {t("next")}
              </Button>
              <span className="muted">
                {t("page", { from: Math.min(count, offset + 1), to: Math.min(count, offset + pageColumns), count })}
              </span>
            </div>
          )}
          <div>
            {details.columns.map((column) => (
              <ColumnRow key={column.name} column={column} details={details} />
            ))}
          </div>
        </TabPanel>
        <TabPanel id="rows" className="stack">
          <FirstRows details={details} />
          <p className="muted">{t("preview", { count: previewRows })}</p>
        </TabPanel>
        <TabPanel id="joins" className="stack">
          <JoinList details={details} />
        </TabPanel>
        <TabPanel id="definitions" className="stack">
          <DefinitionList details={details} kind="metrics" />
          <DefinitionList details={details} kind="columns" />
        </TabPanel>
      </Tabs>
    </article>
  );
}

function FirstRows({ details: { sql_name } }: { details: TableDetails }) {
  const { data: cell, error } = useOperation("run_sql", { sql: `SELECT * FROM ${sql_name} LIMIT ${previewRows}` }, [
    "sources",
  ]);
  return cell ? <ResultGrid key={cell.uuid} cell={cell} /> : <ErrorNotice error={error} />;
}
