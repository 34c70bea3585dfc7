import { Ban, CircleAlert, Clock, History, LoaderCircle, RefreshCcw, ShieldAlert } from "lucide-react";
import { useEffect, useState } from "react";
import type { CellRun } from "../../src-main/shared/smartbook.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  stale: ["Out of date", "Desactualizada", "Desatualizada"],
  queued: ["Queued", "En cola", "Na fila"],
  running: ["Running", "Ejecutando", "Executando"],
  failed: ["Failed", "Falló", "Falhou"],
  blocked: ["Waiting", "En espera", "Aguardando"],
  cycle: ["In a cycle", "En un ciclo", "Em um ciclo"],
  unapproved: ["Not allowed yet", "Aún sin permiso", "Ainda sem permissão"],
} as const;

const icons = {
  stale: History,
  queued: Clock,
  running: LoaderCircle,
  failed: CircleAlert,
  blocked: Ban,
  cycle: RefreshCcw,
  unapproved: ShieldAlert,
};

export function RunBadge({ run }: { run: CellRun }) {
  const t = useMessages(messages);
  if (run.status === "done") return null;
  const Icon = icons[run.status];
  return (
    <span className={`badge run ${run.status}`}>
      <Icon className={run.status === "running" ? "spin" : undefined} aria-hidden />
      {t(run.status)}
      {run.status === "running" && <Elapsed since={run.started_at} />}
    </span>
  );
}

function Elapsed({ since }: { since: string }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.floor((Date.now() - Date.parse(since)) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [since]);
  return seconds > 0 && ` ${seconds} s`;
}
