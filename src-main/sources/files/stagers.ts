import type { ReportProgress } from "../../shared/events.ts";

/** Each turns one kind of file into staging files, without DuckDB. A library loads only when its kind is read. */
const stagers = {
  delimited: async () => (await import("./stage-delimited.ts")).stageDelimited,
  json: async () => (await import("./stage-json.ts")).stageJson,
  sqlite: async () => (await import("./stage-sqlite.ts")).stageSqlite,
  workbook: async () => (await import("./stage-workbook.ts")).stageWorkbook,
};

export type StagerName = keyof typeof stagers;
type Stager<Name extends StagerName> = Awaited<ReturnType<(typeof stagers)[Name]>>;
export type TaskOf<Name extends StagerName> = Parameters<Stager<Name>>[0];
export type Staged<Name extends StagerName> = Awaited<ReturnType<Stager<Name>>>;

export async function runStager(name: StagerName, task: unknown, progress: ReportProgress): Promise<unknown> {
  return (await stagers[name]())(task as never, progress);
}
