import type { DashboardOutline } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { Holdings } from "../../src-main/shared/smartbooks/offline.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  source: [
    "{name}, as of {at, date, medium} {at, time, short}",
    "{name}, a fecha de {at, date, medium} {at, time, short}",
    "{name}, em {at, date, medium} {at, time, short}",
  ],
  allStates: [
    "{count, plural, one {It holds the figures as they are shown.} other {It holds the figures for all # combinations of its filters.}}",
    "{count, plural, one {Contiene las cifras tal como se muestran.} other {Contiene las cifras de las # combinaciones de sus filtros.}}",
    "{count, plural, one {Contém os números tal como aparecem.} other {Contém os números das # combinações dos seus filtros.}}",
  ],
  someStates: [
    "It holds the figures for {count, number} of {total, number} combinations of its filters, the simplest first.",
    "Contiene las cifras de {count, number} de las {total, number} combinaciones de sus filtros, empezando por las más simples.",
    "Contém os números de {count, number} das {total, number} combinações dos seus filtros, começando pelas mais simples.",
  ],
  detail: [
    "{count, plural, =0 {It holds no detail rows.} one {It holds # detail row.} other {It holds # detail rows.}}",
    "{count, plural, =0 {No contiene filas de detalle.} one {Contiene # fila de detalle.} other {Contiene # filas de detalle.}}",
    "{count, plural, =0 {Não contém linhas de detalhe.} one {Contém # linha de detalhe.} other {Contém # linhas de detalhe.}}",
  ],
  leftOut: [
    "Left out, as they show single rows: {titles}.",
    "Se omiten, por mostrar filas individuales: {titles}.",
    "Omitidos, por mostrarem linhas individuais: {titles}.",
  ],
} as const;

export function SourceStamps({ sources }: Pick<DashboardOutline, "sources">) {
  const t = useMessages(messages);
  return sources.map(({ name, read_at }, index) => <li key={index}>{t("source", { name, at: new Date(read_at) })}</li>);
}

/** What an exported page holds, as items of a list. */
export function HoldingItems({ holdings }: { holdings: Holdings }) {
  const t = useMessages(messages);
  const { state_count: count, possible_states: total, detail_row_count, left_out } = holdings;
  return (
    <>
      <li>{t(count < total ? "someStates" : "allStates", { count, total })}</li>
      <li>{t("detail", { count: detail_row_count })}</li>
      {left_out.length > 0 && <li>{t("leftOut", { titles: left_out.join(", ") })}</li>}
    </>
  );
}
