import { ArrowLeftRight, Check } from "lucide-react";
import { useLocale } from "react-aria-components";
import { entryMessage, type ReportEntry } from "../../src-main/shared/import-report.ts";
import { type ColumnReading, readingMessages } from "../../src-main/shared/readings.ts";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";

const messages = {
  confirm: ["That is right", "Es correcto", "Está certo"],
  flip: ["Read it the other way", "Leerlo del otro modo", "Ler do outro modo"],
  assumed: ["Assumed in {column}", "Supuesto en {column}", "Suposto em {column}"],
  confirmed: ["Confirmed for {column}", "Confirmado para {column}", "Confirmado para {column}"],
  evident: [
    "Clear from the data in {column}",
    "Evidente por los datos en {column}",
    "Evidente pelos dados em {column}",
  ],
  ...readingMessages,
} as const;

export function ReportList({ entries }: { entries: ReportEntry[] }) {
  const { locale } = useLocale();
  if (entries.length === 0) return null;
  return (
    <ul className="import-report">
      {entries.map((entry, index) => {
        const place = [entry.file, entry.column].filter(Boolean).join(", ");
        return (
          <li key={index}>
            {place && <strong>{place}: </strong>}
            {entryMessage(entry, locale)}
            {entry.examples?.map((example, at) => (
              <code key={at}>{example}</code>
            ))}
          </li>
        );
      })}
    </ul>
  );
}

export function ReadingNotice({
  name,
  reading: { table, column, reading, basis },
}: {
  name: string;
  reading: ColumnReading;
}) {
  const t = useMessages(messages);
  const confirm = useAction("confirm_reading");
  const flip = useAction("flip_reading");
  const choice = { name, table, column, kind: reading };
  const title = t(basis, { column: `“${column}”` });
  return (
    <Notice tone={basis === "assumed" ? "warning" : "note"}>
      <section className="stack" aria-label={title}>
        <p>
          <strong>{title}.</strong> {t(reading)}
        </p>
        <div className="row">
          {basis === "assumed" && (
            <Button icon={Check} onPress={() => confirm.mutate(choice)}>
              {t("confirm")}
            </Button>
          )}
          <Button icon={ArrowLeftRight} isDisabled={flip.isPending} onPress={() => flip.mutate(choice)}>
            {t("flip")}
          </Button>
        </div>
        <ActionStatus action={flip.isIdle ? confirm : flip} />
      </section>
    </Notice>
  );
}
