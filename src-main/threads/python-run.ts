import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import path from "node:path";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import type { Engine } from "../engine/engine.ts";
import { quoteName } from "../engine/quote.ts";
import type { Kernel, KernelRequest } from "../python/kernel.ts";
import { handOver, takeBack } from "../python/transfer.ts";
import { inheritedWarnings } from "../query/checks/provenance.ts";
import type { Lineage } from "../query/lineage.ts";
import type { QueryRunner } from "../query/query-runner.ts";
import { inheritedNotes } from "../query/reading-notes.ts";
import type { Caller } from "../shared/caller.ts";
import type { Value, Warning } from "../shared/cell.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import type { Settings } from "../shared/settings.ts";
import type { Sources } from "../sources/sources.ts";
import type { StoredCell } from "./stored-cell.ts";

export interface RunServices {
  engine: Engine;
  files: DataframeFiles;
  runner: QueryRunner;
  sources: Sources;
  settings: () => Settings;
}

interface Context extends RunServices {
  kernel: Kernel;
  caller: Caller;
  job: Job;
  allow(code: string): Promise<void>;
}

interface Run {
  id: string;
  name: string;
  code: string;
  cells: () => StoredCell[];
  values?: Record<string, Value>;
}

/** A run starts with only the names that its code reads, so it gives the same result in a new kernel. */
export async function runInKernel(context: Context, run: Run) {
  const { kernel, engine, files, job, settings } = context;
  const { pythonNames } = await import("../python/names.ts");
  const { reads, calls, defines } = pythonNames(run.code);
  const result_file = path.join(kernel.workFolder, `.${randomUUID()}.parquet`);
  const { id, name, code } = run;
  const cells = reads.length > 0 ? run.cells() : [];
  const keep = defines.length > 0;
  const request: KernelRequest = { id, name, code, reads, keep, result_file, frames: {}, values: {}, variables: {} };
  const drawnFrom: (Lineage & { name?: string; warnings?: Warning[] })[] = [];
  const warnings: Warning[] = [];

  async function give(variable: string, frame: Dataframe): Promise<void> {
    const file = path.join(kernel.inbox, `${randomUUID()}.parquet`);
    request.frames[variable] = { file, columns: frame.columns };
    await engine.use([], job.signal, (session) => handOver(session, files, frame, file));
  }

  try {
    for (const variable of reads) {
      const isData = !calls.includes(variable);
      const named = isData ? cells.find((cell) => cell.frame && cell.name === variable) : undefined;
      const definer = cells.findLast(({ python }) => python?.defines.includes(variable));
      if (run.values && Object.hasOwn(run.values, variable)) request.values[variable] = run.values[variable] ?? null;
      else if (named?.frame && !(definer?.python && definer === named)) {
        await give(variable, named.frame);
        drawnFrom.push(named);
        if (definer) warnings.push(storedWinsNote(variable, definer.name));
      } else if (definer?.python) {
        if (!kernel.kept.has(definer.python.runId)) await replay(context, definer, definer.python, cells);
        request.variables[variable] = definer.python.runId;
        drawnFrom.push(definer);
      } else if (isData && context.sources.viewFor(context.caller).hasTable(variable)) {
        const table = await context.runner.run(
          { sql: `SELECT * FROM ${quoteName(variable)}`, caller: context.caller },
          job,
        );
        await give(variable, table.frame).finally(() => files.remove(table.frame.id));
        drawnFrom.push(table);
        warnings.push(...table.warnings);
      }
    }
    for (const sourceId of drawnFrom.flatMap(({ sourceIds }) => sourceIds)) kernel.seenSourceIds.add(sourceId);

    warnings.push(
      ...inheritedNotes(
        drawnFrom.filter(({ name }) => name),
        context.sources.viewFor(context.caller),
      ),
    );

    const { columns, rows, figures, printed } = await kernel
      .run(request, settings().queryTimeoutSeconds, job.signal)
      .catch((error: unknown) => Promise.reject(withHint(error, cells)));
    const knownTypes = new Set(Object.values(request.frames).flatMap((frame) => frame.columns.map(({ type }) => type)));
    const frame = columns
      ? await engine.use([], job.signal, (session) =>
          takeBack(session, files, { file: result_file, columns, rowCount: rows }, knownTypes),
        )
      : undefined;
    return {
      frame,
      warnings: [
        ...warnings,
        ...inheritedWarnings(
          cells.filter((cell) => drawnFrom.includes(cell)).map((cell) => [cell.name, cell]),
          "en",
        ),
      ],
      sources: [...new Set(drawnFrom.flatMap(({ sources }) => sources))],
      sourceIds: [...kernel.seenSourceIds],
      inputs: [...new Set(drawnFrom.flatMap((origin) => origin.name ?? []))],
      python: { runId: id, defines, values: request.values, printed, figures },
    };
  } finally {
    const passed = [result_file, ...Object.values(request.frames).map(({ file }) => file)];
    await Promise.allSettled(passed.map((file) => rm(file, { force: true })));
  }
}

/** A kernel that restarted has lost a cell's variables, so that cell is run again for them. */
async function replay(
  context: Context,
  cell: StoredCell,
  last: NonNullable<StoredCell["python"]>,
  cells: StoredCell[],
) {
  context.job.progress({ message: `Running ${cell.name} again for its variables` });
  await context.allow(cell.code);
  const inputs = cells.filter((other) => other !== cell && cell.inputs.includes(other.name));
  const earlier = [
    ...cells.slice(0, cells.indexOf(cell)),
    ...inputs.filter((input) => cells.indexOf(input) > cells.indexOf(cell)),
  ];
  const { name, code } = cell;
  const { frame } = await runInKernel(context, {
    id: last.runId,
    name,
    code,
    values: last.values,
    cells: () => earlier,
  });
  if (frame?.inFile) await context.files.remove(frame.id);
}

function storedWinsNote(variable: string, cellName: string): Warning {
  return {
    code: "stored-dataframe",
    severity: "note",
    message: `"${variable}" is the stored dataframe, which never changes, and not the variable that ${cellName} set. Give the variable another name to use it here.`,
  };
}

function withHint(error: unknown, cells: StoredCell[]): unknown {
  if (!(error instanceof Problem) || !/^NameError: /m.test(error.message)) return error;
  const names = cells.filter(({ frame }) => frame).map(({ name }) => name);
  const hint =
    names.length > 0
      ? `The dataframes here are: ${names.slice(-30).join(", ")}.`
      : "There are no dataframes here yet: run SQL first, or use a table's name.";
  return new Problem(error.code, `${error.message}\n${hint}`);
}
