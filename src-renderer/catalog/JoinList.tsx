import { Plus } from "lucide-react";
import { useState } from "react";
import type { Join } from "../../src-main/shared/catalog.ts";
import type { JoinEntry } from "../../src-main/shared/glossary.ts";
import type { TableDetails } from "../../src-main/shared/table-details.ts";
import { useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { useEntryChange } from "./EntryForm.tsx";
import { tableLink } from "./links.ts";

const messages = {
  none: [
    "No joins are known for this table.",
    "No se conocen uniones de esta tabla.",
    "Não há junções conhecidas para esta tabela.",
  ],
  "many-to-one": ["many to one", "muchos a uno", "muitos para um"],
  "one-to-one": ["one to one", "uno a uno", "um para um"],
  "many-to-many": ["many to many", "muchos a muchos", "muitos para muitos"],
  unknown: ["rows may multiply", "las filas pueden multiplicarse", "as linhas podem se multiplicar"],
  glossary: ["Added by you", "Añadida por ti", "Adicionada por você"],
  declared: ["Declared by the database", "Declarada por la base de datos", "Declarada pelo banco de dados"],
  inferred: ["Found from the names", "Deducida de los nombres", "Deduzida dos nomes"],
  matched: [
    "{share, number, ::percent .# rounding-mode-floor} of rows match",
    "Coincide el {share, number, ::percent .# rounding-mode-floor} de las filas",
    "{share, number, ::percent .# rounding-mode-floor} das linhas correspondem",
  ],
  ignore: ["Do not use", "No usar", "Não usar"],
  changes: ["Your changes", "Tus cambios", "Suas alterações"],
  ignored: ["Not used", "No se usa", "Não usada"],
  undo: ["Undo", "Deshacer", "Desfazer"],
  add: ["Add a join", "Añadir una unión", "Adicionar uma junção"],
  column: ["This table's column", "Columna de esta tabla", "Coluna desta tabela"],
  table: ["Points to the table", "Apunta a la tabla", "Aponta para a tabela"],
  references: ["By its column", "Por su columna", "Pela coluna"],
  save: ["Save", "Guardar", "Salvar"],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
} as const;

export function JoinList({ details }: { details: TableDetails }) {
  const t = useMessages(messages);
  const [isAdding, setAdding] = useState(false);
  const { change, error } = useEntryChange(details);
  const tables = useOperation("list_tables", {}, ["sources"]).data?.tables ?? [];
  const entries = details.glossary.joins ?? [];
  function state(column: string, target: string, references: string, ignore?: boolean) {
    const table = tables.find(({ sql_name }) => sql_name === target);
    if (!table) return;
    const entry: JoinEntry = { column, source: table.source, table: table.name, references, ignore };
    // The first word on a join is the one that counts.
    change({ joins: [entry, ...entries] }, () => setAdding(false));
  }
  const mayIgnore = ({ from, origin }: Join) =>
    from.table === details.sql_name && from.columns.length === 1 && origin !== "glossary";
  return (
    <>
      {details.joins.length === 0 && <p className="muted">{t("none")}</p>}
      <ul className="list">
        {details.joins.map((join) => (
          <li key={JSON.stringify([join.from, join.to])} className="row">
            <div className="grow">
              <Side side={join.from} /> → <Side side={join.to} /> <span className="badge">{t(join.cardinality)}</span>
              <p className="muted">
                {t(join.origin)}
                {join.matched !== undefined && ` · ${t("matched", { share: join.matched })}`}
              </p>
            </div>
            {mayIgnore(join) && (
              <Button
                variant="quiet"
                onPress={() => state(join.from.columns.join(), join.to.table, join.to.columns.join(), true)}
              >
                {t("ignore")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {entries.length > 0 && <h2>{t("changes")}</h2>}
      {entries.map((entry, index) => (
        <div key={index} className="row">
          <code>
            {entry.column} → {entry.table}.{entry.references}
          </code>
          <span className="muted grow">{t(entry.ignore ? "ignored" : "glossary")}</span>
          <Button variant="quiet" onPress={() => change({ joins: entries.toSpliced(index, 1) })}>
            {t("undo")}
          </Button>
        </div>
      ))}
      <ErrorNotice error={error} />
      {isAdding ? (
        <JoinForm
          from={details.sql_name}
          tables={tables.map(({ sql_name }) => sql_name)}
          onSave={state}
          onClose={() => setAdding(false)}
        />
      ) : (
        <div>
          <Button icon={Plus} onPress={() => setAdding(true)}>
            {t("add")}
          </Button>
        </div>
      )}
    </>
  );
}

function Side({ side: { table, columns } }: { side: Join["from"] }) {
  return (
    <code>
      <a href={tableLink(table)}>{table}</a>.{columns.join(" + ")}
    </code>
  );
}

interface FormProps {
  from: string;
  tables: string[];
  onSave: (column: string, table: string, references: string) => void;
  onClose: () => void;
}

function JoinForm({ from, tables, onSave, onClose }: FormProps) {
  const t = useMessages(messages);
  const [table, setTable] = useState(tables.find((other) => other !== from) ?? from);
  const own = useColumnChoice(from);
  const other = useColumnChoice(table);
  return (
    <Form className="row fields catalog-form" onSubmit={() => onSave(own.value, table, other.value)}>
      <SelectField label={t("column")} {...own} />
      <SelectField label={t("table")} value={table} options={optionsOf(tables)} onChange={setTable} />
      <SelectField label={t("references")} {...other} />
      <Button type="submit" variant="primary">
        {t("save")}
      </Button>
      <Button onPress={onClose}>{t("cancel")}</Button>
    </Form>
  );
}

function useColumnChoice(table: string) {
  const [chosen, onChange] = useState("");
  const names = useOperation("list_columns", { table }, ["sources"]).data?.columns.map(({ name }) => name) ?? [];
  return { value: names.includes(chosen) ? chosen : (names[0] ?? ""), options: optionsOf(names), onChange };
}

function optionsOf(names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}
