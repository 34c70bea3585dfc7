import { createHash, randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { describeColumns } from "../../engine/duckdb.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import { KeyedQueue } from "../../shared/promises.ts";
import { importInto } from "../../sources/importer.ts";
import type { Reader } from "../../sources/reader.ts";
import type { DatasetSpec } from "./spec.ts";
import type { Table } from "./table.ts";

export const isUrl = (csv: string) => /^https?:\/\//i.test(csv);

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The CSVs of YAML tools, each read into a typed cache once, and again when it changes. */
export class Datasets {
  private readonly engine: Engine;
  private readonly folderOf: (pluginId: string) => string;
  private readonly tables = new Map<string, Table & { stamp: string }>();
  private readonly turns = new KeyedQueue();

  constructor(engine: Engine, folderOf: (pluginId: string) => string) {
    this.engine = engine;
    this.folderOf = folderOf;
  }

  async table(spec: DatasetSpec, job: Job): Promise<Table> {
    const key = JSON.stringify(spec);
    const known = this.tables.get(key);
    if (known && !isUrl(spec.csv) && known.stamp === stampOf(spec.csv)) return known;
    return this.turns.run(spec.csv, async () => {
      const folder = this.folderOf(spec.pluginId);
      await mkdir(folder, { recursive: true });
      const csv = isUrl(spec.csv)
        ? await (await import("./download.ts")).download(spec.csv, path.join(folder, `${digest(spec.csv)}.csv`), job)
        : spec.csv;
      const stamp = stampOf(csv);
      const record = path.join(folder, `${digest(key)}.json`);
      const saved =
        this.tables.get(key) ??
        (await readFile(record, "utf8").then(
          (text) => JSON.parse(text) as typeof known,
          () => undefined,
        ));
      const table = saved?.stamp === stamp ? saved : { ...(await this.read(csv, spec, folder, job)), stamp };
      this.tables.set(key, table);
      if (table === saved) return table;
      await writeFile(record, JSON.stringify(table));
      if (saved) this.engine.deleteWhenUnused(saved.file);
      return table;
    });
  }

  /** Changes with the data, without reading it. A URL is taken to change every hour. */
  versionOf(spec: DatasetSpec): string {
    return `${digest(JSON.stringify(spec))} ${isUrl(spec.csv) ? Math.floor(Date.now() / 3_600_000) : stampOf(spec.csv)}`;
  }

  /** Deletes the caches of datasets that an edit has changed or removed. */
  async keepOnly(pluginId: string, specs: DatasetSpec[]): Promise<void> {
    const folder = this.folderOf(pluginId);
    const kept = new Set(specs.flatMap((spec) => [digest(JSON.stringify(spec)), digest(spec.csv)]));
    for (const [key, { file }] of this.tables)
      if (file.startsWith(folder) && !kept.has(digest(key))) this.tables.delete(key);
    for (const name of await readdir(folder).catch(() => []))
      if (!kept.has(name.slice(0, 16)))
        await rm(path.join(folder, name), { force: true, recursive: true }).catch(() => {});
  }

  private async read(csv: string, spec: DatasetSpec, folder: string, job: Job): Promise<Table> {
    const { readCsv } = await import("./read-csv.ts");
    const table: Table = {
      file: path.join(folder, `${digest(JSON.stringify(spec))}-${randomUUID()}.duckdb`),
      columns: [],
      helpers: [],
    };
    const reader: Reader = {
      defaultName: "data",
      citation: spec.csv,
      fingerprint: () => stampOf(csv),
      async load(connection, _, importJob) {
        await readCsv(connection, csv, spec, importJob);
        table.columns = await describeColumns(connection, "data");
        const all = await describeColumns(connection, "rows");
        table.helpers = all.filter(({ name }) => !table.columns.some((column) => column.name === name));
      },
    };
    job.progress({ message: `Reading ${path.basename(spec.csv)}` });
    await importInto(table.file, reader, "data", this.engine.memoryLimitMb, job);
    return table;
  }
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return `${stats.size} ${stats.mtimeMs}`;
  throw new Problem(
    "unreadable-source",
    `There is no file ${file}. Give the CSV's path from the YAML file or from the plugin's folder.`,
  );
}
