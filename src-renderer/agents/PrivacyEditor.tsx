import "./agents.css";
import { useState } from "react";
import type { HiddenColumn, Privacy } from "../../src-main/shared/privacy.ts";
import { Field } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import { useSources } from "./access-text.ts";
import { Checkbox } from "../ui/Checkbox.tsx";

const messages = {
  schemaOnly: [
    "Share only names and types, never values",
    "Compartir solo nombres y tipos, nunca valores",
    "Compartilhar apenas nomes e tipos, nunca valores",
  ],
  hidden: ["Hidden columns ({count})", "Columnas ocultas ({count})", "Colunas ocultas ({count})"],
  find: ["Find a column", "Buscar una columna", "Buscar uma coluna"],
  more: [
    "Type to find the other {count}.",
    "Escribe para buscar las otras {count}.",
    "Digite para buscar as outras {count}.",
  ],
} as const;

const maxListed = 200;

const keyOf = ({ source_id, table, column }: HiddenColumn) => JSON.stringify([source_id, table, column]);

export function PrivacyEditor({ privacy, onChange }: { privacy: Privacy; onChange: (privacy: Privacy) => void }) {
  const t = useMessages(messages);
  const [query, setQuery] = useState("");
  const { hiddenColumns } = privacy;
  const hidden = new Set(hiddenColumns.map(keyOf));
  const found = useSources()
    .flatMap(({ id, name, tables }) =>
      tables.flatMap(({ name: table, columns }) =>
        columns.map(({ name: column }) => ({
          column: { source_id: id, table, column },
          label: `${tables.length > 1 ? `${name}.` : ""}${table}.${column}`,
        })),
      ),
    )
    .filter(({ label }) => label.toLowerCase().includes(query.trim().toLowerCase()));
  const setHidden = (column: HiddenColumn, isOn: boolean) =>
    onChange({
      ...privacy,
      hiddenColumns: isOn
        ? [...hiddenColumns, column]
        : hiddenColumns.filter((other) => keyOf(other) !== keyOf(column)),
    });
  return (
    <>
      <Checkbox
        label={t("schemaOnly")}
        isOn={privacy.schemaOnly}
        onChange={(schemaOnly) => onChange({ ...privacy, schemaOnly })}
      />
      <details>
        <summary>{t("hidden", { count: hidden.size })}</summary>
        <div className="stack">
          <Field label={t("find")} value={query} onChange={setQuery} />
          <div className="access-columns">
            {found.slice(0, maxListed).map(({ column, label }) => (
              <Checkbox
                key={keyOf(column)}
                label={label}
                isOn={hidden.has(keyOf(column))}
                onChange={(isOn) => setHidden(column, isOn)}
              />
            ))}
          </div>
          {found.length > maxListed && <p className="muted">{t("more", { count: found.length - maxListed })}</p>}
        </div>
      </details>
    </>
  );
}
