import { isRecord, type JsonRecord } from "./json-shape.ts";

export interface JsonTables {
  /** By the key that held the records; a document that is only records has the key "". */
  tables: Map<string, unknown[]>;
  /** The paths of what lay around them. */
  leftOut: string[];
}

const maxDepth = 4;

/** Finds the records in a document: a list, lists inside a wrapper, records by id, or columns by name. */
export function tablesOf(document: unknown): JsonTables {
  const found: JsonTables = { tables: new Map(), leftOut: [] };
  const whole = rowsOf(document);
  if (whole) found.tables.set("", whole);
  else if (isRecord(document)) collect(document, [], found);
  return found.tables.size > 0 ? found : { tables: new Map([["", [document]]]), leftOut: [] };
}

function collect(wrapper: JsonRecord, path: string[], found: JsonTables): void {
  for (const [key, value] of Object.entries(wrapper)) {
    const isList = Array.isArray(value) && value.some((item) => isRecord(item) || Array.isArray(item));
    const rows = isList || (isRecord(value) && Object.values(value).every(isRecord)) ? rowsOf(value) : undefined;
    if (rows) found.tables.set([...path, key].join(" "), rows);
    else if (isRecord(value) && path.length < maxDepth) collect(value, [...path, key], found);
    else found.leftOut.push([...path, key].join("."));
  }
}

function rowsOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return withHeader(value[0], value.slice(1)) ?? value;
  if (!isRecord(value)) return undefined;
  const rows = Array.isArray(value.data) ? withHeader(value.columns, value.data) : undefined;
  const [keys, values] = [Object.keys(value), Object.values(value)];
  if (rows ?? values.length < 2) return rows;
  const [first] = values;
  const isScalar = (item: unknown) => !isRecord(item) && !Array.isArray(item);
  const byColumn = (columns: unknown[][]) =>
    columns[0]?.map((_, row) => Object.fromEntries(keys.map((key, column) => [key, columns[column]?.[row]])));
  if (
    values.every((list) => Array.isArray(list) && list.length === (first as unknown[]).length && list.every(isScalar))
  )
    return byColumn(values as unknown[][]);
  if (!values.every(isRecord) || !isRecord(first)) return undefined;
  const fields = Object.keys(first);
  // How pandas writes a frame by default: each column, by row number.
  const isNumbered =
    fields.every((field) => /^\d+$/.test(field)) &&
    values.every((column) => Object.keys(column).join() === fields.join());
  if (isNumbered) return byColumn(values.map((column) => Object.values(column)));
  const areAlike = values.every(
    (record) => fields.filter((field) => Object.hasOwn(record, field)).length * 2 > fields.length,
  );
  const idField = values.some((record) => Object.hasOwn(record, "key")) ? "_key" : "key";
  return areAlike ? values.map((record, index) => ({ [idField]: keys[index], ...record })) : undefined;
}

/** Rows as lists, under a list of names. */
function withHeader(header: unknown, rows: unknown[]): JsonRecord[] | undefined {
  if (
    !Array.isArray(header) ||
    !header.every((name) => typeof name === "string") ||
    new Set(header).size < header.length
  )
    return undefined;
  if (rows.length === 0 || !rows.every((row) => Array.isArray(row) && row.length <= header.length)) return undefined;
  return (rows as unknown[][]).map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
