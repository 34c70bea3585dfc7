import { z } from "zod";
import { Problem } from "../shared/problem.ts";
import { ReadingName, ReadSettings, TableSettings } from "../shared/read-settings.ts";
import { isSameKind, opposite } from "../shared/readings.ts";
import type { Source } from "../shared/source.ts";
import { columnNamed, tableNamed, withReadings, withTableSettings } from "../sources/change-settings.ts";
import { type Call, operation } from "./operation.ts";
import { presentSource, reportText, sourceText } from "./source-text.ts";

export const SourceName = z.object({ name: z.string().min(1).max(200) });

const Choice = SourceName.extend({
  table: z.string().optional(),
  column: z.string().optional(),
  kind: ReadingName.optional(),
});

export function fileSource(name: string, { services, caller }: Call): Source {
  const source = services.sources.named(caller, name);
  if (source.origin.kind !== "file")
    throw new Problem(
      "not-a-file",
      `"${source.name}" is not read from a file. Only a file's source can be changed in this way.`,
    );
  return source;
}

/** With no column named, those that are still assumed. */
function readingsMeant({ name, readings = [] }: Source, { table, column, kind }: z.output<typeof Choice>) {
  const meant = readings.filter(
    (one) =>
      (table === undefined || one.table.toLowerCase() === table.toLowerCase()) &&
      (kind === undefined || isSameKind(one.reading, kind)) &&
      (column === undefined ? one.basis === "assumed" : one.column.toLowerCase() === column.toLowerCase()),
  );
  if (meant.length > 0) return meant;
  const known = readings.map((one) => `${one.column} (${one.reading})`).join(", ") || "none";
  throw new Problem(
    "no-reading",
    `"${name}" has no ${column === undefined ? "doubtful reading" : `reading of "${column}"`}. Its readings are: ${known}.`,
  );
}

export const readingOperations = {
  get_import_report: operation({
    scope: "manage",
    input: SourceName,
    run: ({ name }, call) => presentSource(call.services.sources.named(call.caller, name), call),
    toText: (source) => reportText(source, Infinity),
  }),

  confirm_reading: operation({
    scope: "manage",
    input: Choice,
    async run(choice, call) {
      const source = await call.services.sources.annotate(fileSource(choice.name, call), (current) => {
        const meant = readingsMeant(current, choice);
        return {
          settings: withReadings(current.settings, meant),
          readings: current.readings?.map((one) => (meant.includes(one) ? { ...one, basis: "confirmed" } : one)),
        };
      });
      return presentSource(source, call);
    },
    toText: sourceText,
  }),

  flip_reading: operation({
    scope: "manage",
    input: Choice,
    async run(choice, call) {
      const flip = (current: Source) => {
        const flipped = readingsMeant(current, choice).map((one) => ({ ...one, reading: opposite(one.reading) }));
        return { settings: withReadings(current.settings, flipped) };
      };
      return presentSource(await call.services.sources.revise(fileSource(choice.name, call), flip, call), call);
    },
    toText: sourceText,
  }),

  /** What is left out stays as it was; null, or the type "auto", goes back to what Cifra finds by itself. */
  set_source: operation({
    scope: "manage",
    input: SourceName.extend({
      table: z.string().optional(),
      encoding: ReadSettings.shape.encoding.nullable(),
      delimiter: ReadSettings.shape.delimiter.nullable(),
      prefer: ReadSettings.shape.prefer,
      range: TableSettings.shape.range.nullable(),
      header_rows: TableSettings.shape.header_rows.nullable(),
      unpivot: TableSettings.shape.unpivot,
      types: z.record(z.string(), z.enum(["auto", "text", "number", "date"])).optional(),
      fill_down: z.array(z.string()).optional(),
      reset: z.boolean().optional(),
    }),
    async run({ name, table: tableName, encoding, delimiter, prefer, reset, ...ofTable }, call) {
      const change = (source: Source) => {
        const before = reset ? {} : source.settings;
        const settings = { ...before, ...given({ encoding, delimiter }) };
        if (prefer)
          settings.prefer = [
            ...prefer,
            ...(before?.prefer ?? []).filter((old) => !prefer.some((one) => isSameKind(one, old))),
          ];
        if (Object.values(ofTable).every((value) => value === undefined)) return { settings };
        const table = tableNamed(source, tableName);
        const { range, header_rows, unpivot, types = {}, fill_down = [] } = ofTable;
        if (!table.layout && (range ?? header_rows ?? fill_down[0]) !== undefined)
          throw new Problem(
            "invalid-input",
            `"${table.name}" is not from a sheet or a delimited file, so it has no range, header or labels to set.`,
          );
        const changed = withTableSettings(settings, table.name, (current) => {
          const merged = new Map(Object.entries(current.types ?? {}));
          for (const [column, type] of Object.entries(types)) {
            if (type === "auto") merged.delete(columnNamed(table, column));
            else merged.set(columnNamed(table, column), type);
          }
          return { ...current, ...given({ range, header_rows, unpivot }), types: Object.fromEntries(merged) };
        });
        const fills = fill_down.map((column) => ({
          table: table.name,
          column: columnNamed(table, column),
          reading: "blanks-filled" as const,
        }));
        return { settings: withReadings(changed, fills) };
      };
      return presentSource(await call.services.sources.revise(fileSource(name, call), change, call), call);
    },
    toText: (source) => reportText(source),
  }),
};

/** The fields that were given, with null as "unset". */
function given<Fields extends object>(fields: Fields) {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([key, value]) => [key, value ?? undefined])) as {
    [Key in keyof Fields]?: NonNullable<Fields[Key]>;
  };
}
