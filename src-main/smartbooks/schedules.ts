import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { localDay } from "../shared/calendar.ts";
import { user } from "../shared/caller.ts";
import type { Job } from "../shared/events.ts";
import { formatValue } from "../shared/format-value.ts";
import { translator } from "../shared/messages.ts";
import { messageOf, Problem, reportOf } from "../shared/problem.ts";
import type { Schedule, Timetable } from "../shared/smartbooks/schedule.ts";
import { freeName } from "../shared/words.ts";
import { firstFault } from "./dashboards/dashboards.ts";
import type { Exports } from "./export/exports.ts";
import type { ExportServices } from "./export/write-export.ts";
import { figureOf } from "./notebook/markdown-figures.ts";
import { rowReader } from "./notebook/run-context.ts";
import type { Snapshot } from "./smartbooks.ts";

const messages = {
  refreshed: ["Refreshed.", "Actualizado.", "Atualizado."],
  failed: [
    "The scheduled refresh failed. {reason}",
    "La actualización programada falló. {reason}",
    "A atualização agendada falhou. {reason}",
  ],
  above: [
    "{column} is {value}, above {threshold, number}.",
    "{column} es {value}, por encima de {threshold, number}.",
    "{column} é {value}, acima de {threshold, number}.",
  ],
  below: [
    "{column} is {value}, below {threshold, number}.",
    "{column} es {value}, por debajo de {threshold, number}.",
    "{column} é {value}, abaixo de {threshold, number}.",
  ],
} as const;

// The clock is looked at, and no timer is set for the day itself, because timers stand still while a machine sleeps.
const checkEveryMs = 20_000;

/** Refreshes Smartbooks on their timetables. However many times were missed, it catches up once. */
export class Schedules {
  private readonly services: ExportServices & { exports: Exports };
  private readonly stopper = new AbortController();
  private readonly timer = setInterval(() => void this.runDue().catch(reportOf), checkEveryMs).unref();
  private running: Promise<void> | undefined;

  constructor(services: Schedules["services"]) {
    this.services = services;
  }

  get(uuid: string): Schedule | undefined {
    return this.services.store.documents<Schedule>("SELECT document FROM schedules WHERE smartbook_uuid = ?", uuid)[0];
  }

