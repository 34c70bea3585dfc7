import type { FindDataframe } from "../query/lineage.ts";
import type { QueryRunner } from "../query/query-runner.ts";
import { type Caller, marksOf } from "../shared/caller.ts";
import type { Column } from "../shared/cell.ts";
import type { Events, Job } from "../shared/events.ts";
import type { Language } from "../shared/language.ts";
import { Problem } from "../shared/problem.ts";
import { freeName, slug } from "../shared/words.ts";
import type { Sources } from "../sources/sources.ts";
import type { Store } from "../store/store.ts";
import type { Cells } from "./cells.ts";
import { sqlCell, type StoredCell } from "./stored-cell.ts";
import type { Threads } from "./threads.ts";

export interface WorkspaceServices {
  store: Store;
  sources: Sources;
  runner: QueryRunner;
  threads: Threads;
  cells: Cells;
  events: Events;
  now: () => Date;
}

/** One caller's hands in one thread: it reads the thread's dataframes and adds pending cells. */
export class Workspace {
  readonly caller: Caller;
  readonly threadUuid: string;
  readonly findDataframe: FindDataframe;
  private readonly services: WorkspaceServices;
  private readonly requestUuid: string | null;

  constructor(
    services: WorkspaceServices,
    caller: Caller,
    threadUuid: string,
    requestUuid: string | null = null,
    admitted = caller,
  ) {
    this.services = services;
    this.caller = caller;
    this.threadUuid = services.threads.get(admitted, threadUuid).uuid;
    this.requestUuid = requestUuid;
    this.findDataframe = services.cells.dataframesIn(caller, threadUuid);
  }

  /** The same thread and request, seen by one who works for this caller and may see less of it. */
  as(caller: Caller): Workspace {
    return new Workspace(this.services, caller, this.threadUuid, this.requestUuid, this.caller);
  }

  /** Records that the thread may now reveal whatever this caller can see of these sources. */
  drawOn(sources: readonly { id: string }[]): void {
    const ids = sources.map(({ id }) => id);
    this.services.threads.touch(this.threadUuid, { sourceIds: marksOf(this.caller, ids) });
  }

  /** `name` is a suggestion: it gains a number if it is taken. `columns` gives units and descriptions. */
  async runSql(
    sql: string,
    job: Job & { language?: Language },
    {
      name,
      source,
      columns,
      ...details
    }: Pick<StoredCell, "name" | "plan" | "isAside" | "source"> & { columns?: Omit<Column, "type">[] },
  ) {
    const { caller, findDataframe } = this;
    const result = await this.services.runner.run({ sql, source, caller, findDataframe, language: job.language }, job);
    const described = result.frame.columns.map((column) => ({
      ...columns?.find((each) => each.name === column.name),
      ...column,
    }));
    const frame = { ...result.frame, columns: described };
    return this.keep({ ...sqlCell(name, sql, { ...result, frame }, this.services.now()), ...details });
  }

  keep<Kept extends StoredCell>(cell: Kept): Kept {
    const { store, cells, threads } = this.services;
    const sourceIds = marksOf(this.caller, cell.sourceIds);
    const kept = {
      ...cell,
      sourceIds,
      name: freeName(slug(cell.name, "result"), this.takenNames()),
      status: "pending",
    };
    store.transaction(() => {
      cells.save(this.threadUuid, kept, this.requestUuid);
      threads.touch(this.threadUuid, { sourceIds: kept.sourceIds });
    });
    return kept;
  }

  /** For a name that the caller chose and will use later: quietly changing it would point them at an older result. */
  requireFreeName(name: string): void {
    if (!this.takenNames()(slug(name, "result"))) return;
    throw new Problem(
      "name-taken",
      `"${name}" already names a table or an earlier result, which never changes. Choose another name.`,
    );
  }

  private takenNames(): (name: string) => boolean {
    const names = this.services.cells.namesIn(this.threadUuid);
    const view = this.services.sources.viewFor(this.caller);
    return (name) => names.has(name) || view.hasTable(name);
  }
}
