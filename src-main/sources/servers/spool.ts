import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { link, rm } from "node:fs/promises";
import path from "node:path";
import type { Session } from "../../engine/query-database.ts";
import { quoteText } from "../../engine/quote.ts";
import type { Column } from "../../shared/cell.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { uniqueNames } from "../../shared/words.ts";
import type { RowSink, TextRow } from "./connector.ts";

const batchLength = 256 * 1024;
const maxResultBytes = 4 * 2 ** 30;
const maxDecimalDigits = 38;

interface Digits {
  index: number;
  whole: number;
  scale: number;
}

/** Takes a server's rows as they arrive. All but the latest batch is on disk, so memory does not grow with the result. */
export class Spool implements RowSink {
  rowCount = 0;
  /** The rows of a result that fits one batch. */
  private held: TextRow[] = [];
  private heldLength = 0;
  private declared: Column[] = [];
  private decimals: Digits[] = [];
  private file: string | undefined;
  private bytes = 0;
  private longestBatch = 0;
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  begin(columns: Column[]): void {
    const names = uniqueNames(columns.map(({ name }) => name));
    this.declared = columns.map(({ type }, index) => ({ name: names[index] ?? "", type }));
    this.decimals = columns.flatMap(({ type }, index) =>
      /^DECIMAL(?!\()/.test(type) ? [{ index, whole: 1, scale: 0 }] : [],
    );
  }

  add(row: TextRow): void {
    for (const digits of this.decimals) measure(digits, row[digits.index] ?? "");
    for (const field of row) this.heldLength += (field?.length ?? 0) + 4;
    this.held.push(row);
    this.rowCount++;
    if (this.heldLength > batchLength) this.flush();
  }

  /** A decimal that the server did not size is sized to its values. One that is too long has the type `DECIMAL` still. */
  get columns(): Column[] {
    return this.declared.map((column, index) => {
      const digits = this.decimals.find((candidate) => candidate.index === index);
      if (!digits || digits.whole + digits.scale > maxDecimalDigits) return column;
      return { ...column, type: column.type.replace("DECIMAL", `DECIMAL(${maxDecimalDigits},${digits.scale})`) };
    });
  }

  /** Every row, if none has gone to disk. */
  get rows(): TextRow[] | undefined {
    return this.file ? undefined : this.held;
  }

  /** A relation whose one column, `fields`, is each row's list of texts. */
  async relation(session: Session): Promise<string> {
    if (!this.file) return `unnest(${quoteText(JSON.stringify(this.held))}::JSON::VARCHAR[][]) AS spooled(fields)`;
    this.flush();
    const linked = path.join(session.folder, `${randomUUID()}.ndjson`);
    session.scratchFiles.push(linked);
    await link(this.file, linked);
    return `read_json(${quoteText(linked)}, format = 'newline_delimited', records = false, columns = {fields: 'VARCHAR[]'},
      hive_partitioning = false, maximum_object_size = ${Math.max(2 ** 22, this.longestBatch)})`;
  }

  async discard(): Promise<void> {
    if (this.file) await rm(this.file, { force: true });
  }

  /** Writing in step holds the socket back, so a fast server cannot outrun the disk. */
  private flush(): void {
    const batch = Buffer.from(this.held.map((row) => `${JSON.stringify(row)}\n`).join(""));
    this.held = [];
    this.heldLength = 0;
    this.bytes += batch.length;
    this.longestBatch = Math.max(this.longestBatch, batch.length);
    if (this.bytes > maxResultBytes) {
      throw new Problem(
        "result-too-large",
        `The result passed ${maxResultBytes / 2 ** 30} GB, so it was stopped and none of it was kept. Filter or aggregate on the server.`,
      );
    }
    try {
      if (!this.file) mkdirSync(this.folder, { recursive: true });
      appendFileSync((this.file ??= path.join(this.folder, `${randomUUID()}.ndjson`)), batch);
    } catch (cause) {
      throw new Problem(
        "disk-full",
        `The result could not be stored (${messageOf(cause)}). Free some disk space and try again.`,
        { cause },
      );
    }
  }
}

/** The text is one number, or a list of them. */
function measure(digits: Digits, text: string): void {
  for (const number of text.startsWith("[") ? text.split(/[^\d.]+/) : [text]) {
    const point = number.indexOf(".");
    digits.whole = Math.max(digits.whole, (point < 0 ? number.length : point) - Number(number.startsWith("-")));
    if (point >= 0) digits.scale = Math.max(digits.scale, number.length - point - 1);
  }
}
