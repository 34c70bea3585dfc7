import { Braces, Calendar, Hash, KeyRound, type LucideIcon, Sigma, ToggleLeft, Type } from "lucide-react";
import { useState } from "react";
import { useLocale } from "react-aria-components";
import type { Value } from "../../src-main/shared/cell.ts";
import { type ColumnKind, kindOf } from "../../src-main/shared/column-kind.ts";
import { formatValue } from "../../src-main/shared/format-value.ts";
import type { ProfiledColumn, TableDetails } from "../../src-main/shared/table-details.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { EntryForm, withItem } from "./EntryForm.tsx";

const messages = {
  unique: ["unique", "única", "única"],
  key: ["Primary key", "Clave primaria", "Chave primária"],
  distinct: [
    "{count, plural, one {# value} other {# values}}",
    "{count, plural, one {# valor} other {# valores}}",
    "{count, plural, one {# valor} other {# valores}}",
  ],
  empty: ["{share} empty", "{share} vacío", "{share} vazio"],
  emptyRows: ["Empty rows: {count, number}", "Filas vacías: {count, number}", "Linhas vazias: {count, number}"],
  range: ["From {min} to {max}", "De {min} a {max}", "De {min} a {max}"],
  top: ["Most frequent values", "Valores más frecuentes", "Valores mais frequentes"],
  spread: ["How the values are spread", "Distribución de los valores", "Distribuição dos valores"],
  sampled: [
    "Counts are from a sample of {count, number} rows.",
    "Los recuentos son de una muestra de {count, number} filas.",
    "As contagens são de uma amostra de {count, number} linhas.",
  ],
  unread: ["Could not be read", "No se pudo leer", "Não foi possível ler"],
  describe: ["Describe the column", "Describir la columna", "Descrever a coluna"],
} as const;

const icons: Record<ColumnKind, LucideIcon> = {
  integer: Hash,
  decimal: Hash,
  date: Calendar,
  timestamp: Calendar,
  boolean: ToggleLeft,
  text: Type,
  other: Braces,
};

/** A column's profile at a glance. It opens to show the rest, and its glossary entry. */
export function ColumnRow({ column, details }: { column: ProfiledColumn; details: TableDetails }) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const [isEditing, setEditing] = useState(false);
  const { name, type, unit, description, expression, nulls, histogram, top = [], min, max } = column;
  const Icon = expression ? Sigma : icons[kindOf(type)];
  const shown = (value: Value) => (value === "" ? '""' : formatValue(value, column, locale));
  const share = new Intl.NumberFormat(locale, { style: "percent", maximumSignificantDigits: 2, roundingMode: "trunc" });
  const count = `${column.estimated ? "≈ " : ""}${t("distinct", { count: column.distinct })}`;
  const entries = details.glossary.columns ?? [];
  return (
    <details className="catalog-column">
      <summary>
        <Icon aria-hidden />
        <span className="catalog-name">
          <strong>{name}</strong>
          {details.primary_key?.includes(name) && <KeyRound aria-label={t("key")} />}
          {unit && <span className="badge">{unit}</span>}
          <span className="muted">{description}</span>
        </span>
        {column.unprofiled ? (
          <code className="catalog-formula">{expression ?? t("unread")}</code>
        ) : (
          <>
            <span>{nulls > 0 && t("empty", { share: share.format(Math.min(1, nulls / details.row_count)) })}</span>
            <span>{column.unique ? t("unique") : count}</span>
            <Bars counts={histogram?.counts ?? (column.unique ? [] : top.map((value) => value.count))} />
          </>
        )}
      </summary>
      <div className="stack">
        <p className="muted">
          {[
            type,
            min !== null && t("range", { min: shown(min), max: shown(max) }),
            !column.unprofiled && t("emptyRows", { count: nulls }),
            column.sampled && t("sampled", { count: column.sampled }),
            column.synonyms?.join(", "),
          ]
            .filter(Boolean)
            .join(" · ")}
        </p>
        {histogram && <Bars counts={histogram.counts} label={t("spread")} />}
        {top.length > 0 && (
          <table className="catalog-top" aria-label={t("top")}>
            <tbody>
              {top.map(({ value, count: uses }) => (
                <tr key={JSON.stringify(value)}>
                  <th scope="row">{shown(value)}</th>
                  <td>{uses.toLocaleString(locale)}</td>
                  <td aria-hidden>
                    <span style={{ width: `${(100 * uses) / (top[0]?.count ?? 1)}%` }} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {isEditing ? (
          <EntryForm
            details={details}
            initial={entries.find((entry) => entry.name === name) ?? { name }}
            fields={["description", "synonyms", "unit"]}
            apply={(draft) => ({ columns: withItem(entries, name, draft) })}
            onClose={() => setEditing(false)}
          />
        ) : (
          <div>
            <Button onPress={() => setEditing(true)}>{t("describe")}</Button>
          </div>
        )}
      </div>
    </details>
  );
}

/** With a label it is the large figure; without, the small one beside the column's name. */
function Bars({ counts, label }: { counts: number[]; label?: string }) {
  const tallest = Math.max(1, ...counts);
  return (
    <svg
      className={label ? "catalog-bars large" : "catalog-bars"}
      viewBox={`0 0 ${Math.max(counts.length, 10)} 1`}
      preserveAspectRatio="none"
      aria-label={label}
      aria-hidden={!label}
    >
      {counts.map((count, index) => {
        const height = count > 0 ? Math.max(0.04, count / tallest) : 0;
        return <rect key={index} x={index} y={1 - height} width={0.85} height={height} />;
      })}
    </svg>
  );
}
