import { closeSync, openSync, writeFileSync } from "node:fs";

const batchLength = 1 << 18;

/** Writes a staging file from a worker, a batch of lines at a time. */
export class LineWriter {
  longestLine = 0;
  private readonly descriptor: number;
  private pending = "";

  constructor(file: string) {
    this.descriptor = openSync(file, "w");
  }

  write(line: string): void {
    this.longestLine = Math.max(this.longestLine, line.length);
    this.pending += `${line}\n`;
    if (this.pending.length < batchLength) return;
    writeFileSync(this.descriptor, this.pending);
    this.pending = "";
  }

  close(): void {
    writeFileSync(this.descriptor, this.pending);
    closeSync(this.descriptor);
  }
}
