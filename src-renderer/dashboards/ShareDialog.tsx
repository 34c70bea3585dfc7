import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { ExportFormat } from "../../src-main/shared/smartbooks/schedule.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { desktop } from "../api/desktop.ts";
import { download } from "../api/download.ts";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { SelectField } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { useOptions } from "../ui/use-options.ts";
import { HoldingItems, SourceStamps } from "./Holdings.tsx";
import { PublishPanel } from "./PublishPanel.tsx";

const formatMessages = {
  html: [
    "Web page, with working filters",
    "Página web, con filtros que funcionan",
    "Página web, com filtros que funcionam",
  ],
  pdf: ["PDF", "PDF", "PDF"],
  xlsx: ["Excel workbook", "Libro de Excel", "Pasta de trabalho do Excel"],
  csv: ["CSV of the last table", "CSV de la última tabla", "CSV da última tabela"],
  md: ["Markdown", "Markdown", "Markdown"],
  ipynb: ["Jupyter notebook", "Cuaderno de Jupyter", "Notebook do Jupyter"],
  yaml: ["Smartbook file, without data", "Archivo de Smartbook, sin datos", "Arquivo de Smartbook, sem dados"],
} as const;

const messages = {
  title: ["Share", "Compartir", "Compartilhar"],
  send: ["Send a file", "Enviar un archivo", "Enviar um arquivo"],
  format: ["Format", "Formato", "Formato"],
  states: ["Filter combinations", "Combinaciones de filtros", "Combinações de filtros"],
  upTo: ["Up to {count, number}", "Hasta {count, number}", "Até {count, number}"],
  detail: ["Include detail rows", "Incluir filas de detalle", "Incluir linhas de detalhe"],
  html: [
    "It opens in any browser, with no network and no Cifra.",
    "Se abre en cualquier navegador, sin red y sin Cifra.",
    "Abre em qualquer navegador, sem rede e sem o Cifra.",
  ],
  allRows: [
    "It holds the rows of its tables, those hidden from the dashboard too.",
    "Contiene las filas de sus tablas, también las ocultas del panel.",
    "Contém as linhas das suas tabelas, inclusive as ocultas do painel.",
  ],
  size: ["{name}, {size, number, ::.#} MB", "{name}, {size, number, ::.#} MB", "{name}, {size, number, ::.#} MB"],
  save: ["Save file", "Guardar archivo", "Salvar arquivo"],
} as const;

/** Only the app can print a PDF. */
export function useFormats(): Record<ExportFormat, string> {
  const all = useOptions(formatMessages);
  const { pdf: _, ...others } = all;
  return desktop ? all : (others as typeof all);
}

export function ShareDialog({
  uuid: smartbook_uuid,
  state,
  onClose,
}: {
  uuid: string;
  state: DashboardState;
  onClose: () => void;
}) {
  const t = useMessages(messages);
  const formats = useFormats();
  const [format, setFormat] = useState<ExportFormat>("html");
  const [detail, setDetail] = useState(false);
  const [states, setStates] = useState("300");
  const make = useAction("export_smartbook");
  const save = useMutation({ mutationFn: download });
  const start = useEffectEvent(() => {
    make.mutate({ smartbook_uuid, format, detail, max_states: Number(states), state });
    return make.cancel;
  });
  useEffect(() => {
    // Deferred, so that only the last of several quick changes is made.
    let cancel = () => {};
    const timer = setTimeout(() => (cancel = start()));
    return () => {
      clearTimeout(timer);
      cancel();
    };
  }, [format, detail, states]);

  const file = make.data;
  const isPage = format === "html" || format === "pdf";
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <section className="stack" aria-label={t("send")}>
        <h3>{t("send")}</h3>
        <div className="row fields">
          <SelectField label={t("format")} value={format} options={formats} onChange={setFormat} />
          {format === "html" && (
            <SelectField
              label={t("states")}
              value={states}
              options={Object.fromEntries([50, 300, 1000, 5000].map((count) => [count, t("upTo", { count })]))}
              onChange={setStates}
            />
          )}
        </div>
        {isPage && <Checkbox label={t("detail")} isOn={detail} onChange={setDetail} />}
        <div className="holdings">
          <ActionStatus action={make} />
          {file && (
            <ul>
              <li>
                <b>{t("size", { name: file.name, size: Math.max(0.1, file.bytes / 1e6) })}</b>
              </li>
              {format === "html" && <li>{t("html")}</li>}
              {file.holdings && <HoldingItems holdings={file.holdings} />}
              {file.holdings && <SourceStamps sources={file.holdings.sources} />}
              {["xlsx", "md", "ipynb"].includes(format) && <li>{t("allRows")}</li>}
            </ul>
          )}
        </div>
        <ErrorNotice error={save.error} />
        <div>
          <Button
            variant="primary"
            icon={Download}
            isDisabled={!file || save.isPending}
            onPress={() => file && save.mutate(file)}
          >
            {t("save")}
          </Button>
        </div>
      </section>
      <PublishPanel uuid={smartbook_uuid} inputs={state.inputs} />
    </Dialog>
  );
}
