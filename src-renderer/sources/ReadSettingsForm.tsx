import { useState } from "react";
import type { Source, SourceTable } from "../../src-main/shared/source.ts";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  range: ["Range, with its header", "Rango, con su encabezado", "Intervalo, com o cabeçalho"],
  headerRows: ["Header rows", "Filas de encabezado", "Linhas de cabeçalho"],
  encoding: ["Encoding", "Codificación", "Codificação"],
  delimiter: ["Separator", "Separador", "Separador"],
  auto: ["Automatic", "Automático", "Automático"],
  found: ["Automatic: {type}", "Automático: {type}", "Automático: {type}"],
  text: ["Text", "Texto", "Texto"],
  number: ["Number", "Número", "Número"],
  date: ["Date", "Fecha", "Data"],
  apply: ["Read it this way", "Leerlo así", "Ler assim"],
  reset: [
    "Forget all choices for this source",
    "Olvidar lo elegido para esta fuente",
    "Esquecer as escolhas desta fonte",
  ],
} as const;

type TypeChoice = "auto" | "text" | "number" | "date";

/** The user's overrides for one table. */
export function ReadSettingsForm({ source: { name, settings }, table }: { source: Source; table: SourceTable }) {
  const t = useMessages(messages);
  const set = useAction("set_source");
  const saved = settings?.tables?.[table.name];
  const [range, setRange] = useState(saved?.range ?? "");
  const [headerRows, setHeaderRows] = useState(String(saved?.header_rows ?? "auto"));
  const [encoding, setEncoding] = useState(settings?.encoding ?? "");
  const [delimiter, setDelimiter] = useState(settings?.delimiter ?? "");
  const [types, setTypes] = useState(new Map<string, TypeChoice>());
  const savedTypes = new Map(Object.entries(saved?.types ?? {}));
  const isDelimited = table.layout !== undefined && table.layout.sheet === undefined;

  function apply() {
    set.mutate({
      name,
      table: table.name,
      types: Object.fromEntries(types),
      ...(table.layout && {
        range: range.trim() || null,
        header_rows: headerRows === "auto" ? null : Number(headerRows),
      }),
      ...(isDelimited && { encoding: encoding.trim() || null, delimiter: delimiter || null }),
    });
  }

  return (
    <Form onSubmit={apply}>
      {table.layout && (
        <div className="row fields">
          <Field label={t("range")} placeholder={table.layout.range} value={range} onChange={setRange} />
          <SelectField
            label={t("headerRows")}
            value={headerRows}
            options={{ auto: t("auto"), 0: "0", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5" }}
            onChange={setHeaderRows}
          />
          {isDelimited && (
            <Field label={t("encoding")} placeholder={t("auto")} value={encoding} onChange={setEncoding} />
          )}
          {isDelimited && (
            <Field label={t("delimiter")} placeholder={t("auto")} value={delimiter} onChange={setDelimiter} />
          )}
        </div>
      )}
      <div className="column-types">
        {table.columns.map(({ name: column, type }) => (
          <SelectField<TypeChoice>
            key={column}
            label={column}
            value={types.get(column) ?? savedTypes.get(column) ?? "auto"}
            options={{
              auto: savedTypes.has(column) ? t("auto") : t("found", { type }),
              text: t("text"),
              number: t("number"),
              date: t("date"),
            }}
            onChange={(choice) => setTypes(new Map(types).set(column, choice))}
          />
        ))}
      </div>
      <div className="row">
        <Button type="submit" isDisabled={set.isPending}>
          {t("apply")}
        </Button>
        {settings && (
          <Button variant="quiet" onPress={() => set.mutate({ name, reset: true })}>
            {t("reset")}
          </Button>
        )}
      </div>
      <ActionStatus action={set} />
    </Form>
  );
}
