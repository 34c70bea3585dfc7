import "./catalog.css";
import { Download, Upload } from "lucide-react";
import { useState } from "react";
import { FileTrigger, Label, TextArea, TextField, useLocale } from "react-aria-components";
import type { Conventions } from "../../src-main/shared/glossary.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { saveFile } from "../ui/save-file.ts";
import { DefinitionText } from "./DefinitionList.tsx";
import { tableLink } from "./links.ts";

const messages = {
  title: ["Glossary", "Glosario", "Glossário"],
  export: ["Export as YAML", "Exportar como YAML", "Exportar como YAML"],
  import: ["Import", "Importar", "Importar"],
  imported: ["The file was imported.", "Se importó el archivo.", "O arquivo foi importado."],
  fiscal: ["The fiscal year starts in", "El año fiscal empieza en", "O ano fiscal começa em"],
  unset: ["Not set", "Sin definir", "Não definido"],
  rules: ["House rules, one on each line", "Reglas de la casa, una por línea", "Regras da casa, uma por linha"],
  rulesExample: [
    "Leave test accounts out of every figure.",
    "Excluye las cuentas de prueba de todas las cifras.",
    "Deixe as contas de teste fora de todos os números.",
  ],
  save: ["Save", "Guardar", "Salvar"],
  saved: ["Saved", "Guardado", "Salvo"],
  tables: ["Described tables", "Tablas descritas", "Tabelas descritas"],
  browse: [
    "Open a table in the catalog to describe it or to define a metric.",
    "Abre una tabla en el catálogo para describirla o definir una métrica.",
    "Abra uma tabela no catálogo para descrevê-la ou definir uma métrica.",
  ],
} as const;

export function GlossaryPage() {
  const t = useMessages(messages);
  const { data: glossary, error } = useOperation("get_glossary", {}, ["glossary", "sources"]);
  const exporting = useAction("export_glossary");
  const importing = useAction("import_glossary");
  const download = () =>
    exporting.mutate(
      {},
      { onSuccess: ({ yaml }) => saveFile("glossary.yaml", new Blob([yaml], { type: "application/yaml" })) },
    );
  async function upload(files: FileList | null) {
    if (files?.[0]) importing.mutate({ yaml: await files[0].text() });
  }
  return (
    <div className="page">
      <div className="row">
        <h1 className="grow">{t("title")}</h1>
        <FileTrigger acceptedFileTypes={[".yaml", ".yml"]} onSelect={upload}>
          <Button icon={Upload}>{t("import")}</Button>
        </FileTrigger>
        <Button icon={Download} onPress={download}>
          {t("export")}
        </Button>
      </div>
      <ErrorNotice error={error ?? importing.error ?? exporting.error} />
      {importing.isSuccess && <output className="muted">{t("imported")}</output>}
      {glossary && <ConventionsForm saved={glossary} />}
      <section className="stack">
        <h2>{t("tables")}</h2>
        <a href="#/catalog">{t("browse")}</a>
        <ul className="list">
          {glossary?.tables?.map(({ source, name, description, metrics = [], columns = [] }) => (
            <li key={`${source}.${name}`} className="stack">
              <p>
                <a href={tableLink(`${source}.${name}`)}>{name}</a>{" "}
                <span className="muted">{description ?? source}</span>
              </p>
              {[...metrics, ...columns.filter(({ expression }) => expression)].map((definition, index) => (
                <DefinitionText key={index} definition={definition} />
              ))}
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}

function ConventionsForm({ saved }: { saved: Conventions }) {
  const t = useMessages(messages);
  const monthName = new Intl.DateTimeFormat(useLocale().locale, { month: "long" });
  const [draft, setDraft] = useState<{ month?: string; rules?: string }>({});
  const saving = useAction("set_glossary");
  const { month = String(saved.fiscal_year_start_month ?? 0), rules = saved.house_rules?.join("\n") ?? "" } = draft;
  const months = Array.from({ length: 12 }, (_, index) => [index + 1, monthName.format(new Date(2000, index))]);
  const save = () =>
    saving.mutate(
      {
        fiscal_year_start_month: Number(month) || null,
        house_rules: draft.rules?.split("\n").filter((rule) => rule.trim()),
      },
      { onSuccess: () => setDraft({}) },
    );
  return (
    <Form onSubmit={save}>
      <div className="row">
        <SelectField
          label={t("fiscal")}
          value={month}
          options={Object.fromEntries([[0, t("unset")], ...months])}
          onChange={(chosen) => setDraft({ ...draft, month: chosen })}
        />
      </div>
      <TextField className="field" value={rules} onChange={(text) => setDraft({ ...draft, rules: text })}>
        <Label>{t("rules")}</Label>
        <TextArea rows={4} placeholder={t("rulesExample")} />
      </TextField>
      <ErrorNotice error={saving.error} />
      <div className="row">
        <Button type="submit" variant="primary">
          {t("save")}
        </Button>
        <output className="muted">{saving.isSuccess && Object.keys(draft).length === 0 && t("saved")}</output>
      </div>
    </Form>
  );
}
