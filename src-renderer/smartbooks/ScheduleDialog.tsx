import { useState } from "react";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import type { ExportFormat, Schedule } from "../../src-main/shared/smartbooks/schedule.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { useFormats } from "../dashboards/ShareDialog.tsx";
import { Button } from "../ui/Button.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { useOptions } from "../ui/use-options.ts";

const messages = {
  title: ["Schedule", "Programar", "Agendar"],
  repeat: ["Refresh", "Actualizar", "Atualizar"],
  time: ["At", "A las", "Às"],
  cron: ["Cron expression", "Expresión cron", "Expressão cron"],
  notify: ["Notify me after every refresh", "Avisarme tras cada actualización", "Avisar-me após cada atualização"],
  format: ["Write a file", "Escribir un archivo", "Gravar um arquivo"],
  folder: ["To the folder", "En la carpeta", "Na pasta"],
  no: ["No", "No", "Não"],
  alert: ["Alert me when", "Avisarme cuando", "Alertar-me quando"],
  never: ["Never", "Nunca", "Nunca"],
  direction: ["Goes", "Pase", "Ficar"],
  above: ["above", "por encima de", "acima de"],
  below: ["below", "por debajo de", "abaixo de"],
  threshold: ["Threshold", "Umbral", "Limite"],
  save: ["Save schedule", "Guardar programación", "Salvar agendamento"],
  off: ["Turn off", "Desactivar", "Desativar"],
  next: [
    "Next refresh: {at, date, medium} {at, time, short}, while Cifra is running.",
    "Próxima actualización: {at, date, medium} {at, time, short}, si Cifra está abierto.",
    "Próxima atualização: {at, date, medium} {at, time, short}, se o Cifra estiver aberto.",
  ],
  last: [
    "Last refresh: {at, date, medium} {at, time, short}. {detail}",
    "Última actualización: {at, date, medium} {at, time, short}. {detail}",
    "Última atualização: {at, date, medium} {at, time, short}. {detail}",
  ],
} as const;

const repeatMessages = {
  hourly: ["Every hour", "Cada hora", "A cada hora"],
  daily: ["Every day", "Cada día", "Todos os dias"],
  weekdays: ["Monday to Friday", "De lunes a viernes", "De segunda a sexta"],
  weekly: ["Every Monday", "Cada lunes", "Toda segunda-feira"],
  monthly: ["On the 1st of the month", "El día 1 de cada mes", "No dia 1 de cada mês"],
  custom: ["Custom", "Personalizado", "Personalizado"],
} as const;
type Repeat = keyof typeof repeatMessages;

/** The day, month and weekday fields of each timetable that has a time of day. */
const days: Partial<Record<Repeat, string>> = {
  daily: "* * *",
  weekdays: "* * 1-5",
  weekly: "* * 1",
  monthly: "1 * *",
};
const hourly = "0 * * * *";

interface Props {
  uuid: string;
  cells: SmartbookCell[];
  onClose: () => void;
}

export function ScheduleDialog(props: Props) {
  const t = useMessages(messages);
  const { data, error } = useOperation("get_schedule", { smartbook_uuid: props.uuid }, [`smartbook ${props.uuid}`]);
  return (
    <Dialog title={t("title")} onClose={props.onClose}>
      <ErrorNotice error={error} />
      {data && <ScheduleForm {...props} schedule={data.schedule} />}
    </Dialog>
  );
}

