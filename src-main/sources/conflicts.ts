import type { Column } from "../shared/cell.ts";
import { isNumeric, isTemporal } from "../shared/column-kind.ts";
import { entryText, type ReportEntry } from "../shared/import-report.ts";
import { Problem } from "../shared/problem.ts";
import type { Source, SourceTable } from "../shared/source.ts";

const problemCodes: Partial<Record<ReportEntry["code"], string>> = {
  "columns-differ": "columns-changed",
  "table-not-in-all": "columns-changed",
  "periods-overlap": "periods-overlap",
  "same-rows": "periods-overlap",
};

/** Stops, with a comparison, files that would count rows twice or change what the columns mean. */
export function requireFit(next: Source, previous: Source | undefined, hasNewFiles: boolean): void {
  const keyOf = ({ code, table, file, count }: ReportEntry) => JSON.stringify([code, table, file, count]);
  const accepted = new Set(previous?.report?.map(keyOf));
  const conflicts = (next.report ?? []).filter((entry) => problemCodes[entry.code] && !accepted.has(keyOf(entry)));
  const changes = previous && hasNewFiles && conflicts.length === 0 ? changesBetween(previous, next) : [];
  const lines = [...conflicts.map(entryText), ...changes];
  if (lines.length === 0) return;
  throw new Problem(
    (conflicts[0] && problemCodes[conflicts[0].code]) ?? "columns-changed",
    [
      `The files of "${next.name}" do not fit together, so nothing was changed.`,
      ...lines.slice(0, 20).map((line) => `- ${line}`),
      previous && !hasNewFiles
        ? `Correct the files, or accept them with: cifra source refresh ${next.name} --force`
        : "Correct the file, or repeat with --force to go on anyway.",
    ].join("\n"),
  );
}

function changesBetween(before: Source, after: Source): string[] {
  const added = after.tables.filter(({ name }) => !before.tables.some((table) => table.name === name));
  return before.tables.flatMap((old) => {
    const table = after.tables.find(({ name }) => name === old.name);
    if (!table)
      return `The table ${old.name} is missing${added.length > 0 ? `; new: ${added.map(({ name }) => name).join(", ")}` : ""}.`;
    const changed = old.columns.flatMap((was) => {
      const column = table.columns.find(({ name }) => name.toLowerCase() === was.name.toLowerCase());
      return column && hasChanged(was, column)
        ? `${was.name} was ${described(was)}, and is now ${described(column)}`
        : [];
    });
    const differences = [...columnDifferences(ownColumns(before, old), ownColumns(after, table)), ...changed];
    return differences.length > 0 ? `${old.name}: ${differences.join("; ")}` : [];
  });
}

/** Without the columns that hold another's stray text, which come and go. */
function ownColumns({ report = [] }: Source, { name: table, columns }: SourceTable): Column[] {
  return columns.filter(
    ({ name }) =>
      !report.some((entry) => entry.code === "text-set-aside" && entry.table === table && entry.detail === name),
  );
}

function hasChanged(was: Column, now: Column): boolean {
  const hasOtherUnit = was.unit !== now.unit && ([was.unit, now.unit].includes("%") || Boolean(was.unit && now.unit));
  return hasOtherUnit || [isNumeric, isTemporal].some((is) => is(was.type) && !is(now.type));
}

function described({ type, unit }: Column): string {
  return unit ? `${type} in ${unit}` : type;
}

export function columnDifferences(before: Pick<Column, "name">[], after: Pick<Column, "name">[]): string[] {
  const lacking = (some: typeof before, others: typeof before) =>
    some.filter(({ name }) => !others.some((other) => other.name.toLowerCase() === name.toLowerCase()));
  return [
    ...lacking(before, after).map(({ name }) => `missing: ${name}`),
    ...lacking(after, before).map(({ name }) => `new: ${name}`),
  ];
}