  async set(uuid: string, timetable: Timetable | null): Promise<void> {
    const { cells } = this.services.smartbooks.library.document(uuid);
    const { folder } = timetable?.export ?? {};
    if (
      folder !== undefined &&
      !(path.isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    ) {
      throw new Problem("no-such-folder", `There is no folder ${folder}. Give the whole path of one that exists.`);
    }
    if (timetable?.export?.format === "pdf" && !this.services.exports.printer)
      throw new Problem("needs-app", "Only Cifra's app makes PDFs. Choose another format.");
    if (timetable?.alert && !cells.some((cell) => cell.uuid === timetable.alert?.cell_uuid)) {
      throw new Problem("unknown-cell", "The alert's cell is not in this Smartbook.");
    }
    this.save(
      uuid,
      timetable && {
        ...timetable,
        next_run_at: await this.nextRun(timetable.cron),
        last_run: this.get(uuid)?.last_run,
      },
    );
  }

  runDue(): Promise<void> {
    this.running ??= this.runEachDue().finally(() => (this.running = undefined));
    return this.running;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.stopper.abort();
    await this.running?.catch(() => {});
  }

  private async runEachDue(): Promise<void> {
    const { store, now } = this.services;
    const due = store.all<{ uuid: string; title: string }>(
      `SELECT uuid, title FROM schedules JOIN smartbooks ON uuid = smartbook_uuid
       WHERE trashed_at IS NULL AND schedules.document ->> 'next_run_at' <= ?`,
      now().toISOString(),
    );
    for (const { uuid, title } of due) {
      const schedule = this.get(uuid);
      if (!schedule) continue;
      const outcome = await this.run(uuid, title, schedule);
      // A run that the owner's stopping cut short is still due at the next start.
      if (this.stopper.signal.aborted) return;
      const current = this.get(uuid);
      if (current) this.save(uuid, { ...current, ...outcome, next_run_at: await this.nextRun(current.cron) });
    }
  }

  private async run(
    uuid: string,
    title: string,
    schedule: Schedule,
  ): Promise<Pick<Schedule, "last_run" | "is_beyond">> {
    const { smartbooks, dashboards, events, now } = this.services;
    const job: Job = { signal: this.stopper.signal, progress() {} };
    const { locale } = new Intl.DateTimeFormat().resolvedOptions();
    const t = translator(messages, locale);
    const notify = (body: string) => events.emit({ topic: "notification", title, body, route: `/smartbook/${uuid}` });
    const at = now().toISOString();
    let { is_beyond } = schedule;
    try {
      // Aside, so that a failure leaves all of the last good results, and not half of them.
      const snapshot = await smartbooks.runAside(user, uuid, {}, job);
      const faults = [firstFault(snapshot, snapshot.graph.cells)];
      if (!faults[0]) for (const result of snapshot.results.values()) smartbooks.keep(uuid, result);
      for (const publication of dashboards.publications.of(uuid)) {
        faults.push(await dashboards.published(publication, job, true).then(({ fault }) => fault, messageOf));
      }
      const { alert } = schedule;
      if (alert && !faults[0]) {
        const { value, column } = await this.watchedFigure(snapshot, alert, job);
        const isBeyond =
          value !== null &&
          (alert.direction === "above" ? Number(value) > alert.threshold : Number(value) < alert.threshold);
        if (isBeyond && !is_beyond) notify(t(alert.direction, { ...alert, value: formatValue(value, column, locale) }));
        is_beyond = isBeyond;
      }
      const file = schedule.export && !faults[0] ? await this.writeExport(uuid, schedule.export, job) : undefined;
      const fault = faults.find(Boolean);
      if (fault) throw new Problem("cell-failed", fault);
      if (schedule.notify) notify(t("refreshed"));
      return { last_run: { at, file }, is_beyond };
    } catch (thrown) {
      const error = reportOf(thrown).message;
      if (!job.signal.aborted) notify(t("failed", { reason: error }));
      return { last_run: { at, error }, is_beyond };
    }
  }

  /** The column's last value, which in a series is the latest. */
  private watchedFigure({ results }: Snapshot, { cell_uuid, column }: NonNullable<Schedule["alert"]>, job: Job) {
    const result = results.get(cell_uuid);
    if (!result) throw new Problem("unknown-cell", "The alert's cell is no longer in the Smartbook. Choose another.");
    return figureOf(result, { row: -1, column }, rowReader({ services: this.services, job }));
  }

  private async writeExport(
    uuid: string,
    { folder, format }: NonNullable<Schedule["export"]>,
    job: Job,
  ): Promise<string> {
    const { exports, now } = this.services;
    const draft = await exports.ofSmartbook({ smartbook_uuid: uuid, format }, job);
    const fileOf = (name: string) => path.join(folder, `${name}.${format}`);
    const file = fileOf(
      freeName(`${path.parse(draft.name).name}_${localDay(now())}`, (name) => existsSync(fileOf(name))),
    );
    await exports.saveAs(draft.id, file);
    return file;
  }

  private async nextRun(cron: string): Promise<string> {
    const { Cron } = await import("croner");
    try {
      const next = cron.split(/\s+/).length === 5 ? new Cron(cron).nextRun(this.services.now()) : null;
      if (next) return next.toISOString();
    } catch {
      // Its own message speaks of a parser's parts; the one below says what to write.
    }
    throw new Problem(
      "invalid-timetable",
      `"${cron}" is not a time that will come. Give minute, hour, day, month and weekday, as in "0 8 * * 1-5".`,
    );
  }

  private save(uuid: string, schedule: Schedule | null): void {
    const { store, events } = this.services;
    if (schedule) store.run("INSERT OR REPLACE INTO schedules VALUES (?, ?)", uuid, JSON.stringify(schedule));
    else store.run("DELETE FROM schedules WHERE smartbook_uuid = ?", uuid);
    events.emit({ topic: "smartbook", uuid });
  }
}
