import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { TableDetails } from "../../src-main/shared/table-details.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { type Draft, EntryForm, useEntryChange, withItem } from "./EntryForm.tsx";

const messages = {
  metrics: ["Metrics", "Métricas", "Métricas"],
  columns: ["Derived columns", "Columnas derivadas", "Colunas derivadas"],
  metricsHint: [
    "A figure computed over many rows, such as revenue. Questions that name it use your formula.",
    "Una cifra calculada sobre muchas filas, como los ingresos. Las preguntas que la nombran usan tu fórmula.",
    "Um número calculado sobre muitas linhas, como a receita. As perguntas que o citam usam a sua fórmula.",
  ],
  columnsHint: [
    "A value computed for each row from its other columns.",
    "Un valor calculado para cada fila a partir de sus otras columnas.",
    "Um valor calculado para cada linha a partir das outras colunas.",
  ],
  metricsAdd: ["Add a metric", "Añadir una métrica", "Adicionar uma métrica"],
  columnsAdd: ["Add a derived column", "Añadir una columna derivada", "Adicionar uma coluna derivada"],
  edit: ["Edit {name}", "Editar {name}", "Editar {name}"],
  remove: ["Remove {name}", "Quitar {name}", "Remover {name}"],
} as const;

const forms = {
  metrics: {
    fields: ["name", "expression", "filter", "unit", "synonyms", "description"],
    examples: { expression: "sum(quantity * price)", filter: "status = 'paid'" },
  },
  columns: {
    fields: ["name", "expression", "unit", "synonyms", "description"],
    examples: { expression: "price - cost" },
  },
} as const;

export function DefinitionList({ details, kind }: { details: TableDetails; kind: "metrics" | "columns" }) {
  const t = useMessages(messages);
  const [editing, setEditing] = useState<Draft>();
  const { change, error } = useEntryChange(details);
  const items: Draft[] = details.glossary[kind] ?? [];
  return (
    <section className="stack catalog-section" aria-label={t(kind)}>
      <h2>{t(kind)}</h2>
      <p className="muted">{t(`${kind}Hint`)}</p>
      <ul className="list">
        {items
          .filter(({ expression }) => expression)
          .map((item) => (
            <li key={item.name} className="row">
              <DefinitionText definition={item} />
              <Button
                variant="quiet"
                icon={Pencil}
                aria-label={t("edit", { name: item.name })}
                onPress={() => setEditing(item)}
              />
              <Button
                variant="quiet"
                icon={Trash2}
                aria-label={t("remove", { name: item.name })}
                onPress={() => change({ [kind]: items.filter((other) => other !== item) })}
              />
            </li>
          ))}
      </ul>
      <ErrorNotice error={error} />
      {editing ? (
        <EntryForm
          key={editing.name}
          details={details}
          initial={editing}
          fields={[...forms[kind].fields]}
          examples={forms[kind].examples}
          apply={(draft) => ({ [kind]: withItem(items, editing.name, draft) })}
          onClose={() => setEditing(undefined)}
        />
      ) : (
        <div>
          <Button icon={Plus} onPress={() => setEditing({ name: "" })}>
            {t(`${kind}Add`)}
          </Button>
        </div>
      )}
    </section>
  );
}

export function DefinitionText({ definition: { name, expression, filter, description } }: { definition: Draft }) {
  return (
    <span className="grow">
      <strong>{name}</strong>{" "}
      <code>
        = {expression} {filter && `WHERE ${filter}`}
      </code>{" "}
      <span className="muted">{description}</span>
    </span>
  );
}
