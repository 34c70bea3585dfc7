import { useState } from "react";
import type { MetricEntry, TableEntry } from "../../src-main/shared/glossary.ts";
import type { TableDetails } from "../../src-main/shared/table-details.ts";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  name: ["Name", "Nombre", "Nome"],
  expression: ["Formula, in SQL", "Fórmula, en SQL", "Fórmula, em SQL"],
  filter: ["Only the rows where", "Solo las filas en las que", "Apenas as linhas em que"],
  description: ["Description", "Descripción", "Descrição"],
  synonyms: [
    "Also called (separate with commas)",
    "También se llama (separa con comas)",
    "Também chamado (separe com vírgulas)",
  ],
  unit: ["Unit", "Unidad", "Unidade"],
  save: ["Save", "Guardar", "Salvar"],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
} as const;

export type Draft = Partial<MetricEntry> & { name: string };
type FieldName = keyof MetricEntry;

interface Props {
  details: TableDetails;
  initial: Draft;
  fields: FieldName[];
  examples?: Partial<Record<FieldName, string>>;
  /** What the finished draft changes in the table's entry. */
  apply: (draft: Draft) => Partial<TableEntry>;
  onClose: () => void;
}

/** Edits one thing in a table's glossary entry: the table itself, a column or a metric. */
export function EntryForm({ details, initial, fields, examples, apply, onClose }: Props) {
  const t = useMessages(messages);
  const [typed, setTyped] = useState<Partial<Record<FieldName, string>>>({});
  const { change, error, isPending } = useEntryChange(details);
  const textOf = (field: FieldName) => typed[field] ?? [initial[field] ?? []].flat().join(", ");
  function save() {
    const { synonyms, ...texts } = typed;
    const edited = Object.entries(texts).map(([field, text]) => [field, text.trim() || undefined]);
    const list = synonyms?.split(",").flatMap((synonym) => synonym.trim() || []);
    change(apply({ ...initial, ...Object.fromEntries(edited), synonyms: list ?? initial.synonyms }), onClose);
  }
  return (
    <Form className="stack catalog-form" onSubmit={save}>
      <div className="catalog-fields">
        {fields.map((field, index) => (
          <Field
            key={field}
            label={t(field)}
            placeholder={examples?.[field]}
            value={textOf(field)}
            onChange={(text) => setTyped({ ...typed, [field]: text })}
            isRequired={field === "name" || field === "expression"}
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- The form takes the place of the button that had the focus.
            autoFocus={index === 0}
          />
        ))}
      </div>
      <ErrorNotice error={error} />
      <div className="row">
        <Button type="submit" variant="primary" isDisabled={isPending}>
          {t("save")}
        </Button>
        <Button onPress={onClose}>{t("cancel")}</Button>
      </div>
    </Form>
  );
}

export function useEntryChange({ source, glossary }: TableDetails) {
  const { mutate, error, isPending } = useAction("set_glossary");
  const change = (changes: Partial<TableEntry>, onSuccess?: () => void) =>
    mutate({ tables: [{ ...glossary, ...changes, source }] }, { onSuccess });
  return { change, error, isPending };
}

/** The list with `item` in the place of the one called `name`, or at its end. */
export function withItem<Item extends { name: string }>(items: Item[], name: string, item: Item): Item[] {
  const place = items.findIndex((other) => other.name === name);
  return place < 0 ? [...items, item] : items.with(place, item);
}
