import { type Messages, translator } from "../../shared/messages.ts";
import type { Finding, Subject } from "../checks/inspection.ts";
import type { Edit } from "../sql/edits.ts";
import type { Scope } from "../sql/scope.ts";

const messages = {
  "repaired-wrapping": [
    "The text around the query was left out.",
    "Se omitió el texto que rodeaba la consulta.",
    "O texto em volta da consulta foi deixado de fora.",
  ],
  "repaired-dialect": [
    "{from} belongs to another SQL dialect, and was written as {to}.",
    "{from} es de otro dialecto de SQL y se escribió como {to}.",
    "{from} é de outro dialeto de SQL e foi escrito como {to}.",
  ],
  "repaired-quotes": [
    "The quoting of {from} was corrected to {to}.",
    "Las comillas de {from} se corrigieron a {to}.",
    "As aspas de {from} foram corrigidas para {to}.",
  ],
  "repaired-name": ["{from} was read as {to}.", "{from} se tomó como {to}.", "{from} foi entendido como {to}."],
  "derived-column": [
    "{from} is computed as the glossary defines it: {to}.",
    "{from} se calcula como lo define el glosario: {to}.",
    "{from} é calculado como o glossário o define: {to}.",
  ],
  "repaired-type/number": [
    "{from} is stored as text, and was read as numbers.",
    "{from} está guardado como texto y se leyó como números.",
    "{from} está guardado como texto e foi lido como números.",
  ],
  "repaired-type/skipped": [
    "{from} is stored as text, and was read as numbers. {count, plural, one {# value that is not a number was} other {# values that are not numbers were}} taken as empty.",
    "{from} está guardado como texto y se leyó como números. {count, plural, one {# valor no numérico se tomó como vacío} other {# valores no numéricos se tomaron como vacíos}}.",
    "{from} está guardado como texto e foi lido como números. {count, plural, one {# valor não numérico foi tratado como vazio} other {# valores não numéricos foram tratados como vazios}}.",
  ],
  "repaired-type/date": [
    "{from} is text, and was read as a date.",
    "{from} es texto y se leyó como fecha.",
    "{from} é texto e foi lido como data.",
  ],
  "repaired-type/text": ["{from} was read as text.", "{from} se leyó como texto.", "{from} foi lido como texto."],
  "repaired-type/precision": [
    "{from} keeps only 7 digits here, so DOUBLE was used instead.",
    "{from} solo conserva 7 dígitos aquí, así que se usó DOUBLE.",
    "{from} só mantém 7 dígitos aqui, por isso usou-se DOUBLE.",
  ],
  "repaired-subquery": [
    "A subquery after = gives several values, so rows that match any of them are kept (IN).",
    "Una subconsulta tras = da varios valores, así que se conservan las filas que coinciden con cualquiera de ellos (IN).",
    "Uma subconsulta após = dá vários valores, por isso mantêm-se as linhas que correspondem a qualquer um deles (IN).",
  ],
  "repaired-grouping": [
    "The query does not group by {from}. Each group has only one value there, so that value is used.",
    "La consulta no agrupa por {from}. Cada grupo tiene ahí un solo valor, así que se usa ese valor.",
    "A consulta não agrupa por {from}. Cada grupo tem aí um único valor, por isso usa-se esse valor.",
  ],
  "repaired-grouping/extreme": [
    "The query does not group by {from}, so it was taken from the row that has {to}.",
    "La consulta no agrupa por {from}, así que se tomó de la fila que tiene {to}.",
    "A consulta não agrupa por {from}, por isso foi tirado da linha que tem {to}.",
  ],
} as const satisfies Messages;

/** One certain fix, and what to say of it. */
export interface Repair {
  kind: keyof typeof messages;
  edits: Edit[];
  values?: Record<string, string | number>;
}

/** Looks in one SELECT, of a statement that DuckDB refused, for a kind of fault that has only one possible meaning. */
export type RepairRule = (scope: Scope, subject: Subject, error: string) => AsyncGenerator<Repair>;

export function noteOf({ kind, values, edits }: Repair, locale: string): Finding {
  return {
    code: kind.replace(/\/.*/, ""),
    severity: "note",
    message: translator(messages, locale)(kind, values),
    edits,
  };
}