function draftOf(schedule: Schedule | undefined) {
  const { cron = "0 8 * * *", notify = false, alert } = schedule ?? {};
  const [, minute = "0", hour = "8", rest] = /^(\d+) (\d+) (.*)$/.exec(cron) ?? [];
  const repeat =
    cron === hourly ? "hourly" : (Object.entries(days).find(([, fields]) => fields === rest)?.[0] ?? "custom");
  return {
    cron,
    notify,
    repeat: repeat as Repeat,
    time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`,
    format: schedule?.export?.format ?? ("" as ExportFormat | ""),
    folder: schedule?.export?.folder ?? "",
    figure: alert ? `${alert.cell_uuid} ${alert.column}` : "",
    direction: alert?.direction ?? "above",
    threshold: String(alert?.threshold ?? ""),
  };
}

function ScheduleForm({ uuid: smartbook_uuid, cells, schedule }: Props & { schedule: Schedule | undefined }) {
  const t = useMessages(messages);
  const [repeats, formats] = [useOptions(repeatMessages), useFormats()];
  const [draft, setDraft] = useState(() => draftOf(schedule));
  const set = (changes: Partial<typeof draft>) => setDraft({ ...draft, ...changes });
  const save = useAction("set_schedule");
  const { repeat, time, notify, format, folder, figure, direction, threshold } = draft;
  const figures = cells.flatMap(({ uuid, name, title, columns = [] }) =>
    columns
      .filter(({ type }) => isNumeric(type))
      .map((column) => [`${uuid} ${column.name}`, `${title ?? name}: ${column.name}`] as const),
  );

  function submit(): void {
    const [hour, minute] = time.split(":").map(Number);
    const cron = repeat === "hourly" ? hourly : repeat === "custom" ? draft.cron : `${minute} ${hour} ${days[repeat]}`;
    const [cell_uuid = "", ...words] = figure.split(" ");
    const alert = figure ? { cell_uuid, column: words.join(" "), direction, threshold: Number(threshold) } : undefined;
    save.mutate({
      smartbook_uuid,
      timetable: { cron, notify, alert, export: format ? { format, folder } : undefined },
    });
  }

  const last = schedule?.last_run;
  return (
    <Form onSubmit={submit}>
      <div className="row fields">
        <SelectField label={t("repeat")} value={repeat} options={repeats} onChange={(next) => set({ repeat: next })} />
        {days[repeat] && (
          <Field label={t("time")} type="time" isRequired value={time} onChange={(next) => set({ time: next })} />
        )}
        {repeat === "custom" && (
          <Field label={t("cron")} isRequired value={draft.cron} onChange={(cron) => set({ cron })} />
        )}
      </div>
      <div className="row fields">
        <SelectField
          label={t("format")}
          value={format}
          options={{ "": t("no"), ...formats }}
          onChange={(next) => set({ format: next })}
        />
        {format && <Field label={t("folder")} isRequired value={folder} onChange={(next) => set({ folder: next })} />}
      </div>
      <div className="row fields">
        <SelectField<string>
          label={t("alert")}
          value={figure}
          options={{ "": t("never"), ...Object.fromEntries(figures) }}
          onChange={(next) => set({ figure: next })}
        />
        {figure && (
          <SelectField
            label={t("direction")}
            value={direction}
            options={{ above: t("above"), below: t("below") }}
            onChange={(next) => set({ direction: next })}
          />
        )}
        {figure && (
          <label className="field grow">
            <span>{t("threshold")}</span>
            <input
              type="number"
              step="any"
              required
              value={threshold}
              onChange={({ target }) => set({ threshold: target.value })}
            />
          </label>
        )}
      </div>
      <Checkbox label={t("notify")} isOn={notify} onChange={(isOn) => set({ notify: isOn })} />
      <ErrorNotice error={save.error} />
      {last && (
        <Notice tone={last.error ? "warning" : "note"}>
          {t("last", { at: new Date(last.at), detail: last.error ?? last.file ?? "" })}
        </Notice>
      )}
      {schedule && <Notice tone="note">{t("next", { at: new Date(schedule.next_run_at) })}</Notice>}
      <div className="row">
        <Button type="submit" variant="primary">
          {t("save")}
        </Button>
        {schedule && <Button onPress={() => save.mutate({ smartbook_uuid, timetable: null })}>{t("off")}</Button>}
      </div>
    </Form>
  );
}
